"""The public status page. It names the kind of a failure; `digest status` has the details."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from digest.config.home import Home
from digest.errors import Cause
from digest.model import FailureKind, Run, SourceReport
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.templating import Templates
from digest.runtime.bundle import RESOURCES

RUNS_SHOWN = 40
SENTENCES: dict[FailureKind, str] = {
    "source": "A dump or a source could not be read.",
    "settings": "The job stopped on a fault in its settings. See digest.toml and subjects.toml.",
    "draft": "A draft could not be read, so it still waits. See the home's drafts/.",
    "build": "The site could not be built. See the home's templates/, docs/ and mkdocs.yml.",
    "delivery": "Some mail could not be sent, or a chat message.",
    "readers": "A reader's picks could not be made.",
    "repository": "The repository needs its operator's attention.",
    "other": "The job stopped on a fault.",
}
CAUSES: dict[Cause | None, str] = {
    "empty": "is empty.",
    "binary": "is not a text file.",
    "error page": "gave a web page or an error message in place of papers.",
    "unreachable": "could not be reached.",
    "refused": "refused the request.",
    None: "could not be read.",
}
# These cost a reader of the site no paper.
HARMLESS = {"delivery", "readers", "repository"}
DETAILS = "`digest status` has the details."


def targets(publication: Publication) -> Iterator[Target]:
    state = publication.archive.runs(RUNS_SHOWN), publication.archive.drafts(), list(publication.editions)
    yield Target("status", (*state, publication.site.stale_after_hours), partial(_status, publication))


def _status(publication: Publication) -> Iterator[File]:
    runs = publication.archive.runs(RUNS_SHOWN)
    shown, drafts = [_public(run, publication.home) for run in runs], list(publication.archive.drafts())
    zone = publication.home.config.timezone
    yield page(
        publication, "status/", "status", "Status", runs=shown, zone=zone, drafts=drafts, editions=publication.editions
    )
    last = _last_run(runs[0]) if runs else {}
    yield json_file("status/last-run.json", last | {"staleAfterHours": publication.site.stale_after_hours})


def _public(run: Run, home: Home) -> Run:
    """A run with its local time, its names and counts, and a fixed sentence in place of each message."""
    sources = [
        SourceReport(name=each.name, new=each.new, seen=each.seen, revised=each.revised, skipped=each.skipped)
        for each in run.sources
    ]
    failures = [f"{source.name} {CAUSES[source.cause]} {DETAILS}" for source in run.sources if source.error]
    failures += [f"{SENTENCES[kind]} {DETAILS}" for kind in _kinds(run) if kind != "source"]
    notes = [f"{name} has brought no new paper for far longer than is usual for it." for name in run.silent]
    return Run(home.local_time(run.at).isoformat(), sources, run.editions, failures, notes, held=run.held)


def _kinds(run: Run) -> list[FailureKind]:
    kinds: list[FailureKind] = ["source" for source in run.sources if source.error]
    if len(run.failures) > len(run.failure_kinds):  # an earlier release stored none
        kinds.append("other")
    return list(dict.fromkeys([*kinds, *run.failure_kinds]))


def _last_run(run: Run) -> dict[str, object]:
    return {"at": run.at, "status": run.status, "papersMayBeMissing": not HARMLESS.issuperset(_kinds(run))}


def show_failure(public: Path, run: Run, zone: str) -> None:
    """Where the site cannot be built, a plain page of our own takes the place of Status until the next build."""
    if not (public / "status").is_dir():
        return
    local = datetime.fromisoformat(run.at).astimezone(ZoneInfo(zone)).isoformat()
    problem = f"{SENTENCES[_kinds(run)[-1]]} {DETAILS}"
    text = Templates(RESOURCES).render("layout/failed.html", at=local, zone=zone, problem=problem)
    with suppress(OSError, ValueError):
        last = public / "status/last-run.json"
        _replace(last, json.dumps(json.loads(last.read_bytes()) | _last_run(run)))
        _replace(public / "status/index.html", text)


def _replace(path: Path, text: str) -> None:
    """In one step, since the site may be served meanwhile."""
    pending = path.parents[2] / ".public-status"
    pending.write_text(text, encoding="utf-8")
    pending.replace(path)

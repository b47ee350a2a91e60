"""The public status page. It names the kind of a failure; `digest status` has the details."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from digest.archive import changes
from digest.model import Run
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.templating import short_date

RUNS_SHOWN = 40
# By how a failure's message starts. These cost a reader of the site no paper.
HARMLESS = {
    r"Mail|The mail|The address|With security": "Some mail could not be sent.",
    r"Chat": "A chat message could not be sent.",
    r"Reader": "A reader's picks could not be made.",
}
HARMFUL = {
    r"digest\.toml|subjects\.toml": "The job stopped on a fault in its settings. See digest.toml and subjects.toml.",
    r"drafts/": "A draft could not be read, so it still waits. See the home's drafts/.",
    r"templates/": "The site could not be built from its templates. See the home's templates/.",
    r"docs/|mkdocs\.yml|MkDocs|Zensical": "The site's own pages could not be built. See docs/ and mkdocs.yml.",
    r"": "The job stopped on a fault in its files.",
}
DETAILS = "`digest status` has the details."


def targets(publication: Publication) -> Iterator[Target]:
    yield Target("status", [changes.RUNS, changes.ANYTHING], partial(_status, publication))


def _status(publication: Publication) -> Iterator[File]:
    runs = publication.archive.runs(RUNS_SHOWN)
    public = [
        replace(run, failures=list(dict.fromkeys(f"{_kind(each)} {DETAILS}" for each in run.failures))) for run in runs
    ]
    yield page(publication, "status/", "status", "Status", runs=public, editions=publication.editions)
    last = _last_run(runs[0]) if runs else {}
    yield json_file("status/last-run.json", last | {"staleAfterHours": publication.site.stale_after_hours})


def _kind(failure: str) -> str:
    return next(kind for start, kind in (HARMLESS | HARMFUL).items() if re.match(start, failure))


def _last_run(run: Run) -> dict[str, object]:
    is_harmful = any(source.error for source in run.sources) or any(
        _kind(each) in HARMFUL.values() for each in run.failures
    )
    return {"at": run.at, "status": run.status, "papersMayBeMissing": is_harmful}


def show_failure(public: Path, run: Run) -> None:
    """Where the site cannot be built, its two status files are changed as they lie. The next build replaces them."""
    when, kind = f"{short_date(run.at)}, {run.at[11:16]}", html.escape(_kind("".join(run.failures[-1:])))
    summary = f"The last run, on {when} UTC, <strong>failed</strong>. {kind}"
    row = (
        f'<details class="run" open><summary>{when} <span class="trend failed">failed</span></summary>'
        f'<p class="notice">{kind} {DETAILS}</p></details>'
    )
    with suppress(OSError, ValueError):
        last, status = public / "status/last-run.json", public / "status/index.html"
        _replace(last, json.dumps(json.loads(last.read_bytes()) | _last_run(run)))
        text = re.sub(r'(?<=<p class="dek">).*?(?=</p>)', summary, status.read_text("utf-8"), count=1)
        text = re.sub(r'(<details class="run"[^>]*) open>', r"\1>", text)  # an earlier run is not the cause
        _replace(status, re.sub(r'(?s)<p class="dek">.*?</header>', lambda head: head[0] + row, text, count=1))


def _replace(path: Path, text: str) -> None:
    """In one step, since the site may be served meanwhile."""
    pending = path.parents[2] / ".public-status"
    pending.write_text(text, encoding="utf-8")
    pending.replace(path)

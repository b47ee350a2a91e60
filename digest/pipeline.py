"""The main job, from sources to email."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from digest.archive.events import Event, PaperLookedUp, RunEnded, StepFailed
from digest.archive.store import Archive
from digest.config.home import Home
from digest.edition import make_edition, update_event
from digest.errors import DigestError, describe
from digest.ingest.dedupe.sorter import Update, missing_facts
from digest.ingest.sources import files
from digest.ingest.sources.references import resolved
from digest.model import Dump, Reference, Run, SourceReport, content_hash
from digest.runtime.cores import SecondCore
from digest.runtime.progress import track
from digest.themes.review import review


@dataclass(frozen=True)
class Job:
    paths: Sequence[Path] = ()  # with none, the inbox and the live sources
    day: str | None = None
    build: bool = True
    references: Sequence[Reference] = ()  # in place of any file or source

    @property
    def is_routine(self) -> bool:
        return not (self.paths or self.references)


def run(home: Home, archive: Archive, job: Job, now: datetime) -> Run:
    reports: list[SourceReport] = []
    editions = []
    with SecondCore() as second_core:
        bring_up_to_date(archive, now, second_core)  # what an upgrade or a killed run left to do
        for day, dumps in _dumps_by_day(home, archive, job, home.today(now)):
            edition = make_edition(day, dumps, archive, home, second_core)
            if edition.events:
                archive.commit("editions", edition.events, now, day)
                bring_up_to_date(archive, now, second_core)
            reports += edition.reports
            editions += [day] if edition.has_news else []
    result = Run(now.isoformat(timespec="seconds"), reports, editions)
    nothing_readable = not job.is_routine and reports and all(report.error for report in reports)
    if archive.dry_run or nothing_readable:
        return result

    notes = _attempt(_look_up, home, archive, now) + _advice(home, archive, result)
    failures = _attempt(_pick, home, archive, now)
    result = replace(result, failures=failures, notes=notes + _attempt(_write, home, archive, now))
    archive.commit("runs", [RunEnded(result)], now)
    if not job.build:
        return result
    failures = _attempt(_build, home, archive, now)
    record_failures(archive, failures, now)
    # An email must not link to pages that are not there.
    if not failures and (failures := _attempt(_send, home, archive, now)):
        record_failures(archive, failures, now)
        _attempt(_build, home, archive, now)  # for the status page
    return replace(result, failures=[*result.failures, *failures])


def bring_up_to_date(archive: Archive, now: datetime, second_core: SecondCore | None = None) -> None:
    """Names, topics and trends."""
    if events := review(archive, second_core or SecondCore()):
        archive.commit("changes", events, now)


def record_failures(archive: Archive, failures: Sequence[str], now: datetime) -> None:
    if failures:
        archive.commit("runs", [StepFailed(message) for message in failures], now)


def _dumps_by_day(home: Home, archive: Archive, job: Job, today: str) -> Iterator[tuple[str, list[Dump]]]:
    """Oldest first, and one day in memory at a time."""
    if job.references:
        day, content = job.day or today, content_hash(repr(job.references).encode())
        yield day, [resolved(Dump("digest add", content, day, tuple(job.references)), home.config.lookup)]
        return
    known = archive.dumps()
    waiting: dict[str, list[files.DumpFile]] = {}
    for path in files.find_files(job.paths) if job.paths else files.in_inbox(home):
        file = files.inspect(path, home, job.day, today)
        row = known.get(file.hash)
        if row and row.state == "reread":
            file = replace(file, day=row.day)
        elif row and not job.paths:
            continue
        waiting.setdefault(file.day, []).append(file)
    live_day = (job.day or today) if home.config.sources and not job.paths else None
    for day in track(sorted({*waiting, *filter(None, [live_day])}), "Reading"):
        dumps = [files.load(file, home) for file in waiting.get(day, ())]
        yield day, dumps + (_fetch(home, archive, day, today) if day == live_day else [])


def _fetch(home: Home, archive: Archive, day: str, today: str) -> list[Dump]:
    from digest.ingest.sources.live import fetch_dump
    from digest.ingest.sources.web import Web

    with closing(Web()) as web:
        return [
            fetch_dump(source, archive.cursor(source.label), day, today, web, home.config.fields)
            for source in track(home.config.sources, "Fetching")
        ]


def _attempt(
    step: Callable[[Home, Archive, datetime], list[str]], home: Home, archive: Archive, now: datetime
) -> list[str]:
    """A step that fails is reported, and costs nothing that is already in the archive."""
    try:
        return step(home, archive, now)
    except (DigestError, OSError) as error:
        return [describe(error, home.root)]


def _look_up(home: Home, archive: Archive, now: datetime) -> list[str]:
    settings, today = home.config.lookup, home.today(now)
    if not (settings.arxiv or settings.by_doi):
        return []
    from digest.enrich.lookup import look_up

    events: list[Event] = []
    notes: list[str] = []
    for paper, found in look_up(archive, settings, today, notes):
        events.append(PaperLookedUp(paper.id))
        if found and (facts := missing_facts(found, paper)):
            events.append(update_event(Update(paper, facts, "lookup", revised=False), today))
    if events:
        archive.commit("changes", events, now)
    return notes


def _advice(home: Home, archive: Archive, result: Run) -> list[str]:
    days = [] if home.config.lookup.arxiv else result.editions[-1:]
    if untitled := sum(not paper.title for day in days for paper in archive.listed(day, day)):
        return [f"{untitled} of the edition's papers have no title. To look them up, set [lookup] arxiv = true."]
    return []


def _write(home: Home, archive: Archive, now: datetime) -> list[str]:
    if not home.config.writer.url:
        return []
    from digest.enrich.writer import write

    events, notes = write(archive, home.config)
    if events:
        archive.commit("changes", events, now)
    return notes


def _pick(home: Home, archive: Archive, now: datetime) -> list[str]:
    if not home.config.readers:
        return []
    from digest.enrich.readers.picks import pick_for_readers

    events, failures = pick_for_readers(home, archive)
    if events:
        archive.commit("changes", events, now)
    return failures


def _build(home: Home, archive: Archive, now: datetime) -> list[str]:
    from digest.publish.build import build_site

    build_site(home, archive)
    return []


def _send(home: Home, archive: Archive, now: datetime) -> list[str]:
    from digest.deliver.send import channels_of, send_due

    return send_due(home, archive, now).failures if channels_of(home.config) else []

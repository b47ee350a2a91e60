"""Finds what a run has to read: files, live sources, or papers named by their ids."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from digest.archive.index import Index
from digest.config.home import Home
from digest.ingest.sources import files
from digest.ingest.sources.live import fetch_dump
from digest.ingest.sources.references import resolved
from digest.ingest.sources.web import Web
from digest.model import Consent, Dump, Reference, Skip, content_hash
from digest.runtime.progress import track


@dataclass(frozen=True)
class Job:
    paths: Sequence[Path] = ()  # with none, the inbox and the live sources
    day: str | None = None
    build: bool = True
    references: Sequence[Reference] = ()  # in place of any file or source
    look_up: Consent = False

    @property
    def is_routine(self) -> bool:
        return not (self.paths or self.references)


def dumps_by_day(home: Home, index: Index, job: Job, today: str) -> Iterator[tuple[str, list[Dump]]]:
    """Oldest first, and one day in memory at a time."""
    if job.references:
        day, content = job.day or today, content_hash(repr(job.references).encode())
        yield day, [resolved(Dump("digest add", content, day, tuple(job.references)), home.config.lookup)]
        return
    known = index.dumps()
    waiting: dict[str, list[files.DumpFile]] = {}
    undone = set()
    for path in files.find_files(job.paths) if job.paths else files.in_inbox(home):
        file = files.inspect(path, home, job.day, today, known)
        row = known.get(file.hash)
        if row and row.state == "reread":
            file = replace(file, day=row.day, error=None)
        elif row and not job.paths:
            continue
        elif row and row.state == "undone" and not (file.is_dated and file.day != row.day):
            undone.add(file.hash)
        waiting.setdefault(file.day, []).append(file)
    live_day = (job.day or today) if home.config.sources and not job.paths else None
    for day in track(sorted({*waiting, *filter(None, [live_day])}), "Reading"):
        dumps = [files.load(file, home, known) for file in waiting.get(day, ())]
        fetched = _fetch(home, index, day, today) if day == live_day else []
        undone |= {dump.hash for dump in fetched if dump.hash in known and known[dump.hash].state == "undone"}
        yield day, [_passed_over(dump) if dump.hash in undone else dump for dump in (*dumps, *fetched)]


def _passed_over(dump: Dump) -> Dump:
    reason = "this dump was undone; to publish it under another date, pass --date"
    return replace(dump, entries=tuple(Skip(entry.place, reason) for entry in dump.entries))


def _fetch(home: Home, index: Index, day: str, today: str) -> list[Dump]:
    with closing(Web()) as web:
        return [
            fetch_dump(source, index.cursor(source.label), day, today, web, home.config.fields)
            for source in track(home.config.sources, "Fetching")
        ]

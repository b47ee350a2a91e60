"""The Python API, which the commands go through too. docs/python.md is its manual."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TextIO

from digest import pipeline
from digest.archive.index import Index
from digest.archive.store import reading, writing
from digest.config.home import Home
from digest.errors import DigestError, UsageError, describe
from digest.ingest.sources.live import SOURCES
from digest.model import Paper, Run
from digest.publish.export import WRITERS
from digest.publish.search import search
from digest.results import Built, Delivered, Hits, PublishedPaper, Subject
from digest.themes import edits

PathArgument = str | PathLike[str]
DayArgument = str | dt.date | None


class Digest:
    """One digest's home. Each call reads `digest.toml` and the archive as they are then."""

    def __init__(self, home: PathArgument = ".") -> None:
        self.home = Path(home).expanduser()

    def run(
        self,
        paths: PathArgument | Iterable[PathArgument] = (),
        *,
        date: DayArgument = None,
        build: bool = True,
        dry_run: bool = False,
    ) -> Run:
        """Reads dumps and publishes their new papers. With no path, reads the inbox and the live sources."""
        files = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
        with opened(self.home) as home:
            job = pipeline.Job(files, _iso_day(date, "--date"), build)
            with writing(home, dry_run) as archive:
                return pipeline.run(home, archive, job, now())

    def build(self) -> Built:
        """Brings `public/` up to date with the archive."""
        from digest.publish.build import build_site

        with opened(self.home) as home, writing(home) as archive:
            return build_site(home, archive)

    def send(self, *, dry_run: bool = False, test: str | None = None) -> Delivered:
        """Sends what is owed; or a test message to one address."""
        from digest.deliver.send import send_due, send_test

        with opened(self.home) as home, writing(home, dry_run) as archive:
            delivered = send_test(home, archive, test, now()) if test else send_due(home, archive, now())
            pipeline.record_failures(archive, delivered.failures, now())
            return delivered

    def can_send(self) -> bool:
        """Whether any channel is set up."""
        from digest.deliver.send import channels_of

        with opened(self.home) as home:
            return bool(channels_of(home.config))

    def papers(
        self, *, since: DayArgument = None, until: DayArgument = None, theme: str | None = None
    ) -> list[PublishedPaper]:
        """The published papers, oldest first."""
        with opened(self.home) as home, reading(home) as archive:
            themes = archive.themes()
            papers = _filtered(archive, _iso_day(since, "--since"), _iso_day(until, "--until"), theme)
            return [PublishedPaper._of(paper, themes) for paper in papers]

    def search(self, query: str, *, theme: str | None = None, month: str | None = None, limit: int = 20) -> Hits:
        """The papers that hold every word of the query."""
        with opened(self.home) as home, reading(home) as archive:
            first = _iso_day(f"{month}-01", "--month") if month else None
            found = search(_filtered(archive, first, first and f"{first[:7]}-31", theme), query)
            themes = archive.themes()
        hits = Hits(PublishedPaper._of(paper, themes) for paper in found[:limit])
        hits.total = len(found)
        return hits

    def export(self, papers: Iterable[PublishedPaper], out: TextIO, format: str = "jsonl") -> None:
        """Writes papers as "jsonl", "csv", "bibtex" or "ris"."""
        if format not in WRITERS:
            raise UsageError(f'"{format}" is no format. Choose among {", ".join(WRITERS)}.')
        WRITERS[format](map(vars, papers), out)

    def themes(self) -> list[Subject]:
        """Largest first."""
        with opened(self.home) as home, reading(home) as archive:
            return edits.list_themes(archive)

    # Each edit returns what it did, in words. It reaches the site with the next `build` or `run`.

    def rename_theme(self, theme: str, name: str) -> str:
        return self._change(lambda index: edits.rename(index, theme, name))

    def merge_themes(self, theme: str, into: str) -> str:
        return self._change(lambda index: edits.merge(index, theme, into))

    def mute_theme(self, theme: str, muted: bool = True) -> str:
        return self._change(lambda index: edits.mute(index, theme, muted))

    def pin_theme(self, theme: str, keywords: Iterable[str]) -> str:
        return self._change(lambda index: edits.pin(index, theme, list(keywords)))

    def move(self, paper: str, theme: str) -> str:
        return self._change(lambda index: edits.move(index, paper, theme))

    def withdraw(self, paper: str) -> str:
        return self._change(lambda index: edits.withdraw(index, paper))

    def undo(self, dump: PathArgument) -> str:
        return self._change(lambda index: edits.undo(index, str(dump), self.home))

    def _change(self, decide: Callable[[Index], edits.Change]) -> str:
        with opened(self.home) as home, writing(home) as archive:
            change = decide(archive)
            archive.commit("changes", change.events, now())
            return change.summary


@contextmanager
def opened(root: Path) -> Iterator[Home]:
    """The home. Whatever its files refuse meanwhile becomes an error with a remedy."""
    try:
        yield Home.open(root, SOURCES)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DigestError(describe(error, root)) from None


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def _filtered(index: Index, first: str | None, last: str | None, theme: str | None) -> Iterator[Paper]:
    wanted = edits.find_theme(index, theme).id if theme else None
    return (paper for paper in index.listed(first or "", last or "9") if wanted in (None, paper.theme))


def _iso_day(given: DayArgument, option: str) -> str | None:
    if given is None:
        return None
    text = f"{given:%Y-%m-%d}" if isinstance(given, dt.date) else given
    try:
        day = dt.date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        day = dt.date.min
    if not 1900 <= day.year < 2200:
        raise UsageError(f"{option} {text!r} is not a date. Write it as YYYY-MM-DD, such as 2026-01-05.")
    return day.isoformat()

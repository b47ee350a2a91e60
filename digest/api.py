"""The Python API, which the commands go through too. docs/python.md is its manual."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from digest.archive.index import Index
from digest.archive.periods import Day, is_too_far_ahead, period_of, week_of
from digest.archive.store import Archive, accept_loss, reading, writing
from digest.config.home import Home
from digest.config.settings import Config
from digest.curate import papers as paper_edits
from digest.curate import subjects as subject_edits
from digest.curate.change import Change
from digest.curate.finding import find_subject, list_subjects
from digest.errors import DigestError, UsageError, describe
from digest.ingest.formats.id_lists import reference
from digest.ingest.sources.live import SOURCES
from digest.model import Approved, Built, Delivered, Failure, FailureKind, Level, Paper, Run, Subject, Theme
from digest.publish.export import WRITERS
from digest.publish.published import Hits, PublishedPaper
from digest.ranking.top import top_papers
from digest.run import failures
from digest.run.gathering import Job
from digest.run.job import approve, bring_up_to_date, run
from digest.search import search

if TYPE_CHECKING:
    from digest.curate.drafts import Drafts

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
        return self._run(Job(files, _iso_day(date, "--date"), build), dry_run)

    def add(self, ids: str | Iterable[str], *, date: DayArgument = None, build: bool = True) -> Run:
        """Fetches papers by arXiv id, DOI or PubMed id, or by a link that holds one, and publishes them."""
        given = {text: reference(text, text.strip()) for text in ([ids] if isinstance(ids, str) else ids)}
        if not given or not all(given.values()):
            wrong = next((text for text in given if not given[text]), "")
            raise UsageError(f'"{wrong}" is no arXiv id, DOI or PubMed id, nor a link that holds one.')
        return self._run(Job((), _iso_day(date, "--date"), build, list(filter(None, given.values()))))

    def _run(self, job: Job, dry_run: bool = False) -> Run:
        """Whatever stops it is recorded, if the archive can be reached, so that no status stays green."""
        with _explained(self.home):
            try:
                home = Home.open(self.home, SOURCES)
            except UsageError as error:
                if (unset := Home(self.home, Config())).archive.exists():
                    with suppress(DigestError), writing(unset, dry_run) as archive:
                        failures.record_stop(unset, archive, Failure("settings", describe(error, self.home)), now())
                raise
            if job.day and is_too_far_ahead(job.day, home.today(now())):
                raise UsageError(f"--date {job.day} is more than two days ahead. Check its year and month.")
            with writing(home, dry_run) as archive:
                try:
                    return run(home, archive, job, _drafts(home, archive), now())
                except DigestError as error:
                    failures.record_stop(home, archive, Failure("other", describe(error, self.home)), now())
                    raise

    def draft(self, date: DayArgument = None) -> Path:
        """Writes an edition to `drafts/`, with its cut papers at the end. A file that is there keeps its edits."""
        with opened(self.home) as home, writing(home) as archive:
            drafts = _drafts(home, archive)
            drafts.write(day := drafts.meant(_day_or_week(date, "The date")), with_cut_papers=True)
            return drafts.path(day)

    def approve(self, date: DayArgument = None, *, dry_run: bool = False, build: bool = True) -> Approved:
        """Applies a draft, then builds and sends."""
        with opened(self.home) as home, writing(home, dry_run) as archive:
            drafts = _drafts(home, archive)
            day = drafts.meant(_day_or_week(date, "The date"))
            if not dry_run:
                drafts.check(day)
            change = drafts.approval(day)
            result = approve(home, archive, day, change.events, build, now())
            if not dry_run:
                drafts.discard(day)  # last, so that after a crash the same command finishes the work
            return Approved(day, [*change.moves, change.summary], result.sent, result.failures)

    def preview(self, folder: PathArgument, date: DayArgument = None) -> str:
        """Writes the files of the site that approving a draft would change or add, and returns its date."""
        from digest.publish.build import write_changes

        with opened(self.home) as home, writing(home, dry_run=True) as archive:
            drafts = _drafts(home, archive)
            day = drafts.meant(_day_or_week(date, "The date"))
            approve(home, archive, day, drafts.approval(day).events, False, now())
            write_changes(home, archive, Path(folder))
            return day

    def build(self) -> Built:
        """Brings `public/` up to date with the archive."""
        from digest.publish.build import build_site

        with opened(self.home) as home, writing(home) as archive, _recorded(archive, "build"):
            return build_site(home, archive)

    def send(
        self, *, dry_run: bool = False, test: str | None = None, again: DayArgument = None, to: str | None = None
    ) -> Delivered:
        """Sends what is owed; or a test message to one address or chat; or one edition again."""
        from digest.deliver.send import channels_of, send_again, send_due, send_test

        if to and not again:
            raise UsageError("--to goes with --again DATE. For a trial, use --test.")
        with opened(self.home) as home, writing(home, dry_run) as archive:
            if test:
                return send_test(home, archive, test, now())
            if again:
                period = period_of(_day_or_week(again, "--again") or "")
                delivered = send_again(home, archive, period, to, now())
            else:
                with _recorded(archive, "delivery") if channels_of(home.config) else nullcontext():
                    delivered = send_due(home, archive, now())
            failures.record_failures(archive, [Failure("delivery", line) for line in delivered.failures], now())
            if delivered.failures and not dry_run:
                failures.show_failure(home, archive)
            return delivered

    def prepare_to_send(self) -> None:
        """Records what the next `send` will send, so that the record can be saved elsewhere first."""
        from digest.deliver.send import announce

        with opened(self.home) as home, writing(home) as archive, _recorded(archive, "delivery"):
            announce(home, archive, now())

    def can_send(self) -> bool:
        """Whether any channel is set up."""
        from digest.deliver.send import channels_of

        with opened(self.home) as home:
            return bool(channels_of(home.config))

    def papers(
        self,
        *,
        since: DayArgument = None,
        until: DayArgument = None,
        theme: str | None = None,
        topic: str | None = None,
    ) -> list[PublishedPaper]:
        """The published papers, oldest first."""
        with opened(self.home) as home, reading(home) as archive:
            listed = archive.listed(_iso_day(since, "--since") or "", _iso_day(until, "--until") or "9")
            wanted = {subject.id for subject in _subjects(archive, theme, topic)}
            return _published(archive, [paper for paper in listed if wanted <= {*paper.themes, *paper.topics}])

    def search(
        self,
        query: str,
        *,
        theme: str | None = None,
        topic: str | None = None,
        month: str | None = None,
        venue: str | None = None,
        kind: str | None = None,
        limit: int = 20,
    ) -> Hits:
        """The papers that hold every word of the query in some form, or the one with this id or link."""
        labels = {"venue": venue, "kind": kind}
        query = " ".join([*(f'{label}:"{value}"' for label, value in labels.items() if value), query])
        with opened(self.home) as home, reading(home) as archive:
            first = _iso_day(f"{month}-01", "--month") if month else None
            found, total = search(archive, query, _subjects(archive, theme, topic), (first or "")[:7], limit)
            hits = Hits(_published(archive, found))
        hits.total = total
        return hits

    def export(self, papers: Iterable[PublishedPaper], out: TextIO, format: str = "jsonl") -> None:
        """Writes papers as "jsonl", "csv", "bibtex" or "ris"."""
        if format not in WRITERS:
            raise UsageError(f'"{format}" is no format. Choose among {", ".join(WRITERS)}.')
        WRITERS[format](map(vars, papers), out)

    def themes(self) -> list[Subject]:
        """Largest first."""
        with opened(self.home) as home, reading(home) as archive:
            return list_subjects(archive, "theme")

    def topics(self) -> list[Subject]:
        """Largest first."""
        with opened(self.home) as home, reading(home) as archive:
            return list_subjects(archive, "topic")

    # Each edit returns what it did, in words. It reaches the site with the next `build` or `run`.

    def rename(self, subject: str, name: str, *, level: Level = "theme") -> str:
        return self._change(lambda index, _: subject_edits.rename(index, level, subject, name))

    def merge(self, subject: str, into: str, *, level: Level = "theme") -> str:
        return self._change(lambda index, _: subject_edits.merge(index, level, subject, into))

    def mute(self, subject: str, muted: bool = True, *, level: Level = "theme") -> str:
        return self._change(lambda index, _: subject_edits.mute(index, level, subject, muted))

    def pin(
        self,
        subject: str,
        keywords: Iterable[str],
        *,
        past: bool = False,
        dry_run: bool = False,
        level: Level = "theme",
    ) -> str:
        listed = [keywords] if isinstance(keywords, str) else list(keywords)
        return self._change(lambda index, _: subject_edits.pin(index, level, subject, listed, past), dry_run)

    def split(self, theme: str, *, dry_run: bool = False) -> str:
        from digest.curate.regrouping import split

        return self._change(lambda index, home: split(index, home, theme), dry_run)

    def regroup(self, *, since: DayArgument = None, dry_run: bool = False) -> str:
        from digest.curate.regrouping import regroup

        return self._change(lambda index, home: regroup(index, home, _iso_day(since, "--since") or ""), dry_run)

    def move(self, paper: str, theme: str) -> str:
        return self._change(lambda index, _: paper_edits.move(index, paper, theme))

    def edit(
        self,
        paper: str,
        *,
        headline: str | None = None,
        takeaway: str | None = None,
        title: str | None = None,
        link: str | None = None,
    ) -> str:
        texts = {"headline": headline, "takeaway": takeaway, "title": title, "link": link}
        return self._change(lambda index, _: paper_edits.edit(index, paper, texts))

    def feature(self, paper: str, note: str = "", *, remove: bool = False) -> str:
        return self._change(lambda index, _: paper_edits.feature(index, paper, note, remove))

    def withdraw(self, paper: str) -> str:
        return self._change(lambda index, _: paper_edits.withdraw(index, paper))

    def undo(self, dump: PathArgument) -> str:
        return self._change(lambda index, _: paper_edits.undo(index, str(dump), self.home))

    def accept_loss(self) -> str:
        """Goes on without the files that are missing from the archive."""
        with opened(self.home) as home:
            count = accept_loss(home, now())
        return f"Gave up {count} of the archive's files." if count else "No file is missing from the archive."

    def _change(self, decide: Callable[[Index, Home], Change], dry_run: bool = False) -> str:
        with opened(self.home) as home, writing(home) as archive:
            if not dry_run:
                bring_up_to_date(home, archive, now())
            change = decide(archive, home)
            if dry_run:
                return "\n".join([*change.moves, f"Nothing was changed. Without --dry-run: {change.summary}"])
            if change.events:
                archive.commit("changes", change.events, now())
                bring_up_to_date(home, archive, now())
                for day in archive.drafts():
                    with suppress(UsageError):  # `approve` names the line that cannot be read
                        _drafts(home, archive).write(day)
            return change.summary


@contextmanager
def opened(root: Path) -> Iterator[Home]:
    with _explained(root):
        yield Home.open(root, SOURCES)


@contextmanager
def _explained(root: Path) -> Iterator[None]:
    """Whatever the home's files refuse becomes an error with a remedy."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DigestError(describe(error, root)) from None


@contextmanager
def _recorded(archive: Archive, kind: FailureKind) -> Iterator[None]:
    """On Actions the build and the sending are commands of their own, and their failure is the run's."""
    try:
        yield
    except DigestError as error:
        failures.record_failures(archive, [Failure(kind, str(error))], now())
        raise


def _drafts(home: Home, archive: Archive) -> "Drafts":
    from digest.curate.drafts import Drafts  # here, since it loads the templates' code

    return Drafts(home, archive, now())


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def _published(index: Index, papers: list[Paper]) -> list[PublishedPaper]:
    subjects, days = index.themes() | index.topics(), {paper.edition for paper in papers}
    reasons = {paper.id: reason for day in sorted(days) for paper, reason in top_papers(index, Day(day))}
    return [PublishedPaper._of(paper, subjects, reasons.get(paper.id)) for paper in papers]


def _subjects(index: Index, theme: str | None, topic: str | None) -> list[Theme]:
    filters: dict[Level, str | None] = {"theme": theme, "topic": topic}
    return [find_subject(index, level, name) for level, name in filters.items() if name]


def _day_or_week(given: DayArgument, option: str) -> str | None:
    day = _iso_day(given, option)  # for a week, its Monday
    return week_of(day).key if day and re.fullmatch(r"\d{4}-W\d\d", str(given)) else day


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

"""The Python API, which the commands go through too. docs/python.md is its manual."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import TextIO

from digest.archive.index import Index
from digest.archive.periods import is_too_far_ahead, period_of, week_of
from digest.archive.store import Archive, accept_loss, reading, writing
from digest.config.home import Home
from digest.config.settings import Config
from digest.curate import papers as paper_edits
from digest.curate import subjects as subject_edits
from digest.curate.change import Change, find_subject, list_subjects
from digest.errors import DigestError, UsageError, describe
from digest.ingest.formats.id_lists import reference
from digest.ingest.sources.live import SOURCES
from digest.model import Approved, Built, Consent, Delivered, Failure, FailureKind, Level, Run, Subject, Theme
from digest.publish.export import WRITERS, Hits, PublishedPaper, published
from digest.run.gathering import Job
from digest.run.job import approve, run
from digest.run.steps import Steps
from digest.search import search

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
        look_up: Consent = False,
    ) -> Run:
        """Reads dumps and publishes their new papers. With no path, reads the inbox and the live sources.

        `look_up` allows the opening words of this run's untitled papers to be sent to Hugging Face and arXiv.
        """
        files = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
        return self._run(Job(files, _iso_day(date, "--date"), build, look_up=look_up), dry_run)

    def add(self, ids: str | Iterable[str], *, date: DayArgument = None, build: bool = True) -> Run:
        """Fetches papers by arXiv id, DOI or PubMed id, or by a link that holds one, and publishes them."""
        given = {text: reference(text, text.strip()) for text in ([ids] if isinstance(ids, str) else ids)}
        if not given or not all(given.values()):
            wrong = next((text for text in given if not given[text]), "")
            raise UsageError(f'"{wrong}" is no arXiv id, DOI or PubMed id, nor a link that holds one.')
        return self._run(Job((), _iso_day(date, "--date"), build, list(filter(None, given.values()))))

    def _run(self, job: Job, dry_run: bool = False) -> Run:
        """Whatever stops it is recorded, if the archive can be reached, so that no status stays green."""
        try:
            home = open_home(self.home)
        except UsageError as error:
            unset = Home(self.home, Config())
            if unset.archive.exists():
                with suppress(DigestError, OSError), writing(unset, dry_run) as archive:
                    Steps(unset, archive, now()).record_stop("settings", error)
            raise
        if job.day and is_too_far_ahead(job.day, home.today(now())):
            raise UsageError(f"--date {job.day} is more than two days ahead. Check its year and month.")
        with self._writing(dry_run) as steps:
            try:
                return run(job, steps)
            except DigestError as error:
                steps.record_stop("other", error)
                raise

    @contextmanager
    def _writing(self, dry_run: bool = False) -> Iterator[Steps]:
        with _explained(self.home), writing(home := open_home(self.home), dry_run) as archive:
            yield Steps(home, archive, now())

    @contextmanager
    def _reading(self) -> Iterator[Archive]:
        with _explained(self.home), reading(open_home(self.home)) as archive:
            yield archive

    def draft(self, date: DayArgument = None) -> Path:
        """Writes an edition to `drafts/`, with its cut papers at the end. A file that is there keeps its edits."""
        with self._writing() as steps:
            day = steps.drafts.meant(_day_or_week(date, "The date"))
            steps.drafts.write(day, with_cut_papers=True)
            return steps.drafts.path(day)

    def approve(self, date: DayArgument = None, *, dry_run: bool = False, build: bool = True) -> Approved:
        """Applies a draft, then builds and sends."""
        with self._writing(dry_run) as steps:
            day = steps.drafts.meant(_day_or_week(date, "The date"))
            if not dry_run:
                steps.drafts.check(day)
            change = steps.drafts.approval(day)
            result = approve(day, change.events, build, steps)
            if not dry_run:
                steps.drafts.discard(day)  # last, so that after a crash the same command finishes the work
            return Approved(day, [*change.moves, change.summary], result.sent, result.failures)

    def preview(self, folder: PathArgument, date: DayArgument = None) -> str:
        """Writes the files of the site that approving a draft would change or add, and returns its date."""
        from digest.publish.build import write_changes

        with self._writing(dry_run=True) as steps:
            day = steps.drafts.meant(_day_or_week(date, "The date"))
            approve(day, steps.drafts.approval(day).events, False, steps)
            write_changes(steps.home, steps.archive, Path(folder))
            return day

    def build(self) -> Built:
        """Brings `public/` up to date with the archive."""
        with self._writing() as steps, _recorded(steps, "build"):
            return steps.build()

    def send(
        self, *, dry_run: bool = False, test: str | None = None, again: DayArgument = None, to: str | None = None
    ) -> Delivered:
        """Sends what is owed; or a test message to one address or chat; or one edition again."""
        from digest.deliver.send import channels_of, send_again, send_due, send_test

        if to and not again:
            raise UsageError("--to goes with --again DATE. For a trial, use --test.")
        with self._writing(dry_run) as steps:
            home, archive = steps.home, steps.archive
            if test:
                return send_test(home, archive, test, now())
            if again:
                period = period_of(_day_or_week(again, "--again") or "")
                delivered = send_again(home, archive, period, to, now())
            else:
                with _recorded(steps, "delivery") if channels_of(home.config) else nullcontext():
                    delivered = send_due(home, archive, now())
            steps.record_failures([Failure("delivery", line) for line in delivered.failures])
            if delivered.failures and not dry_run:
                steps.show_failure()
            return delivered

    def prepare_to_send(self) -> None:
        """Records what the next `send` will send, so that the record can be saved elsewhere first."""
        from digest.deliver.send import announce

        with self._writing() as steps, _recorded(steps, "delivery"):
            announce(steps.home, steps.archive, now())

    def can_send(self) -> bool:
        """Whether any channel is set up."""
        from digest.deliver.send import channels_of

        return bool(channels_of(open_home(self.home).config))

    def papers(
        self,
        *,
        since: DayArgument = None,
        until: DayArgument = None,
        theme: str | None = None,
        topic: str | None = None,
    ) -> list[PublishedPaper]:
        """The published papers, oldest first."""
        with self._reading() as archive:
            listed = archive.listed(_iso_day(since, "--since") or "", _iso_day(until, "--until") or "9")
            wanted = {subject.id for subject in _subjects(archive, theme, topic)}
            return published(archive, [paper for paper in listed if wanted <= {*paper.themes, *paper.topics}])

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
        with self._reading() as archive:
            first = _iso_day(f"{month}-01", "--month") if month else None
            found, total = search(archive, query, _subjects(archive, theme, topic), (first or "")[:7], limit)
            hits = Hits(published(archive, found))
        hits.total = total
        return hits

    def export(self, papers: Iterable[PublishedPaper], out: TextIO, format: str = "jsonl") -> None:
        """Writes papers as "jsonl", "csv", "bibtex" or "ris"."""
        if format not in WRITERS:
            raise UsageError(f'"{format}" is no format. Choose among {", ".join(WRITERS)}.')
        WRITERS[format](map(vars, papers), out)

    def themes(self) -> list[Subject]:
        """Largest first."""
        with self._reading() as archive:
            return list_subjects(archive, "theme")

    def topics(self) -> list[Subject]:
        """Largest first."""
        with self._reading() as archive:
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
        with _explained(self.home):
            count = accept_loss(open_home(self.home), now())
        return f"Gave up {count} of the archive's files." if count else "No file is missing from the archive."

    def _change(self, decide: Callable[[Index, Home], Change], dry_run: bool = False) -> str:
        with self._writing() as steps:
            if not dry_run:
                steps.commit([])
            change = decide(steps.archive, steps.home)
            if dry_run:
                return "\n".join([*change.moves, f"Nothing was changed. Without --dry-run: {change.summary}"])
            steps.commit(change.events)
            for day in steps.archive.drafts():
                with suppress(UsageError):  # `approve` names the line that cannot be read
                    steps.drafts.write(day)
            return change.summary


def open_home(root: Path) -> Home:
    with _explained(root):
        return Home.open(root, SOURCES)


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
def _recorded(steps: Steps, kind: FailureKind) -> Iterator[None]:
    """On Actions the build and the sending are commands of their own, and their failure is the run's."""
    try:
        yield
    except DigestError as error:
        steps.record_failures([Failure(kind, str(error))])
        raise


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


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

"""The job, from sources to messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Protocol

from digest.archive.events import Event, RunEnded
from digest.archive.store import Archive
from digest.config.home import Home
from digest.config.settings import Lookup
from digest.enrich.lookup import Lookups
from digest.enrich.top import choose_top
from digest.model import Dump, Failure, Run, SourceReport
from digest.run.advice import advice, silences
from digest.run.edition import make_edition
from digest.run.failures import record_failures, show_failure
from digest.run.gathering import Job, dumps_by_day
from digest.run.placing import Placer
from digest.run.repository import repository_problems
from digest.run.steps import Steps
from digest.run.upgrade import upgrades
from digest.themes.review import review


class Drafts(Protocol):
    """What the job needs of `curate/drafts`."""

    def write(self, day: str) -> None: ...

    def events_of(self, day: str) -> Sequence[Event]: ...

    def discard(self, day: str) -> None: ...


def run(home: Home, archive: Archive, job: Job, drafts: Drafts, now: datetime) -> Run:
    today, steps = home.today(now), Steps(home, archive, now)
    bring_up_to_date(home, archive, now)  # what an upgrade, a git merge or a killed run left to do

    # A draft that has waited long enough goes out as it stands.
    editions: list[str] = []
    failures = [Failure("readers", problem) for problem in home.problems]
    for day in _overdue(home, archive, now):
        failures += steps.failures("draft", partial(_let_go, home, archive, drafts, day, now))
        editions += [day] if day in archive.counts() and day not in archive.drafts() else []
    for day in () if archive.dry_run else archive.drafts():
        steps.attempt(partial(drafts.write, day))  # so that the file says which papers it has, before more come

    # Read the dumps. Each date's become one commit, and then its topics and trends another.
    reports: list[SourceReport] = []
    held = None
    lookups = Lookups(archive, Lookup(arxiv=False) if archive.dry_run else home.config.lookup, today)
    with Placer(archive, home) as placer:
        for day, dumps in _a_day_ahead(dumps_by_day(home, archive, job, today), placer):
            edition = make_edition(day, dumps, archive, home, placer, lookups)
            if edition.events:
                archive.commit("editions", edition.events, now, edition.day)
                bring_up_to_date(home, archive, now)
            reports += edition.reports
            if edition.is_held:
                held = edition.day
            elif edition.has_news:
                editions.append(day)
    result = Run(now.isoformat(timespec="seconds"), reports, editions, held=held)
    nothing_readable = not job.is_routine and reports and all(report.error for report in reports)
    if archive.dry_run or (nothing_readable and not archive.log.commits()):
        return result

    # Add what the papers lack, show the editor what waits, and record the run.
    with closing(lookups):
        notes = [*steps.attempt(partial(steps.look_up, lookups)), *lookups.notes]
    failures += steps.failures("readers", steps.pick)
    notes += steps.attempt(steps.write)
    for day in archive.drafts():
        notes += steps.attempt(partial(drafts.write, day))
    failures += [Failure("repository", problem) for problem in repository_problems(home)]
    notes += [*steps.notes, *advice(home, archive, today, [held] if held else editions)]
    result = replace(result, notes=notes, silent=list(silences(home, archive, today))).with_failures(failures)
    archive.commit("runs", [RunEnded(result)], now)
    return _published(result, steps) if job.build else result


def approve(home: Home, archive: Archive, day: str, events: Sequence[Event], build: bool, now: datetime) -> Run:
    """Commits what a draft has come to, and goes on as a run does. It reads no source, so it is no run on record."""
    steps, was_held = Steps(home, archive, now), day in archive.drafts()
    if events:
        archive.commit("changes", events, now)
    bring_up_to_date(home, archive, now)
    editions = [day] if was_held and day in archive.counts() else []
    failures = steps.failures("readers", steps.pick)
    record_failures(archive, failures, now)
    result = Run(now.isoformat(timespec="seconds"), editions=editions).with_failures(failures)
    if archive.dry_run:
        return replace(result.with_failures(steps.failures("delivery", steps.send)), sent=steps.sent)
    return _published(result, steps) if build else result


def _a_day_ahead(days: Iterable[tuple[str, list[Dump]]], placer: Placer) -> Iterator[tuple[str, list[Dump]]]:
    """Gives each day once the next has been handed to the other cores."""
    waiting: list[tuple[str, list[Dump]]] = []
    for day, dumps in days:
        placer.expect(dumps)
        yield from waiting
        waiting = [(day, dumps)]
    yield from waiting


def _overdue(home: Home, archive: Archive, now: datetime) -> list[str]:
    """The dates of the drafts that have waited for `approve_after_hours`."""
    hours = home.config.editor.approve_after_hours
    waited = {day: now - datetime.fromisoformat(since) for day, since in archive.drafts().items()}
    return [day for day in waited if hours and waited[day].total_seconds() >= 3600 * hours]


def _let_go(home: Home, archive: Archive, drafts: Drafts, day: str, now: datetime) -> None:
    archive.commit("changes", drafts.events_of(day), now)
    bring_up_to_date(home, archive, now)
    if not archive.dry_run:
        drafts.discard(day)


def _published(result: Run, steps: Steps) -> Run:
    """Builds, and only then sends: a message must not link to pages that are not there."""
    if failures := steps.failures("build", steps.build):
        record_failures(steps.archive, failures, steps.now)
        show_failure(steps.home, steps.archive)
        return result.with_failures(failures)
    if failures := steps.failures("delivery", steps.send):
        record_failures(steps.archive, failures, steps.now)
        steps.attempt(steps.build)  # for the status page
    return replace(result.with_failures(failures), sent=steps.sent, is_built=True)


def bring_up_to_date(home: Home, archive: Archive, now: datetime) -> None:
    """Commits what is left to do about topics, trends and top papers, and what an upgrade asks for."""
    while events := upgrades(archive, home) or review(archive, home) or choose_top(archive):
        archive.commit("changes", events, now)

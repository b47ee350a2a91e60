"""The job, from sources to messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial

from digest.archive.events import Event, RunEnded
from digest.archive.store import Archive
from digest.config.home import Home
from digest.config.settings import Lookup
from digest.enrich.lookup import Lookups
from digest.model import Dump, Failure, Run, SourceReport
from digest.run.advice import advice, repository_problems, silences, untitled_advice
from digest.run.edition import make_edition
from digest.run.gathering import Job, dumps_by_day
from digest.run.placing import Placer
from digest.run.steps import Steps


def run(job: Job, steps: Steps) -> Run:
    home, archive, now, drafts = steps.home, steps.archive, steps.now, steps.drafts
    today = home.today(now)
    steps.commit([])  # what an upgrade, a git merge or a killed run left to do

    # A draft that has waited long enough goes out as it stands.
    editions: list[str] = []
    failures = [Failure("readers", problem) for problem in home.problems]
    for day in _overdue(home, archive, now):
        failures += steps.failures("draft", partial(_let_go, day, steps))
        editions += [day] if day in archive.counts() and day not in archive.drafts() else []
    for day in () if archive.dry_run else archive.drafts():
        steps.attempt(partial(drafts.write, day))  # so that the file says which papers it has, before more come

    # Read the dumps. Each date's become one commit, and then its topics and trends another.
    reports: list[SourceReport] = []
    held = None
    if archive.dry_run:
        lookups = Lookups(archive, Lookup(arxiv=False), today)
    else:
        lookups = Lookups(archive, home.config.lookup, today, job.look_up)
    with Placer(archive, home) as placer:
        for day, dumps in _a_day_ahead(dumps_by_day(home, archive, job, today), placer):
            edition = make_edition(day, dumps, archive, home, placer, lookups)
            steps.commit(edition.events, "editions", edition.day)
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
    if lookups.not_looked_up:
        notes.append(untitled_advice(lookups.not_looked_up))
    notes += [*steps.notes, *advice(home, archive, today, [held] if held else editions)]
    result = replace(result, notes=notes, silent=list(silences(home, archive, today))).with_failures(failures)
    archive.commit("runs", [RunEnded(result)], now)
    return _published(result, steps) if job.build else result


def approve(day: str, events: Sequence[Event], build: bool, steps: Steps) -> Run:
    """Commits what a draft has come to, and goes on as a run does. It reads no source, so it is no run on record."""
    archive, was_held = steps.archive, day in steps.archive.drafts()
    steps.commit(events)
    editions = [day] if was_held and day in archive.counts() else []
    failures = steps.failures("readers", steps.pick)
    steps.record_failures(failures)
    result = Run(steps.now.isoformat(timespec="seconds"), editions=editions).with_failures(failures)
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


def _let_go(day: str, steps: Steps) -> None:
    steps.commit(steps.drafts.approval(day).events)
    if not steps.archive.dry_run:
        steps.drafts.discard(day)


def _published(result: Run, steps: Steps) -> Run:
    """Builds, and only then sends: a message must not link to pages that are not there."""
    if failures := steps.failures("build", steps.build):
        steps.record_failures(failures)
        steps.show_failure()
        return result.with_failures(failures)
    if failures := steps.failures("delivery", steps.send):
        steps.record_failures(failures)
        steps.attempt(steps.build)  # for the status page
    return replace(result.with_failures(failures), sent=steps.sent, is_built=True)

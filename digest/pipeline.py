"""The main job, from sources to messages."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from digest import steps
from digest.advice import advice
from digest.archive.events import RunEnded, StepFailed
from digest.archive.store import Archive
from digest.config.home import Home
from digest.edition import make_edition
from digest.enrich.summaries.upgrade import remade_summaries
from digest.errors import DigestError, describe
from digest.gathering import Job, dumps_by_day
from digest.model import Run, SourceReport
from digest.runtime.cores import SecondCore
from digest.themes.review import review


def run(home: Home, archive: Archive, job: Job, now: datetime) -> Run:
    step = steps.Context(home, archive, now)
    with SecondCore() as second_core:  # kept for the picks, as it has scikit-learn loaded
        result = _publish(home, archive, job, now, second_core)
        nothing_readable = not job.is_routine and result.sources and all(report.error for report in result.sources)
        if archive.dry_run or (nothing_readable and not archive.log.commits()):
            return result
        notes = step.attempt(steps.look_up)
        failures = [*home.problems, *step.attempt(partial(steps.pick, second_core=second_core))]
    notes += [*step.attempt(steps.write), *step.notes, *advice(home, archive, home.today(now), result.editions)]
    result = replace(result, failures=failures, notes=notes)
    archive.commit("runs", [RunEnded(result)], now)
    if not job.build:
        return result
    if failures := step.attempt(steps.build):  # a message must not link to pages that are not there
        record_failures(archive, failures, now)
        show_failure(home, archive)
    elif failures := step.attempt(steps.send):
        record_failures(archive, failures, now)
        step.attempt(steps.build)  # for the status page
    return replace(result, failures=[*result.failures, *failures])


def _publish(home: Home, archive: Archive, job: Job, now: datetime, second_core: SecondCore) -> Run:
    reports: list[SourceReport] = []
    editions = []
    bring_up_to_date(home, archive, now)  # what an upgrade, a merge or a killed run left to do
    for day, dumps in dumps_by_day(home, archive, job, home.today(now)):
        edition = make_edition(day, dumps, archive, home, second_core)
        if edition.events:
            archive.commit("editions", edition.events, now, day)
            bring_up_to_date(home, archive, now)
        reports += edition.reports
        editions += [day] if edition.has_news else []
    return Run(now.isoformat(timespec="seconds"), reports, editions)


def bring_up_to_date(home: Home, archive: Archive, now: datetime) -> None:
    """Topics and trends, and what an upgrade asks for."""
    while events := remade_summaries(archive) or review(archive, home):
        archive.commit("changes", events, now)


def record_failures(archive: Archive, failures: Sequence[str], now: datetime) -> None:
    """Of the last run."""
    if failures:
        archive.commit("runs", [StepFailed(message) for message in failures], now)


def record_stop(home: Home, archive: Archive, error: Exception, now: datetime) -> None:
    """Of a run that could not go on. A home that has never run stays empty."""
    with suppress(DigestError, OSError):
        if not archive.dry_run and archive.log.commits():
            stopped = Run(now.isoformat(timespec="seconds"), failures=[describe(error, home.root)])
            archive.commit("runs", [RunEnded(stopped)], now)
            show_failure(home, archive)


def show_failure(home: Home, archive: Archive) -> None:
    from digest.publish.pages import status

    for last in archive.runs(1):
        status.show_failure(home.public, last)

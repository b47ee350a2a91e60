"""The job, from sources to messages."""

from dataclasses import replace
from datetime import datetime

from digest.archive.events import RunEnded
from digest.archive.store import Archive
from digest.config.home import Home
from digest.enrich.summaries.upgrade import remade_summaries
from digest.model import Run, SourceReport
from digest.run.advice import advice
from digest.run.edition import make_edition
from digest.run.failures import record_failures, show_failure
from digest.run.gathering import Job, dumps_by_day
from digest.run.steps import Steps
from digest.themes.review import review


def run(home: Home, archive: Archive, job: Job, now: datetime) -> Run:
    today = home.today(now)
    bring_up_to_date(home, archive, now)  # what an upgrade, a git merge or a killed run left to do

    # Read the dumps. Each date's become one commit, and then its topics and trends another.
    reports: list[SourceReport] = []
    editions = []
    for day, dumps in dumps_by_day(home, archive, job, today):
        edition = make_edition(day, dumps, archive, home)
        if edition.events:
            archive.commit("editions", edition.events, now, day)
            bring_up_to_date(home, archive, now)
        reports += edition.reports
        if edition.has_news:
            editions.append(day)
    result = Run(now.isoformat(timespec="seconds"), reports, editions)
    nothing_readable = not job.is_routine and reports and all(report.error for report in reports)
    if archive.dry_run or (nothing_readable and not archive.log.commits()):
        return result

    # Add what the papers lack, and record the run.
    steps = Steps(home, archive, now)
    notes = steps.attempt(steps.look_up)
    failures = [*home.problems, *steps.attempt(steps.pick)]
    notes += [*steps.attempt(steps.write), *steps.notes, *advice(home, archive, today, editions)]
    result = replace(result, failures=failures, notes=notes)
    archive.commit("runs", [RunEnded(result)], now)
    if not job.build:
        return result

    # Publish, and only then send: a message must not link to pages that are not there.
    if failures := steps.attempt(steps.build):
        record_failures(archive, failures, now)
        show_failure(home, archive)
        return replace(result, failures=[*result.failures, *failures])
    if failures := steps.attempt(steps.send):
        record_failures(archive, failures, now)
        steps.attempt(steps.build)  # for the status page
    return replace(result, failures=[*result.failures, *failures], sent=steps.sent, is_built=True)


def bring_up_to_date(home: Home, archive: Archive, now: datetime) -> None:
    """Commits what is left to do about topics and trends, and what an upgrade asks for."""
    while events := remade_summaries(archive) or review(archive, home):
        archive.commit("changes", events, now)

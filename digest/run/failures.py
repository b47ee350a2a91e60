"""Records what went wrong, so that no status stays green."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from digest.archive.events import RunEnded, StepFailed
from digest.archive.store import Archive
from digest.config.home import Home
from digest.errors import DigestError, describe
from digest.model import Run


def record_failures(archive: Archive, failures: Sequence[str], now: datetime) -> None:
    """Adds these failures to the record of the last run."""
    if failures:
        archive.commit("runs", [StepFailed(message) for message in failures], now)


def record_stop(home: Home, archive: Archive, error: Exception, now: datetime) -> None:
    """Records a run that could not go on. A home that has never run stays empty."""
    with suppress(DigestError, OSError):
        if not archive.dry_run and archive.log.commits():
            stopped = Run(now.isoformat(timespec="seconds"), failures=[describe(error, home.root)])
            archive.commit("runs", [RunEnded(stopped)], now)
            show_failure(home, archive)


def show_failure(home: Home, archive: Archive) -> None:
    """Puts the last run on the status page, without a build."""
    from digest.publish.pages import status

    for last in archive.runs(1):
        status.show_failure(home.public, last)

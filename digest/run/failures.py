"""Records what went wrong, so that no status stays green."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from digest.archive.events import RunEnded, StepFailed
from digest.archive.store import Archive
from digest.config.home import Home
from digest.errors import DigestError
from digest.model import Failure, Run
from digest.runtime.quoting import without_quotes


def record_failures(archive: Archive, failures: Sequence[Failure], now: datetime) -> None:
    """Adds these failures to the record of the last run."""
    if failures and archive.runs(1):
        archive.commit("runs", [StepFailed(without_quotes(message), kind) for kind, message in failures], now)


def record_stop(home: Home, archive: Archive, failure: Failure, now: datetime) -> None:
    """Records a run that could not go on. A home that has never run stays empty."""
    with suppress(DigestError, OSError):
        if not archive.dry_run and archive.log.commits():
            archive.commit("runs", [RunEnded(Run(now.isoformat(timespec="seconds")).with_failures([failure]))], now)
            show_failure(home, archive)


def show_failure(home: Home, archive: Archive) -> None:
    """Puts the last run on the status page, without a build."""
    from digest.publish.pages import status

    for last in archive.runs(1):
        status.show_failure(home.public, last)

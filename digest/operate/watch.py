"""Runs the job on a schedule."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import schedule

from digest.archive.store import reading
from digest.config.home import Home
from digest.config.settings import Config

# A run that is asked to stop gets this long to finish. To end it sooner loses nothing.
GRACE_SECONDS = 20

logger = logging.getLogger(__name__)


def keep_running(home: Home) -> None:
    # `schedule` counts in naive local time, in which an hour comes twice each autumn.
    os.environ["TZ"] = "UTC"
    if sys.platform != "win32":
        time.tzset()
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    with reading(home) as archive:
        runs = archive.runs(1)
    scheduler = plan(home.config, lambda: _run_once(home, stopping))
    if not runs or datetime.fromisoformat(runs[0].at) < last_due(home.config, datetime.now(UTC)):
        _run_once(home, stopping)
    logger.info("Watching. The next run is at %s UTC.", f"{scheduler.next_run:%Y-%m-%d %H:%M}")
    while not stopping.wait(1):  # by the wall clock, so a time that passed during sleep is due at once
        scheduler.run_pending()
    logger.info("Stopped.")


def plan(config: Config, job: Callable[[], None]) -> schedule.Scheduler:
    scheduler = schedule.Scheduler()
    if config.watch.every_minutes:
        scheduler.every(max(1, round(config.watch.every_minutes * 60))).seconds.do(job)
        return scheduler
    served = last_due(config, datetime.now(UTC))

    def once_a_time() -> None:
        """`schedule` fires twice for a time that a clock change skips."""
        nonlocal served
        due = last_due(config, datetime.now(UTC))
        if due > served:
            served = due
            job()

    for at in config.watch.at:
        scheduler.every().day.at(at.zfill(5), config.timezone).do(once_a_time)
    return scheduler


def last_due(config: Config, now: datetime) -> datetime:
    if config.watch.every_minutes:
        return now - timedelta(minutes=config.watch.every_minutes)
    local = now.astimezone(ZoneInfo(config.timezone))
    today = [local.replace(hour=int(at[:-3]), minute=int(at[-2:]), second=0, microsecond=0) for at in config.watch.at]
    return max(due for slot in today for due in (slot, slot - timedelta(days=1)) if due <= now)


def _run_once(home: Home, stopping: threading.Event) -> None:
    """In a process of its own: it reads the config afresh, and nothing that it does can end the watch."""
    with subprocess.Popen([sys.executable, "-P", "-m", "digest", "run", "--home", str(home.root)]) as run:
        while run.poll() is None and not stopping.wait(0.2):
            pass
        try:
            run.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            run.terminate()
    if run.returncode and not stopping.is_set():
        logger.warning("The run failed; the next one will try again.")

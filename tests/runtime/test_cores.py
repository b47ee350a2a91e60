import signal
import subprocess
import sys

import pytest

from digest.errors import DigestError
from digest.runtime import cores
from digest.runtime.cores import workers
from tests.support.fiction import abstracts
from tests.support.home import DigestHome

WAITING = """
import time
from digest.runtime.cores import workers
with workers(2, lambda: print("working", flush=True)) as pool:
    list(pool.map(time.sleep, [300] * 4))
"""


def test_workers_end_when_their_parent_is_killed():
    parent = subprocess.Popen([sys.executable, "-c", WAITING], stdout=subprocess.PIPE, text=True)
    assert "working" in parent.stdout.readline()
    parent.kill()
    parent.communicate(timeout=60)  # returns once no process holds the pipe


def test_a_killed_worker_is_an_error_with_a_remedy():
    with pytest.raises(DigestError, match="Run again"), workers(2) as pool:
        pool.submit(signal.raise_signal, signal.SIGKILL).result()


def test_a_worker_that_groups_changes_no_outcome(home, tmp_path, monkeypatch):
    other = DigestHome(tmp_path / "other")
    for each, from_papers in ((home, 10**9), (other, 0)):
        monkeypatch.setattr(cores, "FROM_PAPERS", from_papers)
        for day in range(2):
            each.add(abstracts(25, day * 25), f"2026-01-0{day + 1}")
    assert (home.papers(), home.themes()) == (other.papers(), other.themes())

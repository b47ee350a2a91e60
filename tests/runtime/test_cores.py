import os
import signal
import subprocess
import sys

import pytest

from digest.errors import DigestError
from digest.runtime import cores
from digest.runtime.cores import SecondCore, in_parallel
from tests.support.fiction import abstracts
from tests.support.home import DigestHome

WAITING = """
import time
from digest.runtime.cores import in_parallel
with in_parallel(lambda _: print("working", flush=True) or time.sleep(300), range(4), 2) as results:
    list(results)
"""


def test_results_come_in_order():
    with in_parallel(lambda number: number * 2, range(999), cores=2) as results:
        assert list(results) == list(range(0, 1998, 2))


def test_workers_end_when_their_parent_is_killed():
    parent = subprocess.Popen([sys.executable, "-c", WAITING], stdout=subprocess.PIPE, text=True)
    assert "working" in parent.stdout.readline()
    parent.kill()
    parent.communicate(timeout=60)  # returns once no process holds the pipe


def test_a_killed_worker_is_an_error_with_a_remedy():
    killing = in_parallel(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(4), cores=2)
    with pytest.raises(DigestError, match="Run again"), killing as results:
        list(results)


def test_the_second_core_is_used_only_once_it_is_started():
    with SecondCore() as second_core:
        assert second_core.submit(os.getpid)() == os.getpid()
        second_core.start(os.getpid)
        assert second_core.submit(os.getpid)() != os.getpid()


def test_a_second_core_changes_no_outcome(home, tmp_path, monkeypatch):
    other = DigestHome(tmp_path / "other")
    for each, from_papers in ((home, 10**9), (other, 0)):
        monkeypatch.setattr(cores, "FROM_PAPERS", from_papers)
        for day in range(3):
            each.add(abstracts(25, day * 25), f"2026-01-0{day + 1}")
    assert (home.papers(), home.themes()) == (other.papers(), other.themes())

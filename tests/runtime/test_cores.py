import os
import signal
import subprocess
import sys

import pytest

from digest.errors import DigestError
from digest.runtime import cores
from digest.runtime.cores import SecondCore, workers
from tests.support.fiction import abstracts, dump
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


def test_the_second_core_is_used_only_once_it_is_started():
    with SecondCore() as second_core:
        assert second_core.submit(os.getpid)() == os.getpid()
        second_core.start(os.getpid)
        assert second_core.submit(os.getpid)() != os.getpid()


def test_a_second_core_changes_no_outcome(home, tmp_path, monkeypatch):
    other = DigestHome(tmp_path / "other")
    for each, from_papers in ((home, 10**9), (other, 0)):
        monkeypatch.setattr(cores, "FROM_PAPERS", from_papers)
        each.write("liked.txt", dump(abstracts(3, 500, "robot grasping")))
        each.configure('[[readers]]\nname = "arms"\nlikes = "liked.txt"\nkeywords = "coral"\npublic = true')
        for day in range(3):
            each.add(abstracts(25, day * 25), f"2026-01-0{day + 1}", build=day == 2)
    assert (home.papers(), home.themes()) == (other.papers(), other.themes())
    picks = home.text("readers/arms")
    assert "like “" in picks and "mentions “coral”" in picks and picks == other.text("readers/arms")

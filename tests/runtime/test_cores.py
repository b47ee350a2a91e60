import signal
import subprocess
import sys

import pytest

from digest.errors import DigestError
from digest.runtime.cores import workers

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

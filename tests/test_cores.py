import subprocess
import sys

from digest.cores import in_parallel

WAITING = """
import time
from digest.cores import in_parallel
with in_parallel(lambda _: print("working", flush=True) or time.sleep(300), range(4), True) as results:
    list(results)
"""


def test_results_come_in_order():
    with in_parallel(lambda number: number * 2, range(999), worthwhile=True) as results:
        assert list(results) == list(range(0, 1998, 2))


def test_workers_end_when_their_parent_is_killed():
    parent = subprocess.Popen([sys.executable, "-c", WAITING], stdout=subprocess.PIPE, text=True)
    assert "working" in parent.stdout.readline()
    parent.kill()
    parent.communicate(timeout=60)  # returns once no process holds the pipe

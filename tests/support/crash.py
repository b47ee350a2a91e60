"""Runs the job in a forked process that gets SIGKILL at a chosen step, then runs it again.

Usage: python -m tests.support.crash HOME WORK SHARD SHARDS POINTS [COMMAND...]
A step is any call that changes a file or the index. Forking saves each run the imports.
"""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

from tests.support.home import DigestHome

STEPS = {"execute", "executemany", "commit", "write", "fsync", "replace", "rename", "link", "unlink", "mkdir", "rmdir"}


def call(home):
    """Each copy of the home mails an address of its own."""
    os.environ["DIGEST_MAIL_TO"] = f"{home.root.name}@example.org"
    result = home.call(*sys.argv[6:] or ["run"], status=None)
    assert result.exit_code == ("may have arrived" in result.stderr), result.output
    (home.root / "said").write_text(result.stderr)


def run_until(home, fatal_step):
    steps = []

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in STEPS and not isinstance(function.__self__, str | bytes):
            steps.append(function.__name__)
            if len(steps) == fatal_step:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)
    call(home)
    sys.setprofile(None)
    return steps


def in_child(action):
    if (child := os.fork()) == 0:
        action()
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def main():
    source, work = map(Path, sys.argv[1:3])
    shard, shards, points = map(int, sys.argv[3:6])

    def copy(name):
        return DigestHome(Path(shutil.copytree(source, work / name)))

    call(copy("unbroken"))
    counted = copy("counted")
    in_child(lambda: (work / "steps.json").write_text(json.dumps(run_until(counted, 0))))
    steps = json.loads((work / "steps.json").read_text())
    # Every step of a commit, and the rest at even distances.
    chosen = {n + after for n, name in enumerate(steps, 1) if name in ("fsync", "commit") for after in (-1, 0, 1, 2)}
    chosen |= set(range(1, len(steps), len(steps) // points))
    for point in sorted(point for point in chosen if 0 < point < len(steps))[shard::shards]:
        home = copy(f"point-{point}")
        assert in_child(lambda: run_until(home, point)) == -signal.SIGKILL, point  # noqa: B023
        shutil.copytree(home.public, home.root / "public-when-killed")
        assert in_child(lambda: call(home)) == 0, point  # noqa: B023


if __name__ == "__main__":
    main()

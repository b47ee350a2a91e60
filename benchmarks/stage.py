"""Runs one command, and prints its time, its peak memory and the bytes that it leaves in a home."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

HEADER = f"{'':48}{'seconds':>8}{'peak MB':>9}{'archive':>9}{'.cache':>9}{'public':>9}{'written':>9}{'files':>7}"
SITE_URL = "https://example.org/digest/"  # without one, a site has no feeds to weigh
SAMPLE_SECONDS = 0.25


def sizes(folder: Path, written_since: float = 0) -> list[int]:
    files = [path.stat() for path in folder.rglob("*") if path.is_file()]
    return [file.st_size for file in files if file.st_mtime >= written_since]


def stage(label: str, home: Path, *arguments: object, module: str = "digest", clone: Path | None = None) -> float:
    """With `clone`, the code is that of another commit."""
    command = [*arguments, "--home", home] if module == "digest" else [home, *arguments]
    os.sync()  # or the copies made for this stage would be written out during it
    environment = os.environ | {"DIGEST_SITE_URL": SITE_URL}
    start, peak = time.time(), 0
    with tempfile.TemporaryFile("w+") as log, ThreadPoolExecutor() as waiter:
        line = [sys.executable, "-m", module, *map(str, command)]
        process = psutil.Popen(line, stdout=log, stderr=subprocess.STDOUT, cwd=clone, env=environment)
        ending = waiter.submit(os.wait4, process.pid, 0)
        while not wait([ending], SAMPLE_SECONDS).done:
            peak = max(peak, _memory(process))
        seconds = time.time() - start
        _, status, usage = ending.result()
        log.seek(0)
        if status:
            sys.exit(f"{label} failed:\n{log.read()}")
    peak = max(peak, usage.ru_maxrss * 1024)
    archive, public, cache = (sizes(home / name) for name in ("archive", "public", ".cache"))
    written = sizes(home / "public", written_since=start)
    megabytes = "".join(f"{sum(found) / 1e6:9.1f}" for found in (archive, cache, public, written))
    print(f"{label:48}{seconds:8.1f}{peak / 1e6:9.0f}{megabytes}{len(public):7}", flush=True)
    return seconds


def _memory(process: psutil.Process) -> int:
    """Of the process and its workers together, with the pages that they share counted once."""
    with suppress(psutil.Error):  # one of them has just ended
        return sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True)))
    return 0

"""The `digest` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import logging
import os
import sys

from digest.cli import curating, operating, publishing, reading, subjects
from digest.cli.app import app

__all__ = ["curating", "main", "operating", "publishing", "reading", "subjects"]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    # On matrices of this size more threads gain nothing, and their number would change the last digits.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # a run makes millions of small objects and few cycles
    atexit.register(gc.freeze)  # or Python searches them all once more as it exits
    logging.basicConfig(format="%(message)s")
    logging.getLogger("digest").setLevel(logging.INFO)
    app(prog_name="digest")

"""Spreads work over the machine's cores."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 4

# Set in a worker only. It gets the work by being forked, so closures need no pickling.
_work: Callable[[int], Any]


@contextmanager
def in_parallel(
    function: Callable[[T], R], items: Sequence[T], worthwhile: bool, prepare: Callable[[], None] = lambda: None
) -> Iterator[Iterator[R]]:
    """The results in order. Workers start at once, each calling `prepare` first. Forking is safe on Linux only."""
    workers = min(MOST_WORKERS, len(os.sched_getaffinity(0))) if sys.platform == "linux" and worthwhile else 1
    if workers < 2:
        yield map(function, items)
        return
    start = (lambda number: function(items[number]), prepare)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, start)
    try:
        yield pool.map(_do, range(len(items)), chunksize=len(items) // 400 + 1)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[int], Any], prepare: Callable[[], None]) -> None:
    global _work
    _work = work
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare()


def _end_with_parent() -> None:
    """An orphan would hold the home's lock for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(number: int) -> Any:
    return _work(number)

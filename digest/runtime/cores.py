"""Spreads work over the machine's cores. Workers are forked, which is safe on Linux only; elsewhere there are none."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from digest.errors import DigestError

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 4
# For fewer papers, starting workers costs more than they save.
FROM_PAPERS = 100
MOST_CHUNKS = 200

_inherited: list[Callable[[Any], Any]] = []


def usable_cores(papers: int) -> int:
    return min(MOST_WORKERS, len(os.sched_getaffinity(0))) if sys.platform == "linux" and papers >= FROM_PAPERS else 1


@contextmanager
def spread(
    function: Callable[[T], R], cores: int, prepare: Callable[[], None] = lambda: None
) -> Iterator[Callable[[Sequence[T]], Iterator[R]]]:
    """Gives a `map` of the function. The workers inherit it by being forked, so it may be a closure over anything."""
    if cores < 2:
        yield partial(map, function)
        return

    def take_over() -> None:
        _inherited[:] = [function]
        prepare()

    with workers(cores, take_over) as pool:
        yield lambda items: pool.map(_call_inherited, items, chunksize=len(items) // MOST_CHUNKS + 1)


def _call_inherited(item: Any) -> Any:
    return _inherited[0](item)


@contextmanager
def workers(count: int, prepare: Callable[[], None] = lambda: None) -> Iterator[ProcessPoolExecutor]:
    """The standard pool, but that its workers end with their parent and leave Ctrl-C to it."""
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker, (prepare,))
    try:
        yield pool
    except BrokenExecutor:
        raise DigestError("A worker process was killed, perhaps for lack of memory. Run again to go on.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent answers for all
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare()


def _end_with_parent() -> None:
    """An orphan would hold the home's lock for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

"""Progress on a terminal, and silence elsewhere."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(items: Sequence[T], label: str) -> Iterable[T]:
    return tqdm(items, desc=label, leave=False, delay=0.5, unit="", disable=not sys.stderr.isatty())

"""The one loop that asks a service again."""

import sys
import time
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from tqdm import tqdm

from digest.errors import TryAgainError

T = TypeVar("T")

# A wait of so many seconds would look like a hang.
LONG_WAIT = 2


def with_retries(request: Callable[[], T], wait_after: Callable[[TryAgainError, int], float]) -> T:
    """`wait_after` gets each failure and its number. It gives the seconds to wait, or raises an error to give up."""
    attempts = count(1)
    while True:
        try:
            return request()
        except TryAgainError as error:
            seconds = wait_after(error, next(attempts))
            if error.wait >= LONG_WAIT:
                tqdm.write(f"Waiting {seconds:.0f} s, as the service asks.", file=sys.stderr)
            time.sleep(seconds)

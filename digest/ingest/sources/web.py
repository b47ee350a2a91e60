"""Polite HTTP: one connection, a pause between requests, and retries that heed Retry-After."""

import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from digest.errors import InputError, TryAgainError, UnreachableError

T = TypeVar("T")

TRIES = 4
LONGEST_WAIT = 300
# A service that throttles and names no time gets so many pauses, doubled each time: for arXiv 1, 2 and 4 minutes.
THROTTLED = 20


class Web:
    def __init__(self, tries: int = TRIES) -> None:
        from digest.runtime.transport import Transport  # here, so that reading the config does not load httpx

        self._transport, self.tries = Transport(), tries

    def close(self) -> None:
        self._transport.close()

    def get(
        self,
        url: str,
        read: Callable[[bytes], T],
        pause: float,
        timeout: float,
        query: Mapping[str, str | int] | None = None,
    ) -> T:
        """A reply that `read` refuses may have been cut off on the way, so it is asked for again too."""
        attempt = 0
        while True:
            attempt += 1
            try:
                body = self._transport.request(url, query, pause, timeout)
                try:
                    return read(body)
                except InputError as error:
                    raise TryAgainError(f"the reply {error}") from None
            except TryAgainError as error:
                if error.wait > LONGEST_WAIT:
                    raise UnreachableError(
                        f"{error}, and asks to wait {error.wait:.0f} s; the next run catches up"
                    ) from None
                if attempt == self.tries:
                    raise UnreachableError(f"{error} ({attempt} tries); the next run catches up") from None
                throttled = error.status in (406, 429, 503) and not error.wait
                time.sleep(max(error.wait, THROTTLED * pause * 2 ** (attempt - 1) if throttled else pause * attempt))

"""Polite HTTP: one connection, a pause between requests, and retries that heed the wait that a service names."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from digest.errors import InputError, TryAgainError, UnreachableError
from digest.runtime.retries import with_retries

T = TypeVar("T")

TRIES = 4
LONGEST_WAIT = 310  # Hugging Face's quota lasts five minutes
# A service that throttles and names no time gets so many pauses, doubled each time: for arXiv 1, 2 and 4 minutes.
THROTTLED = 20


class Web:
    def __init__(self, tries: int = TRIES, connect_timeout: float | None = None) -> None:
        from digest.runtime.transport import Transport  # here, so that reading the config does not load httpx

        self._transport, self.tries = Transport(connect_timeout=connect_timeout), tries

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

        def request() -> T:
            body = self._transport.request(url, query, pause, timeout)
            try:
                return read(body)
            except InputError as error:
                failure = TryAgainError(f"the reply {error}")
                failure.cause = error.cause
                raise failure from None

        def wait_after(error: TryAgainError, attempt: int) -> float:
            if error.wait > LONGEST_WAIT:
                problem = f"{error}, and asks to wait {error.wait:.0f} s"
                raise UnreachableError(f"{problem}; the next run catches up", error.cause) from None
            if attempt >= (TRIES if error.wait > 0 else self.tries):  # a service that names a wait is up
                raise UnreachableError(f"{error} ({attempt} tries); the next run catches up", error.cause) from None
            is_throttled = error.status in (406, 429, 503) and not error.wait
            return max(error.wait, THROTTLED * pause * 2 ** (attempt - 1) if is_throttled else pause * attempt)

        return with_retries(request, wait_after)

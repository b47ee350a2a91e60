"""One HTTP request, bounded in size and time. No message holds a URL, which may carry a token."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx

from digest import __version__
from digest.errors import InputError, NotFoundError, TryAgainError
from digest.ingest.formats import MAX_FILE_BYTES

ARXIV_PAUSE = 3.0  # its terms of use


class Transport:
    def __init__(self) -> None:
        self._client = httpx.Client(follow_redirects=True, headers={"User-Agent": f"abstract-digest/{__version__}"})
        self._last_request: dict[str, float] = {}

    def close(self) -> None:
        self._client.close()

    def request(self, url: str, query: Mapping[str, str | int] | None, pause: float, timeout: float) -> bytes:
        try:
            address = httpx.URL(url).copy_merge_params(query) if query else httpx.URL(url)
        except httpx.InvalidURL:
            raise InputError("its url is not valid; check digest.toml") from None
        service = "arxiv" if f".{address.host}".endswith(".arxiv.org") else address.host
        pause = max(pause, ARXIV_PAUSE) if service == "arxiv" else pause
        if service in self._last_request:
            time.sleep(max(0, self._last_request[service] + pause - time.monotonic()))
        try:
            with self._client.stream("GET", address, timeout=timeout) as reply:
                _check_status(reply)
                return _body(reply, deadline=time.monotonic() + 5 * timeout)
        except httpx.TimeoutException:
            raise TryAgainError(f"timed out after {timeout:g} s") from None
        except httpx.ConnectError as error:
            raise TryAgainError(f"cannot connect: {error}") from None
        except httpx.HTTPError as error:
            raise TryAgainError(f"the reply was cut off or malformed ({type(error).__name__})") from None
        finally:
            self._last_request[service] = time.monotonic()


def _check_status(reply: httpx.Response) -> None:
    answer = f"answered HTTP {reply.status_code}"
    if reply.status_code in (408, 429) or reply.is_server_error:
        raise TryAgainError(answer, _retry_after(reply.headers.get("Retry-After", "")))
    if not reply.is_success:
        raise (NotFoundError if reply.status_code == 404 else InputError)(
            f"{answer}; check its settings in digest.toml"
        )


def _retry_after(value: str) -> float:
    with suppress(ValueError):
        return int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    return 0


def _body(reply: httpx.Response, deadline: float) -> bytes:
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > MAX_FILE_BYTES:
            raise InputError(f"the reply is larger than {MAX_FILE_BYTES >> 20} MB")
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    return bytes(body)

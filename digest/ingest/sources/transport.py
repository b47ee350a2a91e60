"""One HTTP request, bounded in size and time. No message holds a URL, which may carry a token."""

import time
from collections.abc import Mapping
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime

import httpx

from digest import __version__
from digest.errors import InputError, NotFoundError, TryAgainError
from digest.ingest.formats import MAX_FILE_BYTES

ARXIV_PAUSE = 3.0  # its terms of use


class Transport:
    def __init__(self, most_bytes: int = MAX_FILE_BYTES) -> None:
        self._most_bytes = most_bytes
        self._client = httpx.Client(follow_redirects=True, headers={"User-Agent": f"abstract-digest/{__version__}"})
        self._last_request: dict[str, float] = {}

    def close(self) -> None:
        self._client.close()

    def request(self, url: str, query: Mapping[str, str | int] | None, pause: float, timeout: float) -> bytes:
        address = _address(url).copy_merge_params(query) if query else _address(url)
        service = "arxiv" if f".{address.host}".endswith(".arxiv.org") else address.host
        pause = max(pause, ARXIV_PAUSE) if service == "arxiv" else pause
        if service in self._last_request:
            time.sleep(max(0, self._last_request[service] + pause - time.monotonic()))
        try:
            return self._exchange(self._client.build_request("GET", address, timeout=timeout), timeout, 5 * timeout)
        finally:
            self._last_request[service] = time.monotonic()

    def send(self, method: str, url: str, body: object, headers: Mapping[str, str], timeout: float) -> bytes:
        """Sends JSON."""
        if not all(value.isascii() and value.isprintable() for value in headers.values()):
            raise InputError("has a key with a character that no key has; check the environment")
        request = self._client.build_request(method, _address(url), json=body, headers=headers, timeout=timeout)
        return self._exchange(request, timeout, timeout)

    def _exchange(self, request: httpx.Request, timeout: float, time_for_body: float) -> bytes:
        try:
            with closing(self._client.send(request, stream=True)) as reply:
                _check_status(reply)
                return _body(reply, self._most_bytes, deadline=time.monotonic() + time_for_body)
        except httpx.TimeoutException:
            raise TryAgainError(f"timed out after {timeout:g} s") from None
        except httpx.ConnectError as error:
            raise TryAgainError(f"cannot connect: {error}") from None
        except httpx.HTTPError as error:
            raise TryAgainError(f"the reply was cut off or malformed ({type(error).__name__})") from None


def _address(url: str) -> httpx.URL:
    try:
        return httpx.URL(url)
    except httpx.InvalidURL:
        raise InputError("its url is not valid; check digest.toml") from None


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


def _body(reply: httpx.Response, most_bytes: int, deadline: float) -> bytes:
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > most_bytes:
            raise InputError(f"the reply is larger than {most_bytes >> 20} MB")
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    return bytes(body)

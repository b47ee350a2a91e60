"""One HTTP request, bounded in size and time. No message holds a URL, which may carry a token."""

import re
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime

import httpx

from digest import __version__
from digest.errors import InputError, NoAnswerError, NotFoundError, RefusedError, TryAgainError

MOST_BYTES = 200 * 2**20
MOST_REDIRECTS = 10
EXPLANATION_BYTES = 2**16
# The seconds between requests that each service asks for, whatever the settings say.
LEAST_PAUSES = {"arxiv.org": 3, "ncbi.nlm.nih.gov": 0.34, "crossref.org": 1, "openalex.org": 0.1, "huggingface.co": 0.6}
# When each service was last asked. Sources, look-ups and checks share its pause.
_last_request: dict[str, float] = {}


class Transport:
    def __init__(self, most_bytes: int = MOST_BYTES, connect_timeout: float | None = None) -> None:
        self._most_bytes, self._connect_timeout = most_bytes, connect_timeout
        self._client = httpx.Client(headers={"User-Agent": f"abstract-digest/{__version__}", "Accept-Encoding": "gzip"})

    def close(self) -> None:
        self._client.close()

    def request(self, url: str, query: Mapping[str, str | int] | None, pause: float, timeout: float) -> bytes:
        address = _address(url).copy_merge_params(query) if query else _address(url)
        service = next(
            (name for name in LEAST_PAUSES if f".{address.host}".endswith(f".{name}")), address.netloc.decode()
        )
        if service in _last_request:
            due = _last_request[service] + max(pause, LEAST_PAUSES.get(service, 0))
            time.sleep(max(0, due - time.monotonic()))
        limits = httpx.Timeout(timeout, connect=self._connect_timeout or timeout)
        try:
            return self._exchange(self._client.build_request("GET", address, timeout=limits), timeout, 5 * timeout)
        finally:
            _last_request[service] = time.monotonic()

    def send(self, method: str, url: str, body: object, headers: Mapping[str, str], timeout: float) -> bytes:
        """Sends JSON."""
        if not all(value.isascii() and value.isprintable() for value in headers.values()):
            raise InputError("has a key with a character that no key has; check the environment")
        request = self._client.build_request(method, _address(url), json=body, headers=headers, timeout=timeout)
        return self._exchange(request, timeout, timeout)

    def _exchange(self, request: httpx.Request, timeout: float, time_for_body: float) -> bytes:
        """Redirects are followed here, since httpx would read the body of each, whatever its size."""
        try:
            for _ in range(MOST_REDIRECTS):
                with closing(self._client.send(request, stream=True)) as reply:
                    if not (reply.next_request and reply.next_request.method == request.method):
                        return self._result(reply, time.monotonic() + time_for_body)
                    request = reply.next_request
        except httpx.ConnectTimeout:
            raise TryAgainError(f"timed out after {self._connect_timeout or timeout:g} s") from None
        except httpx.TimeoutException:
            raise NoAnswerError(f"timed out after {timeout:g} s") from None
        except httpx.ConnectError as error:
            raise TryAgainError(f"cannot connect: {error}") from None
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
            raise NoAnswerError(f"the reply was cut off or malformed ({type(error).__name__})") from None
        raise InputError("redirects without end; check its url in digest.toml")

    def _result(self, reply: httpx.Response, deadline: float) -> bytes:
        status, answer = reply.status_code, f"answered HTTP {reply.status_code}"
        if reply.is_success:
            return _body(reply, self._most_bytes, deadline)
        explanation = b""
        with suppress(InputError, httpx.HTTPError, zlib.error):
            explanation = _body(reply, EXPLANATION_BYTES, deadline)
        if status in (406, 408, 429) or reply.is_server_error:  # arXiv throttles with 406 too
            raise TryAgainError(answer, _wait_asked(reply.headers), status, explanation)
        kind = NotFoundError if status == 404 else RefusedError
        raise kind(f"{answer}; check its settings in digest.toml", status, explanation)


def _address(url: str) -> httpx.URL:
    try:
        return httpx.URL(url)
    except httpx.InvalidURL:
        raise InputError("its url is not valid; check digest.toml") from None


def _wait_asked(headers: httpx.Headers) -> float:
    """In seconds, from `Retry-After` or from a quota that `RateLimit` shows as used up."""
    value = headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(value) if value[:1].isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    used_up = [quota for quota in headers.get("RateLimit", "").split(",") if re.search(r"\br=0\b", quota)]
    # The header counts whole seconds, so the window may end up to one later.
    return max((int(seconds) + 1 for quota in used_up for seconds in re.findall(r"\bt=(\d{1,9})", quota)), default=0)


def _body(reply: httpx.Response, most_bytes: int, deadline: float) -> bytes:
    body = bytearray()
    for chunk in _chunks(reply, most_bytes + 1):
        body += chunk
        if len(body) > most_bytes:
            raise InputError(f"the reply is larger than {most_bytes >> 20} MB")
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    return bytes(body)


def _chunks(reply: httpx.Response, largest: int) -> Iterator[bytes]:
    """Unpacked here, since httpx sets no limit to what one chunk may become."""
    encoding = reply.headers.get("Content-Encoding", "identity").lower()
    if "," in encoding:
        raise InputError("the reply is packed more than once")
    if encoding not in ("gzip", "x-gzip", "deflate"):
        return reply.iter_raw()
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    return (unpacker.decompress(chunk, largest) for chunk in reply.iter_raw())

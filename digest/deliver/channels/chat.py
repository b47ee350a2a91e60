"""Chats, through their webhooks and bot APIs. An address is a secret, and is in no message, log or ledger."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit
from uuid import uuid4

from digest.archive.periods import Day
from digest.config.settings import Chat, Config
from digest.deliver import chat_messages
from digest.deliver.due import Attempt, Deliver, Owed, Recipient
from digest.errors import DigestError, InputError, NoAnswerError, RefusedError, TryAgainError
from digest.model import Json
from digest.publish.issues import issue_of
from digest.publish.publication import Publication
from digest.runtime.github import quoted
from digest.runtime.retries import with_retries
from digest.runtime.transport import Transport
from digest.text.words import clean

TRIES, LONGEST_WAIT = 4, 60
GATEWAY_TIMEOUT = 504
SHORTEST_SECRET = 6
# What the address of each service holds, beside its host and path.
NEEDS = {"telegram": "chat_id", "matrix": "access_token"}


class _UnsureError(InputError):
    """The post may have arrived."""


def is_set_up(config: Config) -> bool:
    return bool(config.chats)


def recipients(config: Config) -> tuple[list[Recipient], list[str]]:
    """The ledger knows a chat by its name, so a new webhook is sent nothing again."""
    readers = {reader.name: reader for reader in config.readers}
    found = [
        Recipient(f"chat:{chat.label}", f"chat {chat.label}", chat.rhythm == "weekly", readers.get(chat.reader))
        for chat in config.chats
        if not chat.reader or chat.reader in readers
    ]
    lost = [chat for chat in config.chats if chat.reader and chat.reader not in readers]
    return found, [f'Chat {chat.label}: there is no reader "{chat.reader}"; check digest.toml.' for chat in lost]


@contextmanager
def connected(publication: Publication, now: datetime) -> Iterator[Deliver]:
    chats = {f"chat:{chat.label}": chat for chat in publication.home.config.chats}

    def deliver(owed: Owed) -> Attempt:
        chat = chats[owed.recipient.address]
        try:
            _post(chat, chat_messages.message(chat.type, publication, owed.issue), owed.message_key)
        except _UnsureError as error:
            return Attempt("unsure", str(error))
        except DigestError as error:
            return Attempt("deferred", f"{error} The next run tries again.")
        return Attempt("sent")

    yield deliver


def send_test(publication: Publication, chat: Chat) -> None:
    if publication.days:
        body = chat_messages.message(chat.type, publication, issue_of(publication, Day(publication.days[-1])))
    else:
        body = chat_messages.note(chat.type, f"A test from {publication.site.title}. There is no edition yet.")
    _post(chat, body, uuid4().hex)


def address_of(chat: Chat) -> str:
    variable = f"DIGEST_CHAT_{chat.label.upper().replace('-', '_')}"
    listed = dict(re.findall(r"([\w-]+)\s*=\s*([^\s,]+)", os.environ.get("DIGEST_CHATS", "")))
    address = os.environ.get(variable, "").strip() or {k.lower(): v for k, v in listed.items()}.get(chat.label, "")
    if not re.fullmatch(r"https?://[^\s\[\]]+", address):
        raise InputError(f"Chat {chat.label}: put its URL in {variable}, or as {chat.label}=URL in DIGEST_CHATS.")
    address = address.replace("#", "%23") if chat.type == "matrix" else address  # a room's alias is no fragment
    needed = NEEDS.get(chat.type)
    if needed and needed not in dict(parse_qsl(urlsplit(address).query)):
        raise InputError(f"Chat {chat.label}: its URL lacks ?{needed}=…; the manual shows its form.")
    return address


def _post(chat: Chat, body: Json, key: str) -> None:
    url = urlsplit(address_of(chat))
    method, query, headers = "POST", dict(parse_qsl(url.query)), {}
    if chat.type == "discord":  # only then does its answer confirm the message
        url = url._replace(query=urlencode(query | {"wait": "true"}))
    elif chat.type == "telegram":
        body, url = body | query, url._replace(query="")
    elif chat.type == "matrix":  # it drops a second message with the same key
        method, headers = "PUT", {"Authorization": f"Bearer {query['access_token']}"}
        url = url._replace(path=f"{url.path.rstrip('/')}/{key.replace('/', '-')}", query="")

    def wait_after(error: TryAgainError, attempt: int) -> float:
        if (isinstance(error, NoAnswerError) or error.status == GATEWAY_TIMEOUT) and chat.type != "matrix":
            raise _UnsureError(f"Chat {chat.label}: {error}.") from None
        if error.status != 429 or attempt == TRIES or _wait(error) > LONGEST_WAIT:
            raise InputError(f"Chat {chat.label}: {error}.") from None
        return _wait(error)

    with closing(Transport(2**20)) as transport:

        def send(method: str, address: str, body: Json | None) -> bytes:
            return with_retries(partial(transport.send, method, address, body, headers, chat.timeout), wait_after)

        try:
            address = _with_room_id(url.geturl(), send) if chat.type == "matrix" else url.geturl()
            send(method, address, body)
        except RefusedError as error:
            reason = _reason(error.body, address_of(chat))
            raise InputError(f"Chat {chat.label}: answered HTTP {error.status}{reason}; check its URL.") from None


def _with_room_id(address: str, send: Callable[[str, str, None], bytes]) -> str:
    """Matrix takes a message only for a room's id, so an alias is looked up first."""
    room = re.fullmatch(r"(?P<api>.*)/rooms/(?P<alias>%23[^/]+)(?P<rest>/.*)", address)
    if not room:
        return address
    answer = send("GET", f"{room['api']}/directory/room/{room['alias']}", None)
    found = re.search(rb'"room_id": ?"([^"]+)"', answer)
    if not found:
        raise RefusedError("no room has this alias", 404, b"")
    return f"{room['api']}/rooms/{quote(found[1], safe='')}{room['rest']}"


def _reason(body: bytes, address: str) -> str:
    """What the service says, less any word that has a part of the address."""
    text = body.decode(errors="replace")
    said = re.search(r'"(?:description|message|error)": ?"([^"]+)"|^([\w .:-]+)$', text)
    secrets = [part for part in re.split(r"[/?=&:]|\bbot", unquote(address)) if len(part) >= SHORTEST_SECRET]
    words = clean(said[1] or said[2])[:200].split() if said else []
    shown = ["…" if any(secret in unquote(word) for secret in secrets) else word for word in words]
    return quoted(" ".join(shown))


def _wait(error: TryAgainError) -> float:
    """Discord, Telegram and Matrix say it in the body."""
    said = re.search(rb'"retry_after(_ms)?": ?(\d+(?:\.\d+)?)', error.body)
    return max(error.wait, float(said[2]) / (1000 if said[1] else 1) if said else 1 if not error.wait else 0)

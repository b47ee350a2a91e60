"""Takes the text out of a saved email."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import EmailMessage
from itertools import filterfalse

from digest.errors import InputError
from digest.ingest.formats import scholar_alert
from digest.text.words import sentences


def recognises(head: str) -> bool:
    header = head.split("\n\n", 1)[0]
    names = {name.lower() for name in re.findall(r"^([\w-]+):", header, re.M)}
    return "from" in names and bool(names & {"subject", "mime-version", "received"}) and "title" not in names


def body(text: str) -> str:
    """Its plain text; of a Google Scholar alert, the HTML."""
    message = email.message_from_string(text, policy=email.policy.default)
    alerts = [page for page in _parts(message, "text/html") if scholar_alert.recognises(page)]
    if alerts:
        return "".join(alerts)
    if content := next(_parts(message, "text/plain"), None):
        return _without_footer(content, re.findall(r"[\w.+-]+@[\w.-]+\w", " ".join(message.get_all("To", ()))))
    raise InputError("is an email with no readable plain text; save it as text")


def _without_footer(text: str, recipients: list[str]) -> str:
    """Without the signature, and without any sentence that names a recipient. Links are dealt with one by one."""
    text = text.split("\n-- \n")[0]
    for address in map(re.escape, recipients):
        naming = re.compile(rf"(?i)(?<![\w=/]){address}")
        lines = text.split("\n")
        text = "\n".join(
            " ".join(filterfalse(naming.search, sentences(line))) if naming.search(line) else line for line in lines
        )
    return text


def _parts(message: EmailMessage, kind: str) -> Iterator[str]:
    for part in (part for part in message.walk() if part.get_content_type() == kind):
        encoded = part.get("Content-Transfer-Encoding", "").lower() in ("base64", "quoted-printable")
        with suppress(LookupError):  # an unknown charset
            yield str(part.get_content() if encoded else part.get_payload()).replace("\r\n", "\n")

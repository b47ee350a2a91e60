"""Takes the text out of a saved email."""

import email
import email.policy
import re

from digest.errors import InputError


def recognises(head: str) -> bool:
    header = head.split("\n\n", 1)[0]
    names = {name.lower() for name in re.findall(r"^([\w-]+):", header, re.M)}
    return "from" in names and bool(names & {"subject", "mime-version", "received"}) and "title" not in names


def body(text: str) -> str:
    for part in email.message_from_string(text, policy=email.policy.default).walk():
        if part.get_content_type() == "text/plain":
            encoded = part.get("Content-Transfer-Encoding", "").lower() in ("base64", "quoted-printable")
            try:
                content = str(part.get_content() if encoded else part.get_payload())
            except LookupError:
                break
            return content.replace("\r\n", "\n")
    raise InputError("is an email with no readable plain text; save it as text")

"""The email addresses of recipients and of the sender, from the config and the environment."""

import os
import re
from dataclasses import replace
from email.utils import getaddresses

from digest.config.settings import Config
from digest.deliver.due import Recipient
from digest.errors import UsageError

ADDRESS = re.compile(r"[^\s@<>,;\"]+@[\w-]+(?:\.[\w-]+)*")


def recipients(config: Config) -> tuple[list[Recipient], list[str]]:
    """One for each address and rhythm, where a reader's own replaces the common one; and the malformed ones."""
    given = []
    lists = (
        ("[mail] to", config.mail.to, False),
        ("DIGEST_MAIL_TO", [os.environ.get("DIGEST_MAIL_TO", "")], False),
        ("[mail] weekly_to", config.mail.weekly_to, True),
        ("DIGEST_MAIL_WEEKLY_TO", [os.environ.get("DIGEST_MAIL_WEEKLY_TO", "")], True),
    )
    for setting, listed, weekly in lists:
        for number, text in enumerate(_split(*listed), 1):
            given.append(Recipient(text, f"address {number} in {setting}", weekly=weekly))
    pairs = (entry.partition("=") for entry in _split(os.environ.get("DIGEST_READER_EMAILS", "")))
    from_environment = {name.strip().lower(): address for name, _, address in pairs}
    for reader in config.readers:
        if text := from_environment.get(reader.name) or reader.email:
            given.append(Recipient(text, f"reader {reader.name}", reader.rhythm == "weekly", reader))
    found, problems = {}, []
    for recipient in given:
        try:
            address = checked_address(recipient.address, recipient.label)
            found[address.lower(), recipient.weekly] = replace(recipient, address=address)
        except UsageError as error:
            problems.append(f"Mail: {error}")
    return list(found.values()), problems


def sender(config: Config) -> str:
    text = os.environ.get("DIGEST_MAIL_SENDER") or config.mail.sender
    if not text:
        raise UsageError("Mail needs a sender: set [mail] sender in digest.toml, or DIGEST_MAIL_SENDER.")
    return checked_address(text, "the sender")


def checked_address(text: str, label: str) -> str:
    addresses = getaddresses([text.strip()])
    if len(addresses) != 1 or text.count("@") != 1 or not ADDRESS.fullmatch(addresses[0][1]):
        raise UsageError(
            f"What is given for {label} is not one email address; write it as name@host, with commas between several."
        )
    return addresses[0][1]


def _split(*texts: str) -> list[str]:
    entries = (entry for text in texts for entry in re.findall(r'(?:"[^"]*"|[^,;\n])+', text))
    return [part for entry in entries for part in (entry.split() if entry.count("@") > 1 else [entry]) if part.strip()]

"""Sends each recipient what they are owed, and records each message as soon as the server has taken it."""

import smtplib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import make_msgid

from digest.archive.events import DeliveryOutcome, DeliveryTried
from digest.archive.store import Archive
from digest.config.home import Home
from digest.deliver.mail import smtp
from digest.deliver.mail.due import as_owed, due_editions, due_weeks
from digest.deliver.mail.recipients import Recipient, checked_address, recipients, sender
from digest.errors import DigestError, UsageError
from digest.publish.email import compose, message_id
from digest.publish.publication import Publication
from digest.publish.views import Issue

FOOTER = "To stop these emails, reply with “unsubscribe”."


@dataclass(frozen=True)
class Owed:
    recipient: Recipient
    ledger_key: str
    issue: Issue


@dataclass
class Delivered:
    sent: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def send_due(home: Home, archive: Archive, now: datetime) -> Delivered:
    publication, operator = Publication(home, archive), _operator(home)
    waiting = list(_owed(publication))
    if archive.dry_run or not waiting:
        return Delivered([f"{owed.issue.key} to {owed.recipient.label}" for owed in waiting])
    delivered = Delivered()

    def record(outcome: DeliveryOutcome, *messages: Owed) -> None:
        events = [DeliveryTried(m.ledger_key, m.issue.key, outcome) for m in messages]
        archive.commit("mail", events, now)

    try:
        while waiting:
            with smtp.connect(home.config.mail) as server:
                while waiting and server.sock:  # after a server hangs up on one message, connect again for the next
                    owed = waiting[0]
                    outcome, problem = _deliver(
                        server, _message(publication, owed, operator, now), operator, owed.recipient
                    )
                    record(outcome, waiting.pop(0))
                    what = f"{owed.issue.key} to {owed.recipient.label}"
                    if problem:
                        delivered.failures.append(f"Mail of {what}: {problem}.")
                        waiting = [other for other in waiting if other.recipient != owed.recipient]
                    else:
                        delivered.sent.append(what)
    except DigestError as error:
        record("deferred", *waiting)
        delivered.failures.append(str(error))
    return delivered


def send_test(home: Home, archive: Archive, address: str, now: datetime) -> None:
    """The latest edition, or a short note while there is none. The ledger is not touched."""
    publication, operator = Publication(home, archive), _operator(home)
    recipient = Recipient(checked_address(address, "--test"), "the test recipient")
    if publication.days:
        message = compose(publication, publication.issue(publication.days[-1]))
        message.replace_header("Subject", f"[Test] {message['Subject']}")
    else:
        message = EmailMessage()
        message["Subject"] = f"[Test] {publication.site.title}"
        message.set_content(publication.templates.render("email/test.txt"))
    _address(message, publication, operator, recipient, now, make_msgid(domain=operator.rpartition("@")[2]))
    with smtp.connect(home.config.mail) as server:
        if problem := _deliver(server, message, operator, recipient)[1]:
            raise DigestError(f"The test message: {problem}.")


def _operator(home: Home) -> str:
    if not home.config.mail.host:
        raise UsageError("Mail is not set up: give [mail] host and sender in digest.toml.")
    return sender(home.config)


def _owed(publication: Publication) -> Iterator[Owed]:
    for recipient in recipients(publication.home.config):
        key = recipient.ledger_key(publication.digest_id.bytes)
        ledger = publication.archive.deliveries(key)
        due = (due_weeks if recipient.weekly else due_editions)(publication, ledger)
        for issue in (as_owed(publication, publication.issue(key), ledger, due) for key in due):
            yield Owed(recipient, key, publication.reader_issue(recipient.reader, issue) if recipient.reader else issue)


def _message(publication: Publication, owed: Owed, operator: str, now: datetime) -> EmailMessage:
    message = compose(publication, owed.issue, FOOTER)
    # The same id on a second try, so that a mailbox can drop the copy that a crash may cause.
    identifier = message_id(publication, f"{owed.issue.key}/{owed.ledger_key}", operator.rpartition("@")[2])
    _address(message, publication, operator, owed.recipient, now, identifier)
    return message


def _address(
    message: EmailMessage, publication: Publication, operator: str, recipient: Recipient, now: datetime, identifier: str
) -> None:
    headers = {
        "From": Address(publication.site.title, *operator.rsplit("@", 1)),
        "To": recipient.address,
        "Date": now,
        "Message-ID": identifier,
        "List-Unsubscribe": f"<mailto:{operator}?subject=unsubscribe>",
        "Auto-Submitted": "auto-generated",
    }
    for name, value in headers.items():
        del message[name]
        message[name] = value
    # Folded at 78 columns, a long address or id would be encoded, and so break.
    message.policy = message.policy.clone(max_line_length=900)


def _deliver(
    server: smtplib.SMTP, message: EmailMessage, operator: str, recipient: Recipient
) -> tuple[DeliveryOutcome, str]:
    """The outcome for the ledger, and what went wrong."""
    try:
        server.send_message(message, operator, [recipient.address])
    except smtplib.SMTPSenderRefused as error:
        answer = smtp.reply(error.smtp_code, error.smtp_error)
        raise DigestError(
            f"The mail server refused the sender ({answer}). Check [mail] sender, username and security."
        ) from None
    except smtplib.SMTPRecipientsRefused as error:
        code, text = next(iter(error.recipients.values()))
    except smtplib.SMTPResponseException as error:
        return (
            "deferred" if error.smtp_code < 500 else "refused",
            f"the server answered {smtp.reply(error.smtp_code, error.smtp_error)}",
        )
    except smtplib.SMTPNotSupportedError:
        return "refused", "the server takes no address with letters outside ASCII"
    except OSError:
        server.close()
        return "deferred", "the connection was lost; the next run tries again"
    else:
        return "sent", ""
    if code < 500:
        return "deferred", f"the server answered {smtp.reply(code, text)}; the next run tries again"
    return "refused", f"the server refused the address ({smtp.reply(code, text)}); correct or remove it"

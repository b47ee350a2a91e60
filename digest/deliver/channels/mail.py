"""Email, over SMTP."""

import smtplib
from collections.abc import Iterator, Sequence
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import make_msgid

from digest.archive.events import DeliveryOutcome
from digest.config.settings import Config
from digest.deliver import addresses, smtp
from digest.deliver.addresses import checked_address, sender
from digest.deliver.due import Attempt, Owed, Recipient
from digest.errors import DigestError
from digest.period import Day
from digest.publish.email import compose, message_id
from digest.publish.issues import issue_of
from digest.publish.publication import Publication

FOOTER = "To stop these emails, reply with “unsubscribe”."


def is_set_up(config: Config) -> bool:
    return bool(config.mail.host)


def recipients(config: Config) -> list[Recipient]:
    sender(config)  # a missing one is a wrong setting, also on a day when nothing is due
    return addresses.recipients(config)


def send(publication: Publication, waiting: Sequence[Owed], now: datetime) -> Iterator[Attempt]:
    operator = sender(publication.home.config)
    while waiting:
        with smtp.connect(publication.home.config.mail) as server:
            while waiting and server.sock:  # after a server hangs up on one message, connect again for the next
                owed, *waiting = waiting
                message = _message(publication, owed, operator, now)
                outcome, problem = _deliver(server, message, operator, owed.recipient)
                yield Attempt(owed, outcome, problem and f"Mail of {owed.label}: {problem}.")
                if problem:
                    waiting = [other for other in waiting if other.recipient != owed.recipient]


def send_test(publication: Publication, address: str, now: datetime) -> None:
    """The latest edition, or a short note while there is none."""
    operator = sender(publication.home.config)
    recipient = Recipient(checked_address(address, "--test"), "the test recipient")
    if publication.days:
        message = compose(publication, issue_of(publication, Day(publication.days[-1])))
        message.replace_header("Subject", f"[Test] {message['Subject']}")
    else:
        message = EmailMessage()
        message["Subject"] = f"[Test] {publication.site.title}"
        message.set_content(publication.templates.render("email/test.txt"))
    _address(message, publication, operator, recipient, now, make_msgid(domain=operator.rpartition("@")[2]))
    with smtp.connect(publication.home.config.mail) as server:
        if problem := _deliver(server, message, operator, recipient)[1]:
            raise DigestError(f"The test message: {problem}.")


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

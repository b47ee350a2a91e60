"""Email, over SMTP."""

import re
import smtplib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import make_msgid

from digest.archive.periods import Day
from digest.config.settings import Config
from digest.deliver import addresses, smtp
from digest.deliver.addresses import checked_address, sender
from digest.deliver.due import Attempt, Deliver, Owed, Recipient
from digest.errors import DigestError
from digest.publish.email import compose, message_id
from digest.publish.headers import POLICY, header_text
from digest.publish.issues import issue_of
from digest.publish.publication import Publication

_STATUS = re.compile(r"\b5\.\d{1,3}\.\d{1,3}\b")
# Of RFC 3463: the mailbox or its host does not exist, has moved or is switched off.
_BAD_ADDRESS = ("5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.2.1")
_NO_SUCH = re.compile(
    r"unknown|no such|not exist|not found|invalid (?:recipient|address|mailbox)|mailbox unavail", re.I
)
FOOTER = "To stop these emails, reply with “unsubscribe”."


def is_set_up(config: Config) -> bool:
    return bool(config.mail.host)


def recipients(config: Config) -> tuple[list[Recipient], list[str]]:
    if not config.chats:  # a missing one is a wrong setting, also on a day when nothing is due; but it stops no chat
        sender(config)
    return addresses.recipients(config)


@contextmanager
def connected(publication: Publication, now: datetime) -> Iterator[Deliver]:
    operator, settings = sender(publication.home.config), publication.home.config.mail
    with ExitStack() as connections:
        server = connections.enter_context(smtp.connect(settings))

        def deliver(owed: Owed) -> Attempt:
            nonlocal server
            if not server.sock:  # it hung up on the message before
                server = connections.enter_context(smtp.connect(settings))
            outcome, problem = _deliver(server, _message(publication, owed, operator, now), operator, owed.recipient)
            return Attempt(outcome, problem and f"Mail of {owed.label}: {problem}.")

        yield deliver


def send_test(publication: Publication, address: str, now: datetime) -> None:
    """The latest edition, or a short note while there is none."""
    operator = sender(publication.home.config)
    recipient = Recipient(checked_address(address, "--test"), "the test recipient")
    if publication.days:
        message = compose(publication, issue_of(publication, Day(publication.days[-1])))
        message.replace_header("Subject", f"[Test] {message['Subject']}")
    else:
        message = EmailMessage(POLICY)
        message["Subject"] = header_text(f"[Test] {publication.site.title}")
        message.set_content(publication.templates.render("email/test.txt"))
    _address(message, publication, operator, recipient, now, make_msgid(domain=operator.rpartition("@")[2]))
    with smtp.connect(publication.home.config.mail) as server:
        if problem := _deliver(server, message, operator, recipient)[1]:
            raise DigestError(f"The test message: {problem}.")


def _message(publication: Publication, owed: Owed, operator: str, now: datetime) -> EmailMessage:
    footer = "" if _list_to_leave(publication, owed.recipient) else FOOTER
    message = compose(publication, owed.issue, footer)
    identifier = message_id(publication, owed.message_key, operator.rpartition("@")[2])
    _address(message, publication, operator, owed.recipient, now, identifier)
    return message


def _address(
    message: EmailMessage, publication: Publication, operator: str, recipient: Recipient, now: datetime, identifier: str
) -> None:
    headers = {
        "From": Address(header_text(publication.site.title), *operator.rsplit("@", 1)),
        "To": recipient.address,
        "Date": now,
        "Message-ID": identifier,
        "X-Auto-Response-Suppress": "OOF, AutoReply",  # not Auto-Submitted, for which Sympa drops a message
        **_list_headers(publication, operator, recipient),
    }
    for name, value in headers.items():
        del message[name]
        message[name] = value


def _list_to_leave(publication: Publication, recipient: Recipient) -> str:
    """A reader's own mail does not come through the list server, so leaving the list would not stop it."""
    return "" if recipient.reader else publication.home.config.mail.unsubscribe_url


def _list_headers(publication: Publication, operator: str, recipient: Recipient) -> dict[str, str]:
    settings = publication.home.config.mail
    leave = _list_to_leave(publication, recipient) or f"mailto:{operator}?subject=unsubscribe"
    headers = {"List-Unsubscribe": f"<{leave}>"}
    if settings.subscribe_url:
        headers["List-Subscribe"] = f"<{settings.subscribe_url}>"
    if settings.subscribe_url or settings.unsubscribe_url:
        headers["List-Id"] = f"<digest-{publication.digest_id.hex[:12]}.{operator.rpartition('@')[2]}>"
    return headers


def _is_about_the_address(reply: str) -> bool:
    """Any other refusal may be about the sender, as a quota or a policy is, so the edition stays owed."""
    if status := _STATUS.search(reply):
        return status[0] in _BAD_ADDRESS
    return bool(_NO_SUCH.search(reply)) and not re.search("sender|relay", reply, re.I)


def _deliver(server: smtp.Server, message: EmailMessage, operator: str, recipient: Recipient) -> Attempt:
    server.has_message = False
    text: bytes | str
    try:
        server.send_message(message, operator, [recipient.address])
    except smtplib.SMTPSenderRefused as error:
        answer = smtp.reply(error.smtp_code, error.smtp_error)
        raise DigestError(
            f"Mail: the server refused the sender ({answer}). Check [mail] sender, username and security."
        ) from None
    except smtplib.SMTPRecipientsRefused as error:
        code, text = next(iter(error.recipients.values()))
    except smtplib.SMTPResponseException as error:
        code, text = error.smtp_code, error.smtp_error
    except smtplib.SMTPNotSupportedError:
        return Attempt("refused", "the server takes no address with letters outside ASCII")
    except OSError:
        server.close()
        if server.has_message:
            return Attempt("unsure", "the connection was lost before the server answered")
        return Attempt("deferred", "the connection was lost; the next run tries again")
    else:
        return Attempt("sent")
    if code < 500 or not _is_about_the_address(str(text)):
        return Attempt("deferred", f"the server answered {smtp.reply(code, text)}; the next run tries again")
    return Attempt("refused", f"the server refused the address ({smtp.reply(code, text)}); correct or remove it")

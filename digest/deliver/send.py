"""Sends each recipient what they are owed. Each message is recorded before it goes, so that none can go twice."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import datetime

from digest.archive.periods import Period, Week
from digest.archive.store import Archive
from digest.config.home import Home
from digest.config.settings import Config
from digest.deliver import ledger_key
from digest.deliver.channels import CHANNELS, Channel, chat, mail
from digest.deliver.due import Attempt, Deliver, Owed, Recipient, as_message, owed_to
from digest.deliver.ledger import Ledger
from digest.errors import DigestError, UsageError
from digest.model import Delivered
from digest.publish.issues import issue_of
from digest.publish.publication import Publication

_NOT_SET_UP = "Mail is not set up: give [mail] host and sender in digest.toml, or add one of [[chats]]."


def channels_of(config: Config) -> list[Channel]:
    return [channel for channel in CHANNELS if channel.is_set_up(config)]


def announce(home: Home, archive: Archive, now: datetime) -> None:
    ledger = Ledger(publication := Publication(home, archive), now)
    ledger.take_back_announcement()
    recipients = [recipient for channel in channels_of(home.config) for recipient in channel.recipients(home.config)[0]]
    ledger.enrol([recipient.address for recipient in recipients])
    due = (owed for recipient in recipients for owed in owed_to(recipient, publication, ledger, home.today(now)))
    ledger.announce(_entries(owed for owed in due if owed.is_wanted))


def send_due(home: Home, archive: Archive, now: datetime) -> Delivered:
    ledger = Ledger(publication := Publication(home, archive), now)
    ledger.take_back_announcement()
    return _send_all(publication, ledger, lambda each: owed_to(each, publication, ledger, home.today(now)), now)


def send_again(home: Home, archive: Archive, period: Period, to: str | None, now: datetime) -> Delivered:
    """One edition or week, whatever the ledger says: to all who get those, or to one address, reader or chat."""
    if not any(period.first <= day <= period.last for day in archive.counts()):
        raise UsageError(f"There is no edition of {period.key}. The site's archive lists them.")
    ledger = Ledger(publication := Publication(home, archive), now)
    ledger.take_back_announcement()

    def owed(recipient: Recipient) -> Iterator[Owed]:
        names = (recipient.address.lower(), recipient.label.lower(), recipient.label.split()[-1])
        if to.lower() in names if to else recipient.weekly == isinstance(period, Week):
            yield as_message(recipient, publication, ledger, issue_of(publication, period), f"{now:-%Y%m%d%H%M%S}")

    delivered = _send_all(publication, ledger, owed, now)
    if to and not (delivered.sent or delivered.failures):
        raise UsageError("--to names no recipient. Give an address that gets mail, or the name of a reader or chat.")
    return delivered


def _send_all(
    publication: Publication, ledger: Ledger, owed: Callable[[Recipient], Iterable[Owed]], now: datetime
) -> Delivered:
    config, delivered = publication.home.config, Delivered()
    if not channels_of(config):
        raise UsageError(_NOT_SET_UP)
    for channel in channels_of(config):
        recipients, problems = channel.recipients(config)
        ledger.enrol([recipient.address for recipient in recipients])
        delivered.failures.extend(problems)
        due = [message for recipient in recipients for message in owed(recipient)]
        waiting = [message for message in due if message.is_wanted]
        if publication.archive.dry_run:
            delivered.sent.extend(message.label for message in waiting)
            continue
        failures = len(delivered.failures)
        if waiting:
            _send(channel.connected(publication, now), ledger, waiting, delivered)
        if len(delivered.failures) == failures:  # or an earlier edition that is still owed would count as dealt with
            ledger.record("skipped", _entries(message for message in due if not message.is_wanted))
        delivered.failures.extend(_cut_off(recipients, ledger))
    if issues := ledger.take_maybe_owed():
        delivered.failures.append(_key_is_lost(issues))
    return delivered


def _send(
    connection: AbstractContextManager[Deliver], ledger: Ledger, waiting: list[Owed], delivered: Delivered
) -> None:
    untried, failed = list(waiting), set()
    try:
        with connection as deliver:
            for owed in (owed for owed in waiting if owed.recipient not in failed):
                ledger.record("sending", _entries([owed]))
                outcome, failure = _attempt(deliver, owed)
                ledger.record(outcome, [(owed.ledger_key, owed.issue.key)] if outcome == "sent" else _entries([owed]))
                untried.remove(owed)
                if outcome == "sent":
                    delivered.sent.append(owed.label)
                    continue
                failed.add(owed.recipient)
                remedy = f" {_may_have_arrived(owed.issue.key, owed.recipient)}" if outcome == "unsure" else ""
                delivered.failures.append(failure + remedy)
    except DigestError as error:
        ledger.record("deferred", _entries(untried))
        delivered.failures.append(str(error))


def _attempt(deliver: Deliver, owed: Owed) -> Attempt:
    """No fault with one message may keep back the others. Its text is not shown, since it may hold an address."""
    try:
        return deliver(owed)
    except DigestError:
        raise
    except Exception as error:
        return Attempt("unsure", f"Sending {owed.label} stopped on a fault ({type(error).__name__}).")


def _key_is_lost(issues: Sequence[str]) -> str:
    return (
        f"The mail ledger's key ({ledger_key.VARIABLE}, or else {ledger_key.FILE}) is lost or has changed. Nothing was "
        f"repeated, but some recipients may still be owed {', '.join(issues)}. Send each with "
        f"`digest send --again {issues[0]} --to ADDRESS`, or to all without --to."
    )


def _entries(messages: Iterable[Owed]) -> list[tuple[str, str]]:
    """A second sending is left out, since its failure must not make an edition owed again."""
    return [(owed.ledger_key, owed.issue.key) for owed in messages if not owed.again]


def _cut_off(recipients: Sequence[Recipient], ledger: Ledger) -> Iterator[str]:
    """Reports, once, each message that an earlier run set out to send, and said no more of."""
    for recipient in recipients:
        issues = [period.key for period, entry in ledger.of(recipient.address).items() if entry.outcome == "sending"]
        ledger.record("unsure", [(ledger.key(recipient.address), issue) for issue in issues])
        for issue in issues:
            yield f"A run was cut off while sending {issue} to {recipient.label}. {_may_have_arrived(issue, recipient)}"


def _may_have_arrived(issue: str, recipient: Recipient) -> str:
    name = shlex.quote(recipient.label.removeprefix("chat ").removeprefix("reader "))
    return f"It may have arrived, so it is not repeated. If it did not, use `digest send --again {issue} --to {name}`."


def send_test(home: Home, archive: Archive, address: str, now: datetime) -> Delivered:
    """To an email address, or to the chat of this name. The ledger is not touched."""
    named = next((each for each in home.config.chats if each.label == address.lower()), None)
    if not named and not mail.is_set_up(home.config):
        raise UsageError("--test names no chat of digest.toml." if home.config.chats else _NOT_SET_UP)
    if named and not archive.dry_run:
        chat.send_test(Publication(home, archive), named)
    elif not archive.dry_run:
        mail.send_test(Publication(home, archive), address, now)
    return Delivered(["a test message"])

"""Sends each recipient what they are owed, and records each message as soon as it has been taken."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from digest.archive.events import DeliveryOutcome, DeliveryTried
from digest.archive.periods import Period, Week
from digest.archive.store import Archive
from digest.config.home import Home
from digest.config.settings import Config
from digest.deliver.channels import CHANNELS, Channel, chat, mail
from digest.deliver.due import Owed, Recipient, once_more, owed_to
from digest.errors import DigestError, UsageError
from digest.model import Delivered
from digest.publish.publication import Publication

_NOT_SET_UP = "Mail is not set up: give [mail] host and sender in digest.toml, or add one of [[chats]]."


def channels_of(config: Config) -> list[Channel]:
    return [channel for channel in CHANNELS if channel.is_set_up(config)]


def send_due(home: Home, archive: Archive, now: datetime) -> Delivered:
    return _send_all(Publication(home, archive), partial(owed_to, today=home.today(now)), now)


def send_again(home: Home, archive: Archive, period: Period, to: str | None, now: datetime) -> Delivered:
    """One edition or week, whatever the ledger says: to all who get those, or to one address, reader or chat."""
    if not any(period.first <= day <= period.last for day in archive.counts()):
        raise UsageError(f"There is no edition of {period.key}. The site's archive lists them.")

    def owed(recipient: Recipient, publication: Publication) -> list[Owed]:
        names = (recipient.address.lower(), recipient.label.split()[-1])
        is_meant = to.lower() in names if to else recipient.weekly == isinstance(period, Week)
        return [once_more(recipient, publication, period, now)] if is_meant else []

    delivered = _send_all(Publication(home, archive), owed, now)
    if to and not (delivered.sent or delivered.failures):
        raise UsageError("--to names no recipient. Give an address that gets mail, or the name of a reader or chat.")
    return delivered


def _send_all(
    publication: Publication, owed: Callable[[Recipient, Publication], Iterable[Owed]], now: datetime
) -> Delivered:
    config, delivered = publication.home.config, Delivered()
    if not channels_of(config):
        raise UsageError(_NOT_SET_UP)
    for channel in channels_of(config):
        recipients, problems = channel.recipients(config)
        delivered.failures.extend(problems)
        due = [message for recipient in recipients for message in owed(recipient, publication)]
        waiting = [message for message in due if message.is_wanted]
        if publication.archive.dry_run:
            delivered.sent.extend(message.label for message in waiting)
        elif due:
            failures = len(delivered.failures)
            _send(channel, publication, waiting, delivered, now)
            if len(delivered.failures) == failures:  # or an earlier edition that is still owed would count as settled
                _record(publication, "skipped", [message for message in due if not message.is_wanted], now)
    return delivered


def _send(channel: Channel, publication: Publication, waiting: list[Owed], delivered: Delivered, now: datetime) -> None:
    try:
        for owed, outcome, failure in channel.send(publication, tuple(waiting), now):
            _record(publication, outcome, [owed], now)
            waiting.remove(owed)
            (delivered.failures if failure else delivered.sent).append(failure or owed.label)
    except DigestError as error:
        _record(publication, "deferred", waiting, now)
        delivered.failures.append(str(error))


def _record(publication: Publication, outcome: DeliveryOutcome, messages: list[Owed], now: datetime) -> None:
    """A failed second sending must not make an edition owed again."""
    tried = [DeliveryTried(m.ledger_key, m.issue.key, outcome) for m in messages if outcome == "sent" or not m.again]
    if tried:
        publication.archive.commit("mail", tried, now)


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

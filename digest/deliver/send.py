"""Sends each recipient what they are owed, and records each message as soon as it has been taken."""

from datetime import datetime

from digest.archive.events import DeliveryOutcome, DeliveryTried
from digest.archive.store import Archive
from digest.config.home import Home
from digest.config.settings import Config
from digest.deliver.channels import CHANNELS, Channel, mail
from digest.deliver.due import Owed, owed_to
from digest.errors import DigestError, UsageError
from digest.publish.publication import Publication
from digest.results import Delivered

_NOT_SET_UP = "Mail is not set up: give [mail] host and sender in digest.toml."


def channels_of(config: Config) -> list[Channel]:
    return [channel for channel in CHANNELS if channel.is_set_up(config)]


def send_due(home: Home, archive: Archive, now: datetime) -> Delivered:
    if not channels_of(home.config):
        raise UsageError(_NOT_SET_UP)
    publication, delivered = Publication(home, archive), Delivered()
    for channel in channels_of(home.config):
        waiting = [owed for recipient in channel.recipients(home.config) for owed in owed_to(recipient, publication)]
        if archive.dry_run:
            delivered.sent.extend(owed.label for owed in waiting)
        elif waiting:
            _send(channel, publication, waiting, delivered, now)
    return delivered


def _send(channel: Channel, publication: Publication, waiting: list[Owed], delivered: Delivered, now: datetime) -> None:
    def record(outcome: DeliveryOutcome, *messages: Owed) -> None:
        publication.archive.commit("mail", [DeliveryTried(m.ledger_key, m.issue.key, outcome) for m in messages], now)

    try:
        for owed, outcome, failure in channel.send(publication, tuple(waiting), now):
            record(outcome, owed)
            waiting.remove(owed)
            (delivered.failures if failure else delivered.sent).append(failure or owed.label)
    except DigestError as error:
        record("deferred", *waiting)
        delivered.failures.append(str(error))


def send_test(home: Home, archive: Archive, address: str, now: datetime) -> Delivered:
    """The ledger is not touched."""
    if not mail.is_set_up(home.config):
        raise UsageError(_NOT_SET_UP)
    if not archive.dry_run:
        mail.send_test(Publication(home, archive), address, now)
    return Delivered(["a test message"])

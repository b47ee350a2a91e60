"""The ways in which an issue reaches people. Each is one module here, and one line in `CHANNELS`."""

from contextlib import AbstractContextManager
from datetime import datetime
from typing import Protocol

from digest.config.settings import Config
from digest.deliver.channels import chat, mail
from digest.deliver.due import Deliver, Recipient
from digest.publish.publication import Publication


class Channel(Protocol):
    def is_set_up(self, config: Config) -> bool: ...

    def recipients(self, config: Config) -> tuple[list[Recipient], list[str]]:
        """Those who can be reached, and what is wrong with the others."""

    def connected(self, publication: Publication, now: datetime) -> AbstractContextManager[Deliver]:
        """Gives a function that sends one message. Either raises `DigestError` where nothing more can be sent."""


CHANNELS: tuple[Channel, ...] = (mail, chat)

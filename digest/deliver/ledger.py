"""The ledger of deliveries. It may be public, so it names a recipient by a key that nobody else can work out."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial

from digest.archive.events import DeliveryOutcome, DeliveryTried, RecipientsListed
from digest.archive.index import Delivery
from digest.archive.periods import Period
from digest.publish.publication import Publication


def _public_key(salt: bytes, address: str) -> str:
    return hashlib.scrypt(address.lower().encode(), salt=salt, n=2**14, r=8, p=1, dklen=12).hex()


class Ledger:
    def __init__(self, publication: Publication, now: datetime) -> None:
        self._archive, self._now = publication.archive, now
        self._public_key = cache(partial(_public_key, publication.digest_id.bytes))
        self._announcement = publication.home.cache / "announcement"
        # A pull request may be able to read the cache, and a relay has no password. So the secret is made of both.
        if not (file := publication.home.cache / "ledger-secret").exists():
            file.write_bytes(secrets.token_bytes())
        self._secret = file.read_bytes() + os.environ.get("DIGEST_SMTP_PASSWORD", "").encode()

    def key(self, address: str) -> str:
        """A chat has no address to hide, so its key outlasts any secret."""
        if address.startswith("chat:"):
            return self._public_key(address)
        return hmac.digest(self._secret, address.lower().encode(), "sha256")[:12].hex()

    def enrol(self, addresses: Sequence[str]) -> None:
        """Records who gets mail, so that their entries can be carried over when the secret is lost or changed."""
        keys = tuple(self.key(address) for address in addresses if not address.startswith("chat:"))
        if keys and (listed := RecipientsListed(self.key(""), keys)) != self._archive.recipients():
            self._archive.commit("mail", [listed], self._now)

    def of(self, address: str) -> dict[Period, Delivery]:
        """Earlier releases wrote all entries under public keys."""
        return self._archive.deliveries(self._public_key(address)) | self._archive.deliveries(self.key(address))

    def record(self, outcome: DeliveryOutcome, messages: Sequence[tuple[str, str]]) -> None:
        """Each message is a recipient's key and an issue's."""
        if messages:
            self._archive.commit("mail", [DeliveryTried(key, issue, outcome) for key, issue in messages], self._now)

    def announce(self, messages: Sequence[tuple[str, str]]) -> None:
        """To any other machine these may have gone from now on. Only this one knows that they have not."""
        if messages:
            self.record("sending", messages)
            self._announcement.write_text(self._archive.log.commits()[-1].name)

    def take_back_announcement(self) -> None:
        """Makes the messages that this machine announced owed again."""
        if self._announcement.exists():
            self.record("deferred", self._archive.announced_in(self._announcement.read_text()))
            if not self._archive.dry_run:
                self._announcement.unlink()

"""The record of what went to whom."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, cached_property, partial
from pathlib import Path

from digest.archive.events import DeliveryOutcome, DeliveryTried, RecipientsListed
from digest.archive.index import Delivery
from digest.archive.periods import Period
from digest.deliver.ledger_key import keyed, ledger_secret
from digest.publish.publication import Publication


def _public_key(salt: bytes, address: str) -> str:
    return hashlib.scrypt(address.lower().encode(), salt=salt, n=2**14, r=8, p=1, dklen=12).hex()


class Ledger:
    """It may be public, so it names a recipient by a key that nobody else can work out."""

    def __init__(self, publication: Publication, now: datetime) -> None:
        self._home, self._archive, self._now = publication.home, publication.archive, now
        self._public_key = cache(partial(_public_key, publication.digest_id.bytes))
        self._announcement = publication.home.cache / "announcement"

    @cached_property
    def _secret(self) -> bytes:
        return ledger_secret(self._home, self._archive.dry_run)

    def key(self, address: str) -> str:
        """A chat has no address to hide, so its key outlasts any secret."""
        return self._public_key(address) if address.startswith("chat:") else keyed(self._secret, address)

    def enrol(self, addresses: Sequence[str]) -> None:
        """Records who gets mail, so that nothing is repeated to them if the secret is lost."""
        addresses = [address for address in addresses if not address.startswith("chat:")]
        if not addresses:
            return
        before = self._archive.recipients()
        listed = RecipientsListed(self.key(""), tuple(map(self.key, addresses)))
        cached_secret = self._home.cache / "ledger-secret"
        if before and before.secret == listed.secret:
            listed = replace(listed, maybe_owed=before.maybe_owed)
        elif before and (renamed := self._from_cached_secret(cached_secret, before, addresses)):
            listed = replace(listed, renamed=renamed)
        elif before:
            listed = replace(listed, maybe_owed=tuple(sorted({*before.maybe_owed, *self._owed_to_some(before.keys)})))
        if listed != before:
            self._archive.commit("mail", [listed], self._now)
        if not self._archive.dry_run:
            cached_secret.unlink(missing_ok=True)

    def _from_cached_secret(self, file: Path, before: RecipientsListed, addresses: Sequence[str]) -> dict[str, str]:
        """The new key for each old one, where the ledger's secret was a file in the cache and the password."""
        if not file.exists():
            return {}
        secret = file.read_bytes() + os.environ.get("DIGEST_SMTP_PASSWORD", "").encode()
        is_right = keyed(secret, "") == before.secret
        return {keyed(secret, address): self.key(address) for address in addresses} if is_right else {}

    def _owed_to_some(self, keys: Sequence[str]) -> set[str]:
        """What some of these recipients have had, and others were still to get."""
        ledgers = list(map(self._archive.deliveries, keys))
        done = [{period for period, entry in ledger.items() if entry.outcome != "deferred"} for ledger in ledgers]
        owed = set()
        for ledger, had in zip(ledgers, done, strict=True):
            # A recipient with no entry was to start at the latest edition, and so has missed none.
            for kind in {type(period) for period in ledger}:
                last = max((period.key for period in had if isinstance(period, kind)), default="")
                first = min(period.key for period in ledger if isinstance(period, kind))
                others = (period.key for each in done for period in each if isinstance(period, kind))
                owed |= {key for key in others if key > last and key >= first}
        return owed

    def take_maybe_owed(self) -> tuple[str, ...]:
        """The editions and weeks that a lost secret has left in doubt. They are given once."""
        listed = self._archive.recipients()
        if not (listed and listed.maybe_owed):
            return ()
        self._archive.commit("mail", [RecipientsListed(listed.secret, listed.keys)], self._now)
        return listed.maybe_owed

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

"""Who is owed what, by the ledger of deliveries."""

import hashlib
from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from digest.archive.events import DeliveryOutcome
from digest.archive.index import Delivery
from digest.config.settings import Reader
from digest.period import Day, Period, Week
from digest.publish.issues import for_reader, issue_of
from digest.publish.publication import Publication
from digest.publish.views import Issue

# After an outage, at most this many messages; older editions are listed in the last one.
MOST_MESSAGES = 3

Ledger = Mapping[Period, Delivery]


@dataclass(frozen=True)
class Recipient:
    """The address goes on a message and nowhere else: logs get the label, and the ledger a hash."""

    address: str = field(repr=False)
    label: str
    weekly: bool = False
    reader: Reader | None = None

    def ledger_key(self, salt: bytes) -> str:
        """Slow to compute, so that a public ledger cannot cheaply be tested against a list of addresses."""
        return hashlib.scrypt(self.address.lower().encode(), salt=salt, n=2**14, r=8, p=1, dklen=12).hex()


@dataclass(frozen=True, eq=False)
class Owed:
    recipient: Recipient
    ledger_key: str
    issue: Issue

    @property
    def label(self) -> str:
        return f"{self.issue.key} to {self.recipient.label}"


class Attempt(NamedTuple):
    owed: Owed
    outcome: DeliveryOutcome
    failure: str = ""


def owed_to(recipient: Recipient, publication: Publication) -> Iterator[Owed]:
    key = recipient.ledger_key(publication.digest_id.bytes)
    ledger = publication.archive.deliveries(key)
    for issue in (_due_weeks if recipient.weekly else _due_editions)(publication, ledger):
        yield Owed(recipient, key, for_reader(publication, recipient.reader, issue) if recipient.reader else issue)


def _due_weeks(publication: Publication, ledger: Ledger) -> list[Issue]:
    settled = [week for week, delivery in ledger.items() if isinstance(week, Week) and delivery.outcome != "deferred"]
    return [issue_of(publication, week) for week in publication.finished_weeks[-1:] if all(week > s for s in settled)]


def _due_editions(publication: Publication, ledger: Ledger) -> list[Issue]:
    """A new recipient gets the latest edition alone, and a run that backfills many editions sends its latest."""
    days = {day.key: delivery for day, delivery in ledger.items() if isinstance(day, Day)}
    settled = max((day for day, delivery in days.items() if delivery.outcome != "deferred"), default="")
    start = min(days, default=max(publication.days, default=""))
    runs = publication.archive.run_batches()
    waiting = (day for day in publication.days if day >= start and day > settled)
    latest_of_run = {bisect(runs, publication.editions[day].first_batch or 0): day for day in waiting}
    due = sorted(latest_of_run.values())[-MOST_MESSAGES:]
    sent = {day: delivery.batch for day, delivery in days.items() if delivery.outcome == "sent"}
    return [_as_owed(publication, issue_of(publication, Day(day)), sent, due) for day in due]


def _as_owed(publication: Publication, issue: Issue, sent: Mapping[str, int], due: list[str]) -> Issue:
    """Without the late papers that the recipient already has, and naming the editions that they will not be sent."""
    opening = []
    for section in issue.opening:
        arrived = publication.archive.batches_carried_into(issue.key)
        if cards := [card for card in section.cards if arrived[card.paper.id] > sent.get(card.paper.edition, 0)]:
            opening.append(replace(section, cards=cards, count=len(cards)))
    passed_over = [
        (day, publication.counts[day].total())
        for day in publication.days
        if sent
        and issue.key == due[-1]
        and day not in due
        and (publication.editions[day].first_batch or 0) > max(sent.values())
    ]
    return replace(issue, opening=opening, also=passed_over[-10:])

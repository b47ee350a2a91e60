"""Who is owed what, by the ledger of deliveries."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from digest.archive.events import DeliveryOutcome
from digest.archive.index import Delivery
from digest.archive.periods import Day, Period, days_after, is_too_far_ahead, week_of
from digest.config.settings import Reader
from digest.deliver.ledger import Ledger
from digest.publish.issue import Issue
from digest.publish.issues import featured_cards, issue_of
from digest.publish.personal import for_reader
from digest.publish.publication import Publication
from digest.publish.views import Card

# After an outage, at most this many messages; older editions are listed in the last one.
MOST_MESSAGES = 3

Entries = Mapping[Period, Delivery]


@dataclass(frozen=True)
class Recipient:
    """The address goes on a message and nowhere else: logs get the label, and the ledger a hash."""

    address: str = field(repr=False)
    label: str
    weekly: bool = False
    reader: Reader | None = None


@dataclass(frozen=True, eq=False)
class Owed:
    recipient: Recipient
    ledger_key: str
    issue: Issue
    again: str = ""  # when it was asked for once more

    @property
    def message_key(self) -> str:
        """The same on a second try, so that a mailbox or a chat can drop a copy."""
        return f"{self.issue.key}/{self.ledger_key}{self.again}"

    @property
    def is_wanted(self) -> bool:
        reader = self.recipient.reader
        return bool(self.again or self.issue.picks or not (reader and reader.only_with_picks))

    @property
    def label(self) -> str:
        return f"{self.issue.key} to {self.recipient.label}"


class Attempt(NamedTuple):
    outcome: DeliveryOutcome
    failure: str = ""


Deliver = Callable[[Owed], Attempt]


def owed_to(recipient: Recipient, publication: Publication, ledger: Ledger, today: str) -> Iterator[Owed]:
    due = _due_weeks if recipient.weekly else _due_editions
    for issue in due(publication, ledger.of(recipient.address), today):
        yield as_message(recipient, publication, ledger, issue)


def as_message(recipient: Recipient, publication: Publication, ledger: Ledger, issue: Issue, again: str = "") -> Owed:
    own = for_reader(publication, recipient.reader, issue) if recipient.reader else issue
    return Owed(recipient, ledger.key(recipient.address), own, again)


def _due_weeks(publication: Publication, ledger: Entries, today: str) -> list[Issue]:
    finished = sorted({week_of(day) for day in publication.days if not is_too_far_ahead(day, today)})[:-1]
    dealt_with = [week for week in finished if week in ledger and ledger[week].outcome != "deferred"]
    return [issue_of(publication, week) for week in finished[-1:] if week not in dealt_with]


def _due_editions(publication: Publication, ledger: Entries, today: str) -> list[Issue]:
    """A new recipient gets the latest edition alone, and a run that backfills many editions sends its latest."""
    editions = [day for day in publication.days if not is_too_far_ahead(day, today)]
    latest = max(editions, default="")  # what went out under a later date was a mistake
    days = {day.key: delivery for day, delivery in ledger.items() if isinstance(day, Day) and day.key <= latest}
    dealt_with = max((day for day, delivery in days.items() if delivery.outcome != "deferred"), default="")
    start = min(days, default=latest)
    runs = publication.archive.run_commits()
    waiting = (day for day in editions if day >= start and day > dealt_with)
    latest_of_run = {bisect(runs, publication.editions[day].first_commit or 0): day for day in waiting}
    due = sorted(latest_of_run.values())[-MOST_MESSAGES:]
    sent = {
        day: delivery.commit_no for day, delivery in days.items() if delivery.outcome not in ("deferred", "refused")
    }
    return [_as_owed(publication, issue_of(publication, Day(day)), sent, due) for day in due]


def _as_owed(publication: Publication, issue: Issue, sent: Mapping[str, int], due: list[str]) -> Issue:
    """Without the late papers that the recipient already has, and naming the editions that they will not be sent."""
    opening = []
    for section in issue.opening:
        arrived = publication.archive.commits_carried_into(issue.key)
        if cards := [card for card in section.cards if arrived[card.paper.id] > sent.get(card.paper.edition, 0)]:
            opening.append(replace(section, cards=cards, count=len(cards)))
    passed_over = [
        (day, publication.counts[day].total())
        for day in publication.days
        if sent
        and issue.key == due[-1]
        and day not in due
        and (publication.editions[day].first_commit or 0) > max(sent.values())
    ]
    # What was featured in an edition after that had gone out opens the next message.
    features = publication.archive.features(max(sent, default="9"), issue.key) if issue.key == due[0] else []
    missed = [
        feature for feature in features if feature.day == issue.key or feature.commit_no > sent.get(feature.day, 0)
    ]
    featured = featured_cards(publication, missed) or issue.featured
    # The notices of editions that the recipient is not sent come with the next that they are.
    before = max([*sent, *(day for day in due if day < issue.key)], default="")
    notices = publication.archive.notices_told(days_after(before, 1), issue.key) if before else []
    issue = replace(issue, notices=list(map(Card, notices)) or issue.notices)
    return replace(issue, featured=featured, opening=opening, also=passed_over[-10:])

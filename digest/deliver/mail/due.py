"""What the ledger says that a recipient is still owed."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import replace

from digest.publish.publication import Publication
from digest.publish.views import Issue

# After an outage, at most this many messages; older editions are listed in the last one.
MOST_MESSAGES = 3

# By issue: the outcome, and the batch that recorded it.
Ledger = Mapping[str, tuple[str, int]]


def due_weeks(publication: Publication, ledger: Ledger) -> list[str]:
    settled = max((key for key, (outcome, _) in ledger.items() if "W" in key and outcome != "deferred"), default="")
    return [week for week in publication.finished_weeks[-1:] if week > settled]


def due_editions(publication: Publication, ledger: Ledger) -> list[str]:
    """A new recipient gets the latest edition alone, and a run that backfills many editions sends its latest."""
    days = {key: outcome for key, (outcome, _) in ledger.items() if "W" not in key}
    settled = max((day for day, outcome in days.items() if outcome != "deferred"), default="")
    start = min(days, default=max(publication.days, default=""))
    runs = publication.archive.run_batches()
    waiting = (day for day in publication.days if day >= start and day > settled)
    latest_of_run = {bisect(runs, publication.editions[day].first_batch or 0): day for day in waiting}
    return sorted(latest_of_run.values())[-MOST_MESSAGES:]


def as_owed(publication: Publication, issue: Issue, ledger: Ledger, due: list[str]) -> Issue:
    """Without the late papers that the recipient already has, and naming the editions that they will not be sent."""
    sent = {key: batch for key, (outcome, batch) in ledger.items() if outcome == "sent" and "W" not in key}
    if "W" in issue.key:
        return issue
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

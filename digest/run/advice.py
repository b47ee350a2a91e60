"""What an operator should hear of, though nothing has failed."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from digest.archive.index import Index
from digest.archive.periods import is_too_far_ahead
from digest.config.home import Home

# A source is flagged after so many days without a new paper, and so many times the longest of its recent gaps.
FEWEST_SILENT_DAYS, TIMES_USUAL, GAPS = 7, 3, 30
# With no more arrivals than this to go by, it is given the second number of days.
TOO_FEW, DAYS_OF_GRACE = 2, 30


def advice(home: Home, index: Index, today: str, published: Sequence[str] = ()) -> Iterator[str]:
    days = published[-1:] if home.config.lookup.arxiv is None else []
    papers = (candidate.paper for day in days for candidate in index.candidates(day).values())
    if untitled := sum(not (paper.title or paper.is_public) for paper in papers):
        remedy = "To look them up, which sends ten words of each to arXiv, set [lookup] arxiv = true."
        yield f"{untitled} of the edition's papers have no title. {remedy}"
    for dump in index.dumps().values():
        if dump.state != "undone" and is_too_far_ahead(dump.day, today):
            remedy = f"Use `digest undo {dump.hash}`, then run the file again with the right --date."
            yield f"{dump.name} was published under {dump.day}, which is in the future. {remedy}"
    arrivals = index.arrival_days()
    for source in home.config.sources:
        first_run = (index.cursor(source.label) or today)[:10]
        yield from _silence(source.label, arrivals.get(source.label, [first_run]), today)
    in_inbox = sorted({day for name, days in arrivals.items() if name.startswith("inbox/") for day in days})
    if len(in_inbox) > TOO_FEW:
        yield from _silence("The inbox", in_inbox, today)


def _silence(name: str, arrivals: Sequence[str], today: str) -> Iterator[str]:
    *gaps, silent = ((b - a).days for a, b in pairwise(map(date.fromisoformat, (*arrivals[-GAPS:], today))))
    usual = TIMES_USUAL * max(gaps) if len(arrivals) > TOO_FEW else DAYS_OF_GRACE
    if silent > max(FEWEST_SILENT_DAYS, usual):
        yield f"{name} has brought no new paper for {silent} days, far longer than is usual for it. Check it."

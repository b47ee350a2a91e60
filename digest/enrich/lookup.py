"""Finds the title, authors and link of a bare abstract on arXiv."""

from datetime import date, timedelta

from digest.archive.index import Index
from digest.config.settings import Lookup
from digest.ingest.dedupe.compare import why_same
from digest.ingest.sources.arxiv import read_results
from digest.ingest.sources.web import Web
from digest.model import Paper, Record, Work
from digest.text.links import plain_run

# arXiv's search lags behind its announcements, so a miss is tried again, but not for ever.
TRIES = 3
DAYS_BETWEEN_TRIES = 7


def papers_to_look_up(index: Index, today: str, limit: int) -> list[Paper]:
    return index.to_look_up(TRIES, (date.fromisoformat(today) - timedelta(DAYS_BETWEEN_TRIES)).isoformat(), limit)


def look_up(paper: Paper, settings: Lookup, web: Web) -> Record | None:
    """A search also returns papers that only share the phrase, so a hit counts only if its abstract is this one."""
    query: dict[str, str | int] = {
        "search_query": f'abs:"{" ".join(plain_run(paper.abstract or ""))}"',
        "max_results": 10,
    }
    hits, _ = web.get(settings.url, read_results, settings.pause, 60, query)
    own = Work(abstract=paper.abstract)
    return next((hit for hit in hits if isinstance(hit, Record) and why_same(hit, own, "near")), None)

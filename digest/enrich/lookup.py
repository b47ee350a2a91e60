"""Fills in what published papers lack: a bare abstract's title from arXiv, and a missing abstract by DOI."""

from collections.abc import Iterator
from contextlib import closing

from digest.archive.index import Index
from digest.archive.periods import days_after
from digest.config.settings import Fields, Lookup
from digest.errors import InputError
from digest.ingest.dedupe.compare import why_same
from digest.ingest.formats import finished
from digest.ingest.sources.arxiv import read_results
from digest.ingest.sources.references import TIMEOUT, by_doi
from digest.ingest.sources.web import Web
from digest.model import Paper, Record, Work
from digest.runtime.progress import track
from digest.text.links import plain_run

# A service's search lags behind its announcements, so a miss is tried again, but not for ever.
TRIES = 3
DAYS_BETWEEN_TRIES = 7


def look_up(index: Index, settings: Lookup, today: str, notes: list[str]) -> Iterator[tuple[Paper, Record | None]]:
    """Each paper that was searched for, and what was found. A service that fails adds a note, and ends its turn."""
    turns = [("arXiv", "title", _on_arxiv)] * settings.arxiv + [("DOI", "abstract", _by_doi)] * settings.by_doi
    with closing(Web(tries=2)) as web:
        for service, lacking, find in turns:
            papers = index.to_look_up(lacking, TRIES, days_after(today, -DAYS_BETWEEN_TRIES), settings.per_run)
            try:
                for paper in track(papers, f"Looking up by {service}"):
                    found = find(paper, settings, web)
                    yield paper, found and next(e for e in finished([found], Fields())[0] if isinstance(e, Record))
            except InputError as error:
                notes.append(f"{service} look-up: {error}")


def _on_arxiv(paper: Paper, settings: Lookup, web: Web) -> Record | None:
    """A search also returns papers that only share the phrase, so a hit counts only if its abstract is this one."""
    phrase = " ".join(plain_run(paper.abstract or ""))
    query: dict[str, str | int] = {"search_query": f'abs:"{phrase}"', "max_results": 10}
    hits, _ = web.get(settings.url, read_results, settings.pause, TIMEOUT, query)
    own = Work(abstract=paper.abstract)
    return next((hit for hit in hits if isinstance(hit, Record) and why_same(hit, own, "near")), None)


def _by_doi(paper: Paper, settings: Lookup, web: Web) -> Record | None:
    """A chapter must not get the abstract of its book."""
    found = by_doi(paper.doi or "", settings, web)
    return found if found and why_same(found, paper, "doi") else None

"""Fills in what papers lack: a bare abstract's title from arXiv, a missing abstract by DOI, and a retraction."""

from collections.abc import Iterator
from contextlib import closing

from digest.archive.index import Index
from digest.archive.periods import days_after
from digest.config.settings import Fields, Lookup
from digest.errors import InputError
from digest.ingest.dedupe.compare import why_same
from digest.ingest.formats import finished
from digest.ingest.sources.arxiv import read_results
from digest.ingest.sources.references import TIMEOUT, by_doi, fetch
from digest.ingest.sources.web import Web
from digest.model import IdKind, Notice, Paper, Record, Reference, Work
from digest.runtime.progress import track
from digest.text.links import plain_run

# A service's search lags behind its announcements, so a miss is tried again, but not for ever.
TRIES = 3
DAYS_BETWEEN_TRIES = 7
CHECKED_FOR_DAYS = 180


def look_up(index: Index, settings: Lookup, today: str, notes: list[str]) -> Iterator[tuple[Paper, Record | None]]:
    """Each paper that was searched for, and what was found. A service that fails adds a note, and ends its turn."""
    turns = [(settings.arxiv, "arXiv", "title", _on_arxiv), (settings.by_doi, "DOI", "abstract", _by_doi)]
    with closing(Web(tries=2)) as web:
        for _, service, lacking, find in (turn for turn in turns if turn[0]):
            papers = index.to_look_up(lacking, TRIES, days_after(today, -DAYS_BETWEEN_TRIES), settings.per_run)
            try:
                for paper in track(papers, f"Looking up by {service}"):
                    found = find(paper, settings, web)
                    yield paper, found and next(e for e in finished([found], Fields())[0] if isinstance(e, Record))
            except InputError as error:
                notes.append(f"{service} look-up: {error}")


def check_notices(
    index: Index, settings: Lookup, today: str, budget: int, notes: list[str]
) -> Iterator[tuple[Paper, Notice | None]]:
    """Each recent paper that was asked for again, with the notice that it has now. The longest unchecked go first."""
    allowed: dict[IdKind, bool] = {"arxiv": settings.arxiv, "doi": settings.by_doi, "pmid": settings.by_doi}
    kinds = [kind for kind in allowed if allowed[kind]]
    since = days_after(max(index.counts(), default=today), -CHECKED_FOR_DAYS)
    due = index.to_check(kinds, since, today, days_after(today, -DAYS_BETWEEN_TRIES), budget)
    with closing(Web(tries=2)) as web:
        for kind in kinds:
            papers = {getattr(paper, kind): paper for own_kind, paper in due if own_kind == kind}
            try:
                found = dict(fetch([Reference("", kind, each) for each in papers], settings, web))
            except InputError as error:
                notes.append(f"The check for retractions: {error}")
                continue
            yield from ((paper, found[each].notice if each in found else None) for each, paper in papers.items())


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

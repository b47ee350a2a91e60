"""Fills in what papers lack: a bare abstract's title, a missing abstract, and a retraction.

No word of an abstract is sent unless the operator allows it: for good in `digest.toml`, or for one run.
"""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import TypeVar

from digest.archive.index import Index
from digest.archive.periods import days_after
from digest.config.settings import Fields, Lookup
from digest.errors import InputError
from digest.ingest.dedupe.compare import text_overlap, why_same
from digest.ingest.dedupe.sorter import missing_facts
from digest.ingest.formats import finished
from digest.ingest.sources import arxiv, huggingface, references
from digest.ingest.sources.web import Web
from digest.model import Consent, Entry, IdKind, Json, Notice, Paper, Record, Reference, Work
from digest.runtime.progress import track
from digest.text.links import plain_run

T = TypeVar("T")

# A service's search lags behind its announcements, so a miss is tried again, but not for ever.
TRIES = 3
DAYS_BETWEEN_TRIES = 7
CHECKED_FOR_DAYS = 180
# In seconds. The machine may be offline, and the run should not wait long to learn that.
CONNECT_TIMEOUT = 3
LONGEST_QUERY, HITS = 250, 10


class Lookups:
    """One run's look-ups. A service that fails adds a note, and is left alone until the next run."""

    def __init__(self, index: Index, settings: Lookup, today: str, consent: Consent = False) -> None:
        self._index, self._settings, self._today = index, settings, today
        self._week_ago = days_after(today, -DAYS_BETWEEN_TRIES)
        self._requests: Counter[str] = Counter()
        self._failed: set[str] = set()
        self._consent = consent
        self.notes: list[str] = []
        self.not_looked_up = 0  # untitled papers, for want of the operator's word

    @cached_property
    def _web(self) -> Web:
        return Web(tries=1, connect_timeout=CONNECT_TIMEOUT)

    def close(self) -> None:
        if self._requests:
            self._web.close()

    def titles(self, new: Sequence[Paper], seen: Sequence[Paper]) -> Iterator[tuple[Paper, Json]]:
        """For the papers that this run has read. With `arxiv = true`, the seen ones wait for their turn."""
        bare = [paper for paper in (*new, *(() if self._settings.arxiv else seen)) if not paper.title]
        if bare and self._is_allowed(len(bare)):
            yield from self._searched(bare)
        elif self._settings.arxiv is None:
            self.not_looked_up += sum(not paper.title for paper in new)

    def _is_allowed(self, count: int) -> bool:
        if callable(self._consent):  # the operator is asked once, unless the settings have their answer
            self._consent = self._settings.arxiv is None and self._consent(count)
        return bool(self._consent or self._settings.arxiv)

    def _searched(self, papers: Sequence[Paper]) -> Iterator[tuple[Paper, Json]]:
        """Each bare abstract that was searched for to the end, and the facts that it gains."""
        searches = {"Hugging Face look-up": self._on_huggingface, "arXiv look-up": self._on_arxiv}
        for paper in track(papers, "Looking up titles"):
            all_answered = True
            for task, search in searches.items():
                hits = self._ask(task, partial(search, paper.abstract or ""))
                all_answered &= hits is not None
                if found := _with_same_abstract(paper, hits or []):
                    break
            if found or all_answered:
                yield paper, _facts(found, paper)

    def for_earlier_papers(self) -> Iterator[tuple[Paper, Json]]:
        """As `titles`, for the archive's papers, and also for those with a DOI and no abstract."""
        due = partial(self._index.to_look_up, most_tries=TRIES, tried_by=self._week_ago, limit=self._settings.per_run)
        if self._settings.arxiv:
            yield from self._searched(due("title"))
        for paper in track(due("abstract") if self._settings.by_doi else [], "Looking up abstracts"):
            works = self._ask("DOI look-up", partial(self._fetch, "doi", [paper.doi or ""]))
            if works is not None:
                found = works.get(paper.doi)  # a chapter must not get the abstract of its book
                yield paper, _facts(found if found and why_same(found, paper, "doi") else None, paper)

    def notices(self) -> Iterator[tuple[Paper, Notice | None]]:
        """Each recent paper that was asked for again, with the notice that it has now."""
        settings = self._settings
        allowed: dict[IdKind, bool] = {"arxiv": settings.by_id, "pmid": settings.by_doi, "doi": settings.by_doi}
        since = days_after(max(self._index.counts(), default=self._today), -CHECKED_FOR_DAYS)
        for kind in (kind for kind in allowed if allowed[kind]):
            due = self._index.to_check(kind, since, self._today, self._week_ago)
            for start in range(0, min(len(due), settings.per_run * references.AT_ONCE), references.AT_ONCE):
                papers = self._index.by_id(due[start : start + references.AT_ONCE]).values()
                yield from self._notices_of(kind, {own: paper for paper in papers if (own := getattr(paper, kind))})

    def _notices_of(self, kind: IdKind, papers: dict[str, Paper]) -> Iterator[tuple[Paper, Notice | None]]:
        task, ids = f"The check for retractions by {kind}", list(papers)
        works = self._ask(task, partial(self._in_crossref, ids) if kind == "doi" else partial(self._fetch, kind, ids))
        for own_id, paper in papers.items():
            found = works
            if kind == "doi" and works is not None and own_id not in works:  # another registry may have it
                found = self._ask(task, partial(self._fetch, kind, [own_id]))
            if found is not None:
                yield paper, found[own_id].notice if own_id in found else None

    def _ask(self, task: str, request: Callable[[], T]) -> T | None:
        """None if the task's service has failed, or has had its `per_run` requests."""
        if task in self._failed or self._requests[task] >= self._settings.per_run:
            return None
        self._requests[task] += 1
        try:
            answer = request()
        except InputError as error:
            self._failed.add(task)
            self.notes.append(f"{task}: {error}")
            return None
        self._web.tries = 2  # the machine is online
        return answer

    def _on_huggingface(self, abstract: str) -> list[Entry]:
        query: dict[str, str | int] = {"q": textwrap.shorten(abstract, LONGEST_QUERY, placeholder=""), "limit": HITS}
        return self._web.get(self._settings.huggingface_url, huggingface.read_papers, 0, references.TIMEOUT, query)

    def _on_arxiv(self, abstract: str) -> list[Entry]:
        query: dict[str, str | int] = {"search_query": f'abs:"{" ".join(plain_run(abstract))}"', "max_results": HITS}
        return self._web.get(self._settings.url, arxiv.read_results, self._settings.pause, references.TIMEOUT, query)[0]

    def _fetch(self, kind: IdKind, ids: list[str]) -> dict[str | None, Record]:
        wanted = [Reference("", kind, each) for each in ids]
        return dict(references.fetch(wanted, self._settings, self._web, references.TIMEOUT))

    def _in_crossref(self, dois: list[str]) -> dict[str | None, Record]:
        return references.in_crossref(dois, self._settings, self._web, references.TIMEOUT)


def _with_same_abstract(paper: Paper, hits: Sequence[Entry]) -> Record | None:
    """A search also returns papers that are only on the same subject."""
    own = Work(abstract=paper.abstract)
    same = [hit for hit in hits if isinstance(hit, Record) and hit.title and why_same(hit, own, "near")]
    return max(same, key=partial(text_overlap, own), default=None)


def _facts(found: Record | None, paper: Paper) -> Json:
    cleaned = finished([found], Fields())[0][0] if found else None
    return missing_facts(cleaned, paper) if isinstance(cleaned, Record) else {}

"""Fetches papers by their ids: from arXiv, from PubMed, and by DOI from Crossref or else OpenAlex."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from urllib.parse import quote

from digest.config.settings import Fields, Lookup
from digest.errors import InputError, NotFoundError, RefusedError
from digest.ingest.formats import finished
from digest.ingest.sources import arxiv, openalex, pubmed
from digest.ingest.sources.base import from_json, works_as_entries
from digest.ingest.sources.web import Web
from digest.model import Dump, Entry, Record, Reference, Skip
from digest.runtime.progress import track

AT_ONCE = 100
MOST_IDS = 5000
TIMEOUT = 60


def resolved(dump: Dump, settings: Lookup) -> Dump:
    """Where a service cannot be reached the dump fails as a whole, so that the next run reads it again."""
    wanted = [entry for entry in dump.entries if isinstance(entry, Reference)]
    if not wanted:
        return dump
    if len(wanted) > MOST_IDS:
        return replace(dump, entries=(), error=f"{dump.name}: lists more than {MOST_IDS:,} ids; split it")
    try:
        with closing(Web(tries=3)) as web:
            found = dict(fetch(wanted, settings, web))
    except InputError as failure:
        return replace(dump, entries=(), error=f"{dump.name}: lists ids, and their look-up failed: {failure}")
    entries = [_filled(entry, found) if isinstance(entry, Reference) else entry for entry in dump.entries]
    error = None if any(isinstance(entry, Record) for entry in entries) else f"{dump.name}: no paper has these ids"
    return replace(dump, entries=tuple(finished(entries, Fields())[0]), error=error)


def _filled(wanted: Reference, found: dict[str | None, Record]) -> Entry:
    record = found.get(wanted.id)
    return replace(record, place=wanted.place) if record else Skip(wanted.place, f"no paper is known as {wanted.id}")


def fetch(
    wanted: Sequence[Reference], settings: Lookup, web: Web, timeout: float = TIMEOUT
) -> Iterator[tuple[str | None, Record]]:
    def batches(kind: str, size: int) -> list[list[str]]:
        ids = list(dict.fromkeys(reference.id for reference in wanted if reference.kind == kind))
        return [ids[start : start + size] for start in range(0, len(ids), size)]

    for ids in batches("arxiv", AT_ONCE):
        query: dict[str, str | int] = {"id_list": ",".join(ids), "max_results": len(ids)}
        entries, _ = web.get(settings.url, arxiv.read_results, settings.pause, timeout, query)
        yield from ((entry.arxiv, entry) for entry in entries if isinstance(entry, Record))
    for ids in batches("pmid", AT_ONCE):
        entries = pubmed.fetch_articles(ids, settings.pubmed_url, web, 0, timeout)
        yield from ((entry.pmid, entry) for entry in entries if isinstance(entry, Record))
    for (doi,) in track(batches("doi", 1), "Fetching by DOI"):
        if record := by_doi(doi, settings, web, timeout):
            yield doi, record


def in_crossref(dois: Sequence[str], settings: Lookup, web: Web, timeout: float) -> dict[str | None, Record]:
    """Those of the works that Crossref has, in one request. Its filter cannot name a DOI with a comma."""
    query: dict[str, str | int] = {"filter": ",".join(f"doi:{doi}" for doi in dois if "," not in doi), "rows": AT_ONCE}
    read = from_json(lambda reply: works_as_entries(reply["message"]["items"], ""))
    with suppress(RefusedError):
        entries = web.get(f"{settings.crossref_url.rstrip('/')}/works", read, 0, timeout, query)
        return {entry.doi: entry for entry in entries if isinstance(entry, Record)}
    return {}


def by_doi(doi: str, settings: Lookup, web: Web, timeout: float) -> Record | None:
    """Crossref often lacks the abstract, and DOIs of other registries."""
    path = quote(doi, safe="/")
    found = _work(f"{settings.crossref_url.rstrip('/')}/works/{path}", web, timeout)
    if found and found.abstract:
        return found
    other = _work(f"{settings.openalex_url.rstrip('/')}/works/doi:{path}", web, timeout, openalex.key_query())
    return (
        replace(found, abstract=other.abstract, notice=found.notice or other.notice)
        if found and other
        else found or other
    )


def _work(url: str, web: Web, timeout: float, query: Mapping[str, str | int] | None = None) -> Record | None:
    with suppress(NotFoundError):
        (entry,) = web.get(
            url, from_json(lambda reply: works_as_entries([reply.get("message", reply)], "")), 0, timeout, query
        )
        return entry if isinstance(entry, Record) else None
    return None

"""The live sources of `digest.toml`."""

from datetime import date
from typing import cast

from digest.config.settings import Fields, Source
from digest.errors import InputError
from digest.ingest.formats import finished
from digest.ingest.sources import arxiv, biorxiv, crossref, huggingface, openalex, pubmed, url
from digest.ingest.sources.base import LiveSource, Window, holds_secret
from digest.ingest.sources.rules import apply_rules
from digest.ingest.sources.web import Web
from digest.model import Dump, Entry, content_hash

SOURCES: dict[str, type[LiveSource]] = {
    "huggingface": huggingface.HuggingFace,
    "arxiv": arxiv.Arxiv,
    "biorxiv": biorxiv.Rxiv,
    "medrxiv": biorxiv.Rxiv,
    "pubmed": pubmed.PubMed,
    "crossref": crossref.Crossref,
    "openalex": openalex.OpenAlex,
    "url": url.AnyUrl,
}
HOLDS_SECRET = "its reply holds one of our secrets, so it was not kept; check its url in digest.toml"


def fetch_dump(source: Source, cursor: str | None, day: str, today: str, web: Web, fields: Fields) -> Dump:
    """What came before a failure is kept, and the cursor moves only past what was read whole."""
    window = Window.from_cursor(cursor, date.fromisoformat(today))
    entries: list[Entry] = []
    notes: list[str] = []
    error = cause = None
    try:
        for page in cast(LiveSource, source).fetch(window, web, fields):
            if holds_secret(repr(page.entries), source.url):
                raise InputError(HOLDS_SECRET)
            entries += page.entries
            notes += filter(None, [page.note])
            window = window.reaching(page.complete_to)
    except InputError as failure:
        cause = failure.cause
        error = f"{source.label}: {HOLDS_SECRET if holds_secret(str(failure), source.url) else failure}"
    entries = finished(entries, fields)[0]
    content = content_hash(repr((source.label, entries)).encode())
    return Dump(source.label, content, day, apply_rules(entries, source), tuple(notes), window.cursor, error, cause)

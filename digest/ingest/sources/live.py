"""The live sources of `digest.toml`."""

from datetime import date
from typing import cast

from digest.config.settings import Fields, Source
from digest.errors import InputError
from digest.ingest.sources import arxiv, huggingface, url
from digest.ingest.sources.kind import LiveSource
from digest.ingest.sources.rules import apply_rules
from digest.ingest.sources.web import Web
from digest.ingest.sources.window import Window
from digest.model import Dump, Entry, content_hash

SOURCES: dict[str, type[LiveSource]] = {
    "huggingface": huggingface.HuggingFace,
    "arxiv": arxiv.Arxiv,
    "url": url.AnyUrl,
}


def fetch_dump(source: Source, cursor: str | None, day: str, today: str, web: Web, fields: Fields) -> Dump:
    """What came before a failure is kept, and the cursor moves only past what was read whole."""
    window = Window.from_cursor(cursor, date.fromisoformat(today))
    entries: list[Entry] = []
    error = None
    try:
        for page in cast(LiveSource, source).fetch(window, web, fields):
            entries += page.entries
            window = window.reaching(page.complete_to)
    except InputError as failure:
        error = f"{source.label}: {failure}"
    content = content_hash(repr((source.label, entries)).encode())
    return Dump(source.label, content, day, apply_rules(entries, source), cursor=window.cursor, error=error)

"""RSS and Atom, arXiv's own included."""

import html
import io
import re
from collections.abc import Iterator
from typing import Any

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.records import make_record
from digest.model import Entry

_ANNOUNCEMENT = re.compile(r"\s*arXiv:(\S+)\s+Announce Type:\s*(\S+)\s+(?:Abstract:)?")
_HTML = re.compile(r"</(?:p|div|span|a|b|i|em|strong|sub|sup|li|h\d|jats:\w+)>|<(?:p|br ?/?|img [^>]*)>", re.I)


def recognises(head: str) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|rss|feed|rdf:|!DOCTYPE rss)", head, re.I))


def read(text: str, fields: Fields) -> Iterator[Entry]:
    yield from entries_of(parse(text), fields)


def parse(text: str) -> Any:
    import feedparser

    if "<!ENTITY" in text:
        raise InputError("declares XML entities, which a feed does not need; remove them")
    # A stream, because feedparser takes a string for a URL or a file name.
    stream = io.BytesIO(re.sub(r"^\s*<\?xml[^>]*>", "", text).strip().encode(errors="replace"))
    feed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version"):
        raise InputError("is XML, but neither RSS nor Atom")
    if feed.bozo and not re.search(r"</(?:rss|feed|rdf:RDF)>", text[-2000:]):
        raise InputError("is a feed that is cut short")
    for entry in feed.entries:
        if "arxiv.org/api/errors" in entry.get("id", ""):
            raise InputError(f"got an error from arXiv: {entry.get('summary', '')[:200]}")
    return feed


def entries_of(feed: Any, fields: Fields, first: int = 1) -> Iterator[Entry]:
    for number, entry in enumerate(feed.entries, first):
        bodies = [entry.get("summary_detail"), *entry.get("content", ())]
        abstract = next(filter(None, map(_text, bodies)), "")
        announced = _ANNOUNCEMENT.match(abstract)
        given = {
            "title": _text(entry.get("title_detail")),
            "abstract": abstract[announced.end() :] if announced else abstract,
            "authors": entry.get("authors") or entry.get("author"),
            "date": entry.get("published") or dict(entry).get("updated"),
            "arxiv": announced[1] if announced else entry.get("id"),
            "doi": entry.get("arxiv_doi") or entry.get("prism_doi") or entry.get("dc_identifier"),
            "categories": entry.get("tags"),
            "links": [link for link in entry.get("links", ()) if link.get("rel") != "enclosure"],
            "comment": entry.get("arxiv_comment"),
        }
        kind = announced[2] if announced else entry.get("arxiv_announce_type", "")
        yield make_record(f"item {number}", given, fields, replacement=kind.startswith("replace"))


def _text(detail: Any) -> str:
    """RSS does not say whether a text is HTML, and "x<y" in an abstract is not."""
    if not detail or detail.type == "text/plain":
        return str(detail.value) if detail else ""
    if not _HTML.search(detail.value):
        return html.unescape(detail.value)
    import lxml.html

    spaced = re.sub(r"(?i)<(?=/?(?:p|br|div|li|h\d)\b)", " <", detail.value)
    root = lxml.html.fragment_fromstring(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "", spaced), create_parent="div")
    return "".join(root.xpath("//text()[not(ancestor::script or ancestor::style)]"))

"""RSS and Atom, arXiv's own included."""

import re
from collections.abc import Iterator
from typing import Any

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.cleaning.additions import authors_words, named_details
from digest.ingest.formats.records import MAX_ABSTRACT, Found
from digest.ingest.formats.xml_records import as_stream
from digest.model import Entry
from digest.runtime.github import quoted

# Under this, a summary is a teaser.
SHORT_SUMMARY = 300
# "Fict, Vol. 12, Pages 34: A title", or "A title [Fict Med, Volume 12, Issue 3]"
_CITED_IN_TITLE = re.compile(
    r"^[^:]{2,80}, Vol(?:ume|\.) ?\d+[^:]{0,40}: | [(\[][^()\[\]]*\bVol(?:ume|\.) ?\d[^()\[\]]*[)\]]$"
)
_ANNOUNCEMENT = re.compile(r"\s*arXiv:(\S+)\s+Announce Type:\s*(\S+)\s+(?:Abstract:)?")


def recognises(head: str) -> bool:
    return bool(re.match(r"\s*(?:<!--.*?-->\s*)*<(?:\?xml|rss|feed|rdf:|!DOCTYPE rss)", head, re.I))


def read(text: str, fields: Fields) -> Iterator[Found]:
    yield from _found(parse(text))


def parse(text: str) -> Any:
    import feedparser

    # A stream, because feedparser takes a string for a URL or a file name.
    feed = feedparser.parse(as_stream(text), sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version"):
        raise InputError("is XML, but neither RSS nor Atom, nor an export of PubMed or EndNote")
    if feed.bozo and not re.search(r"</(?:rss|feed|rdf:RDF)>", text[-2000:]):
        raise InputError("is a feed that is cut short")
    for entry in feed.entries:
        if "arxiv.org/api/errors" in entry.get("id", ""):
            raise InputError(f"got an error from arXiv{quoted(entry.get('summary', ''))}")
    return feed


def entries_of(feed: Any, first: int = 1) -> list[Entry]:
    return [found.entry(Fields()) for found in _found(feed, first)]


def _found(feed: Any, first: int = 1) -> Iterator[Found]:
    for number, entry in enumerate(feed.entries, first):
        bodies = [entry.get("summary_detail"), *entry.get("content", ())]
        abstract = _fullest([text for body in bodies if (text := _text(body))])
        announced, named = _ANNOUNCEMENT.match(abstract), named_details(abstract)
        given = {
            "title": _CITED_IN_TITLE.sub("", _text(entry.get("title_detail"))),
            "abstract": abstract[announced.end() :] if announced else abstract,
            "authors": entry.get("authors") or entry.get("author") or named.get("Author"),
            "date": entry.get("published") or dict(entry).get("updated") or named.get("Publication date"),
            "source": named.get("Source"),
            "journal": named.get("Source", "").partition(", Volume")[0],
            "arxiv": announced[1] if announced else entry.get("id"),
            "doi": entry.get("arxiv_doi") or entry.get("prism_doi") or entry.get("dc_identifier") or entry.get("id"),
            "categories": entry.get("tags"),
            "links": [link for link in entry.get("links", ()) if link.get("rel") != "enclosure"],
            "arxiv_comment": entry.get("arxiv_comment"),
            "venue": entry.get("prism_publicationname") or entry.get("arxiv_journal_ref") or entry.get("dc_source"),
            "volume": entry.get("prism_volume"),
            "issue": entry.get("prism_number"),
            "start_page": entry.get("prism_startingpage"),
            "end_page": entry.get("prism_endingpage"),
            "kinds": entry.get("dc_type"),
        }
        kind = announced[2] if announced else entry.get("arxiv_announce_type", "")
        yield Found(f"item {number}", given, replacement=kind.startswith("replace"))


def _fullest(bodies: list[str]) -> str:
    """The summary, unless it is cut or empty. The content may also be a whole article, which is too long."""
    summary = authors_words(bodies[0][:MAX_ABSTRACT]) if bodies else ""
    others = [body for body in bodies[1:] if len(body) <= MAX_ABSTRACT and len(authors_words(body)) > len(summary)]
    is_whole = summary.endswith((".", "?", "!")) and not summary.endswith("...") and len(summary) > SHORT_SUMMARY
    return others[0] if others and not is_whole else next(iter(bodies), "")


def _text(detail: Any) -> str:
    """RSS does not say whether a text is HTML, so that is left to be told from the text."""
    return str(detail.value) if detail else ""

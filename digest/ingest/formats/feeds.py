"""RSS and Atom, arXiv's own included."""

import re
from collections.abc import Iterator
from typing import Any

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.cleaning.additions import authors_words, byline_in, named_details
from digest.ingest.formats.descriptions import described
from digest.ingest.formats.records import MAX_ABSTRACT, Found
from digest.ingest.formats.xml_records import as_stream
from digest.model import Entry
from digest.runtime.github import quoted
from digest.text.links import doi
from digest.text.words import words

# Under this, a summary is a teaser.
SHORT_SUMMARY = 300
# "Fict, Vol. 12, Pages 34: A title", or "A title [Fict Med, Volume 12, Issue 3]"
_CITED_IN_TITLE = re.compile(
    r"^[^:]{2,80}, Vol(?:ume|\.) ?\d+[^:]{0,40}: | [(\[][^()\[\]]*\bVol(?:ume|\.) ?\d[^()\[\]]*[)\]]$"
)
# "Fict. Sci., 2026, Advance Article", or "Fict Med, Volume 12, Issue 3"
_VENUE_FIRST = re.compile(r"([A-Z][^,:]{2,120}), (?:(?:19|20)\d\d\b|Vol|Published|Early ?View|Ahead of)")
_CITED_DOI = re.compile(r"(?i)\bdoi: ?(10\.\d{4,9}/\S+?)[.,;]?(?: |$)")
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
        given = _own_fields(entry) | {"feed_title": feed.feed.get("title")}
        known = set(words(str([given[name] for name in ("title", "authors", "venue", "feed_title")])))
        bodies = list(filter(None, map(_text, [entry.get("summary_detail"), *entry.get("content", ())])))
        descriptions = [described(body, known) for body in bodies]
        abstract = _fullest([description.abstract for description in descriptions])
        around = [line for description in descriptions for line in description.around]
        given |= {name: value for name, value in _fields_in(around).items() if not given.get(name)}
        kind = entry.get("arxiv_announce_type", "")
        if announced := _ANNOUNCEMENT.match(abstract):
            given["arxiv"], kind, abstract = announced[1], announced[2], abstract[announced.end() :]
        yield Found(f"item {number}", given | {"abstract": abstract}, replacement=kind.startswith("replace"))


def _own_fields(entry: Any) -> dict[str, Any]:
    ids = [entry.get(name) for name in ("arxiv_doi", "prism_doi", "dc_identifier", "id")]
    return {
        "title": _CITED_IN_TITLE.sub("", _text(entry.get("title_detail"))),
        "authors": entry.get("authors") or entry.get("author"),
        "date": entry.get("published") or dict(entry).get("updated"),
        "arxiv": entry.get("id"),
        "doi": next((text for text in ids if text and doi(text)), None),
        "categories": entry.get("tags"),
        "links": [link for link in entry.get("links", ()) if link.get("rel") != "enclosure"],
        "arxiv_comment": entry.get("arxiv_comment"),
        "venue": entry.get("prism_publicationname") or entry.get("arxiv_journal_ref") or entry.get("dc_source"),
        "volume": entry.get("prism_volume") or entry.get("volume"),
        "issue": entry.get("prism_number") or entry.get("issue"),
        "start_page": entry.get("prism_startingpage") or entry.get("startpage"),
        "end_page": entry.get("prism_endingpage") or entry.get("endpage"),
        "kinds": entry.get("dc_type"),
    }


def _fields_in(lines: list[str]) -> dict[str, Any]:
    """What the lines around an abstract say of the paper. Some feeds say it nowhere else."""
    named = named_details(lines)
    citation = named.get("Source") or next(filter(_VENUE_FIRST.match, lines), "")
    venue = _VENUE_FIRST.match(citation)
    bylines = (byline_in(line) for line in lines if re.match(r"[Bb]y:? ", line))
    return {
        "authors": named.get("Author") or next((byline[0] for byline in bylines if byline), None),
        "date": named.get("Publication date"),
        "source": citation,
        "venue": venue[1] if venue else citation,
        "doi": next((found[1] for line in lines if (found := _CITED_DOI.search(line))), None),
    }


def _fullest(bodies: list[str]) -> str:
    """The summary, unless it is cut or empty. The content may also be a whole article, which is too long."""
    summary = authors_words(bodies[0][:MAX_ABSTRACT]) if bodies else ""
    others = [body for body in bodies[1:] if len(body) <= MAX_ABSTRACT and len(authors_words(body)) > len(summary)]
    is_whole = summary.endswith((".", "?", "!")) and not summary.endswith("...") and len(summary) > SHORT_SUMMARY
    return others[0] if others and not is_whole else next(iter(bodies), "")


def _text(detail: Any) -> str:
    """RSS does not say whether a text is HTML, so that is left to be told from the text."""
    return str(detail.value) if detail else ""

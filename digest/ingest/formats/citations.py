"""Where a paper stands, and what kind it is, from a record's fields."""

import re
from dataclasses import replace

from digest.ingest.cleaning.additions import is_placeholder
from digest.ingest.cleaning.markup import paragraphs
from digest.ingest.formats.given import Given
from digest.model import Record
from digest.text.kinds import PREPRINT_DOI, in_order, kinds_of
from digest.text.links import find_urls
from digest.text.words import clean, is_cut

LONGEST_VENUE, LONGEST_NUMBER = 300, 40
_ISSN = re.compile(r"\d{4}-\d{3}[\dX] \(")
_PUBMED_LINK = re.compile(r"https?://(?:pubmed\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov/pubmed)/(\d{1,9})\b")
# As PubMed cites: "1. Fict Med. 2026 Jan 5;12(3):201-14. doi: …"
_SOURCE = re.compile(
    r"(?:\d+[.:] )?(?P<venue>.+?)\. (?:19|20)\d\d[^;:.]*"
    r"(?:;(?P<volume>[^(:.]*)(?:\((?P<issue>[^)]+)\))?)?(?::(?P<pages>[\w-]+))?"
)
# As Ovid and some feeds cite: "Fict Med. 12(3):201-14, January 2026." or "Fict Med, Volume 12, Issue 3"
_DATED_LAST = re.compile(
    r"""(?P<venue>.+?) (?:\.|,\ Volumes?)\ (?P<volume>\d+) (?:(?:\(|,\ Issue\ )(?P<issue>[\w -]+)\)?)?
    (?:(?::|,\ Pages?\ )(?P<pages>[\w-]+))? (?:,\ (?P<citedon>[\w ]*\d{4}[\w ]*))?""",
    re.VERBOSE,
)
_SERVERS = re.compile(r"arxiv\b|corr$|\w*rxiv$|research square$|ssrn\b|preprints", re.I)


def with_citation(record: Record, given: Given) -> Record:
    for pattern, name in ((_SOURCE, "citation"), (_SOURCE, "source"), (_DATED_LAST, "source")):
        if source := pattern.match("".join(given.under(name))[:1000]):
            given.fill(source.groupdict())
    # Some databases call the journal "Source". Elsewhere that word names the database.
    venues = [*given.first("venue"), *(given.under("source") if given.has(["volume", "issn"]) else ())]
    venue = _text([text for text in venues if not (find_urls(text) or is_cut(text))], LONGEST_VENUE)
    kinds = kinds_of(types_in(given), record.title or "")
    is_on_a_server = bool(_SERVERS.match(venue)) if venue else bool(record.arxiv and not record.doi)
    if is_on_a_server or PREPRINT_DOI.match(record.doi or ""):
        kinds = in_order([*kinds, "preprint"])
    return replace(
        record,
        venue=None if venue and record.arxiv and _SERVERS.match(venue) else venue,
        date=record.date or next(iter(given.under("citedon")), None),
        volume=_number(given.first("volume")),
        issue=_number([text for text in given.first("issue") if not _ISSN.match(text)]),
        pages=_pages(given),
        kinds=kinds,
        guessed_kinds=in_order(set(kinds) - {"preprint", *kinds_of(types_in(given), "")}),
    )


def types_in(given: Given) -> list[str]:
    return [text for texts in given.each("kinds") for text in texts]


def pubmed_id(given: Given, links: list[str]) -> str | None:
    """From a field of its own, or from the record's first link."""
    texts = [*(text for texts in given.each("pmid") for text in texts), *links[:1]]
    numbers = (match[1] if (match := _PUBMED_LINK.match(text)) else _number([text]) or "" for text in texts)
    return next((number for number in numbers if re.fullmatch(r"[1-9]\d{0,8}", number)), None)


def _text(texts: list[str], longest: int) -> str | None:
    text = clean(" ".join(paragraphs(texts[0][: 3 * longest]))) if texts else ""
    return None if is_placeholder(text) else text[:longest]


def _number(texts: list[str]) -> str | None:
    """A spreadsheet shows 12 as "12.0", and 1234 as "1,234"."""
    text = _text(texts, LONGEST_NUMBER) or ""
    if re.fullmatch(r"\d{1,3}(?:[,. ]\d{3})+|\d+[.,]0+", text):
        return re.sub(r"[.,]0{1,2}$|[,. ]", "", text)
    return text or None


def _pages(given: Given) -> str | None:
    """As "201-214", also from "201--14"."""
    first = _number(given.under("startpage", "pagestart", "firstpage", "bibliofirstpage"))
    last = _number(given.under("endpage", "pageend", "lastpage", "bibliolastpage"))
    text = _number(given.first("pages")) or "-".join(dict.fromkeys(filter(None, (first, last))))
    text = re.sub(r" ?[-–—\u2010\u2212]+ ?", "-", re.sub(r"^pp?\.? ?(?=\d)", "", text)).strip("-")
    span = re.fullmatch(r"(\d+)-(\d+)", text)
    if span and len(span[2]) < len(span[1]):
        return f"{span[1]}-{span[1][: -len(span[2])]}{span[2]}"
    return text or _number(given.under("artno", "articlenumber"))

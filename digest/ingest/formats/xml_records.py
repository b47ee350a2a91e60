"""PubMed's XML and EndNote's, read record by record."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.records import make_record
from digest.model import Entry

_PROLOGUE = r"\s*(?:<[?!][^>]*>\s*|\]>\s*)*"


def recognises_pubmed(head: str) -> bool:
    return bool(re.match(rf"{_PROLOGUE}<Pubmed(?:Book)?Article", head))


def recognises_endnote(head: str) -> bool:
    return bool(re.match(rf"{_PROLOGUE}(?:<xml>\s*)?<records>", head))


def read_pubmed(text: str, fields: Fields) -> Iterator[Entry]:
    for place, article in _elements(text, "PubmedArticle", "PubmedBookArticle"):
        parts = article.xpath("(*/Article | BookDocument)/Abstract/AbstractText")
        dates = article.xpath("*/Article/ArticleDate") or article.xpath("(.//PubDate)[1]")
        given = {
            "title": next(filter(None, (_marked_up(article, f".//{tag}") for tag in _TITLES)), "").removesuffix("."),
            "abstract": " ".join(
                f"{part.get('Label')}: " * bool(part.get("Label")) + _marked_up(part, ".") for part in parts
            ),
            "authors": [_person(author) for author in article.xpath("(*/Article | BookDocument)/AuthorList/Author")],
            "date": " ".join(part.text or "" for date in dates[:1] for part in date).replace(" ", "-", 2),
            "doi": _texts(article, "*/ArticleIdList/*[@IdType='doi'] | */Article/ELocationID[@EIdType='doi']"),
            "pmid": _texts(article, "*/PMID"),
            "categories": _texts(article, "*/KeywordList/Keyword"),
        }
        yield make_record(place, given, fields)


_TITLES = ("ArticleTitle", "VernacularTitle", "BookTitle")


def read_endnote(text: str, fields: Fields) -> Iterator[Entry]:
    paths = {
        "title": "titles/title",
        "abstract": "abstract",
        "authors": "contributors/authors/author",
        "date": "dates/pub-dates/date",
        "year": "dates/year",
        "doi": "electronic-resource-num",
        "categories": "keywords/keyword",
        "links": "urls/related-urls/url | urls/web-urls/url",
    }
    for place, record in _elements(text, "record"):
        yield make_record(place, {field: _texts(record, path) for field, path in paths.items()}, fields)


def as_stream(text: str) -> io.BytesIO:
    """In UTF-8, whatever it declared. Entities could unpack to any size, and no export needs them."""
    if "<!ENTITY" in text:
        raise InputError("declares XML entities, which a feed or an export does not need; remove them")
    return io.BytesIO(re.sub(r"^\s*<\?xml[^>]*>", "", text).strip().encode(errors="replace"))


def _elements(text: str, *tags: str) -> Iterator[tuple[str, Any]]:
    from lxml import etree

    try:
        for number, (_, element) in enumerate(etree.iterparse(as_stream(text), tag=tags, resolve_entities=False), 1):
            yield f"record {number}", element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"is XML that is damaged or cut short at line {error.lineno}; export it again") from None


def _texts(element: Any, path: str) -> list[str]:
    return ["".join(found.itertext()) for found in element.xpath(path)]


def _marked_up(element: Any, path: str) -> str:
    """With its superscripts, so that 10<sup>3</sup> does not become 103."""
    pieces = element.xpath(f"({path})[1]//text()")
    return "".join(f"<sup>{escape(p)}</sup>" if p.is_text and p.getparent().tag == "sup" else escape(p) for p in pieces)


def _person(author: Any) -> str:
    family, given = author.findtext("LastName"), author.findtext("ForeName") or author.findtext("Initials")
    return f"{given or ''} {family}" if family else f"{''.join(_texts(author, 'CollectiveName'))};"

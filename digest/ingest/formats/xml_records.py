"""PubMed's XML, EndNote's, and any whose records are flat, as EBSCO's are. They are read record by record."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.records import Found

_PROLOGUE = r"\s*(?:<[?!][^>]*>\s*|\]>\s*)*"
_LINKS = "*/CommentsCorrectionsList/CommentsCorrections"
_PUBMED = {
    "doi": "*/ArticleIdList/*[@IdType='doi'] | */Article/ELocationID[@EIdType='doi']",
    "pmid": "*/PMID",
    "categories": "*/KeywordList/Keyword",
    "venue": "*/Article/Journal/Title | */Article/Journal/ISOAbbreviation | BookDocument[ArticleTitle]/Book/BookTitle",
    "volume": "*/Article/Journal/JournalIssue/Volume",
    "issue": "*/Article/Journal/JournalIssue/Issue",
    "pages": "*/Article/Pagination/MedlinePgn",
    "start_page": "*/Article/Pagination/StartPage",
    "end_page": "*/Article/Pagination/EndPage",
    "kinds": "*/Article/PublicationTypeList/PublicationType | BookDocument/PublicationType",
    "notice_for": f"{_LINKS}[@RefType='RetractionOf' or @RefType='ExpressionOfConcernFor']/PMID",
}
# By the kind of a link to another record: the type that this one then has.
_NOTICES = {
    "RetractionIn": "retracted",
    "ExpressionOfConcernIn": "concern",
    "RetractionOf": "retraction",
    "ExpressionOfConcernFor": "expression of concern",
}


def recognises_pubmed(head: str) -> bool:
    return bool(re.match(rf"{_PROLOGUE}<Pubmed(?:Book)?Article", head))


def recognises_endnote(head: str) -> bool:
    return bool(re.match(rf"{_PROLOGUE}(?:<xml>\s*)?<records>", head))


def read_pubmed(text: str, fields: Fields) -> Iterator[Found]:
    for place, article in _elements(text, "PubmedArticle", "PubmedBookArticle"):
        parts = article.xpath("(*/Article | BookDocument)/Abstract/AbstractText")
        parts = parts or article.xpath("(*/OtherAbstract[not(@Type='plain-language-summary')])[1]/AbstractText")
        dates = article.xpath("*/Article/ArticleDate") or article.xpath("(.//PubDate)[1]")
        titles = [_inner(title).removesuffix(".") for title in article.xpath(".//ArticleTitle")[:1]]
        given = {
            "title": titles,
            "original_title": [_inner(t).removesuffix(".") for t in article.xpath(".//VernacularTitle | .//BookTitle")],
            "abstract": " ".join(map(_labelled, parts)),
            "authors": [_person(author) for author in article.xpath("(*/Article | BookDocument)/AuthorList/Author")],
            "date": " ".join(part.text or "" for date in dates[:1] for part in date).replace(" ", "-", 2),
            "notice": [notice for link, notice in _NOTICES.items() if article.xpath(f"{_LINKS}[@RefType='{link}']")],
        }
        yield Found(place, given | {field: _texts(article, path) for field, path in _PUBMED.items()})


def read_endnote(text: str, fields: Fields) -> Iterator[Found]:
    paths = {
        "title": "titles/title",
        "abstract": "abstract",
        "authors": "contributors/authors/author",
        "date": "dates/pub-dates/date",
        "year": "dates/year",
        "doi": "electronic-resource-num",
        "categories": "keywords/keyword",
        "links": "urls/related-urls/url | urls/web-urls/url",
        "venue": "titles/secondary-title | periodical/full-title",
        "volume": "volume",
        "issue": "number",
        "pages": "pages",
        "kinds": "work-type | ref-type/@name",
        "pmid": "accession-num[../remote-database-provider[contains(., 'NLM') or contains(., 'PubMed')]]",
        "notes": "notes",
    }
    for place, record in _elements(text, "record"):
        if record.find("titles") is None:
            yield Found(place, {child.tag: _texts(child, "* | self::*[not(*)]") for child in record.iterfind("*")})
            continue
        for style in record.iterfind(".//style"):
            if raised := re.search("(su[pb])(?:er)?script", style.get("face", "")):
                style.text = f"<{raised[1]}>{style.text or ''}</{raised[1]}>"
        yield Found(place, {field: _texts(record, path) for field, path in paths.items()})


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
    return [found if isinstance(found, str) else "".join(found.itertext()) for found in element.xpath(path)]


def _inner(element: Any) -> str:
    """With its markup, so that 10<sup>3</sup> does not become 103."""
    from lxml import etree

    return escape(element.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in element)


def _labelled(part: Any) -> str:
    return f"{part.get('Label')}: {_inner(part)}" if part.get("Label") else _inner(part)


def _person(author: Any) -> str:
    family, given = author.findtext("LastName"), author.findtext("ForeName") or author.findtext("Initials")
    return (
        f"{given or ''} {family} {author.findtext('Suffix') or ''}"
        if family
        else f"{''.join(_texts(author, 'CollectiveName'))};"
    )

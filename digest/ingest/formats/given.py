"""The names that formats have for a paper's fields, and a record's values under them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from digest.config.settings import Fields
from digest.text.words import clean

# In order of preference, in lower case and without separators.
NAMES = {
    "title": "title papertitle articletitle documenttitle itemtitle submissiontitle titleprimary primarytitle",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts summary description text",
    "authors": "authors author authornames authorlist authorfullnames authorstring creators creator authorsprimary "
    "authorshipsauthordisplayname",
    "date": "date published paperpublishedat publishedat publicationdate publisheddate datepublished "
    "dateofpublication pubdate firstpublicationdate submitted created updatedate "
    "publicationyear publishedyear pubyear year",
    "arxiv": "arxivid arxiv eprint id paperid identifier",
    "doi": "doi doinumber digitalobjectidentifier",
    "categories": "categories category subjects subject primarycategory primaryclass track",
    "upvotes": "upvotes",
    "links": "url abs absurl link links urls paperurl pdf pdfurl pdflink githubrepo github code codeurl projectpage "
    "externalurl fulltextlink plink permalink persistentlink documenturl recordurl linktotheovidfulltextorcitation "
    "articleurl fulltexturl sourcelinkout dimensionsurl",
}
_NAME_PARTS = ("given", "firstName", "non-dropping-particle", "family", "lastName", "suffix")
# These say nothing of whether a table lists papers.
CITATION_NAMES = {
    "venue": "venue journal journaltitle journalname journalinfojournaltitle sourcetitle publicationtitle "
    "containertitle journalbook periodicalfull secondarytitle booktitle journalref primarylocationsourcedisplayname "
    "conferencename proceedingstitle publication publicationname pubtitle sourcename server sourcetitleanthologytitle",
    "volume": "volume bibliovolume",
    "issue": "issue issuenumber biblioissue",
    "pages": "pages pageinfo page pagerange pagination",
    "pmid": "pmid pubmedid medlinepmid pubmed idspmid",
    "kinds": "kinds documenttype doctype publicationtype publicationtypes pubtype itemtype referencetype type",
}


@lru_cache(maxsize=1024)
def field_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@lru_cache
def names_of(field: str, fields: Fields) -> tuple[str, ...]:
    mapped = getattr(fields, field, "")
    return (*([field_key(mapped)] if mapped else []), *(NAMES | CITATION_NAMES).get(field, field).split())


@lru_cache
def known_names(fields: Fields) -> set[str]:
    return {name for field in NAMES for name in names_of(field, fields)}


class Given:
    """A record's values, by the fields that they can fill."""

    def __init__(self, given: Mapping[str, Any], fields: Fields) -> None:
        self.values = {field_key(name): value for name, value in reversed(list(given.items()))}
        self._fields = fields

    def each(self, field: str) -> Iterator[list[str]]:
        return filter(None, (self.under(name) for name in names_of(field, self._fields)))

    def first(self, field: str) -> list[str]:
        return next(self.each(field), [])

    def under(self, *names: str) -> list[str]:
        return [text for name in names for text in _texts(self.values.get(name))]

    def fill(self, found: Mapping[str, str | None]) -> None:
        """Gives these fields a value where they have none."""
        self.values |= {field: value for field, value in found.items() if not self.first(field)}

    def has(self, names: Iterable[str]) -> bool:
        return not self.values.keys().isdisjoint(names)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        parts = [value[key] for key in _NAME_PARTS if isinstance(value.get(key), str)]
        named = (value[key] for key in ("name", "fullName", "value", "term", "href", "url", "literal") if key in value)
        yield from _texts(" ".join(parts) or next(named, None))
    elif value is not None and (text := clean(str(value))):
        yield formula[1] if (formula := re.fullmatch(r'="(.*)"', text)) else text  # how a CSV keeps Excel off a value

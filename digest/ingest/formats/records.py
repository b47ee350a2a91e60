"""Makes a record out of named fields, whatever the format called them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from digest.config.settings import Fields
from digest.ingest.cleaning.markup import paragraphs
from digest.ingest.cleaning.notices import authors_words
from digest.model import Entry, Record, Skip
from digest.text.links import arxiv_id, doi, find_urls
from digest.text.people import given_name_first, split_names
from digest.text.vocabulary import FUNCTION_WORDS
from digest.text.words import clean

MAX_ABSTRACT = 20_000
MAX_TITLE = 1_000
MAX_LINKS = 20
# So many of the last names for an abstract are also used for other text.
VAGUE_NAMES = 3

# In order of preference, in lower case and without separators.
NAMES = {
    "title": "title papertitle articletitle documenttitle itemtitle submissiontitle titleprimary primarytitle",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts summary description text",
    "authors": "authors author authornames authorlist authorfullnames authorstring creators creator authorsprimary "
    "authorshipsauthordisplayname",
    "date": "date published publishedat publicationdate publisheddate datepublished dateofpublication pubdate "
    "firstpublicationdate submitted created updatedate publicationyear publishedyear pubyear year",
    "arxiv": "arxivid arxiv eprint id paperid identifier",
    "doi": "doi",
    "categories": "categories category subjects subject primarycategory primaryclass track tags",
    "upvotes": "upvotes votes likes",
    "links": "url abs absurl link links urls paperurl pdf pdfurl pdflink githubrepo github code codeurl projectpage "
    "externalurl fulltextlink",
}
_PUBMED_IDS = ("pmid", "pubmedid", "medlinepmid")
# Only a list of papers has these.
_SCHOLARLY = {*_PUBMED_IDS, "doi", "journal", "sourcetitle", "publicationtitle", "venue", "volume", "issn", "arxivid"}
_ID_IN_TITLE = re.compile(
    r"\.? ?[(\[](arXiv: ?\S+?)(?: \[[^\]]*\])?(?: [A-Z ]+)?[)\]]$"  # Title. (arXiv:2601.00001v2 [cs.CL] UPDATED)
    r"|^\[(\d{4}\.\d{4,5}(?:v\d+)?)\] "
    r"|\.? \(?(doi: ?10\.\S+?)\)?$"
)
_REMARKS = ("comment", "comments", "note", "notes", "annote", "annotation", "extra")
# What a service's own model wrote is not the authors' text, so it is never offered as the abstract.
_GENERATED = re.compile(r"(?<![a-z])(?:ai|auto|generated|machine)(?![a-z])", re.I)


@lru_cache(maxsize=1024)
def field_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@lru_cache
def names_of(field: str, fields: Fields) -> tuple[str, ...]:
    mapped = getattr(fields, field)
    return (*([field_key(mapped)] if mapped else []), *NAMES[field].split())


@lru_cache
def known_names(fields: Fields) -> set[str]:
    return {name for field in NAMES for name in names_of(field, fields)}


class _Given:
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

    def has(self, names: Iterable[str]) -> bool:
        return not self.values.keys().isdisjoint(names)


def make_record(place: str, named: Mapping[str, Any], fields: Fields, replacement: bool = False) -> Entry:
    given = _Given(named, fields)
    title, abstract = " ".join(given.first("title")), " ".join(given.first("abstract"))
    abstract_names = names_of("abstract", fields)
    if not given.has(abstract_names) and (prose := _unknown_prose(named, title)):
        return Skip(place, f'no abstract field. Name it in digest.toml:  [fields] abstract = "{prose}"')
    if len(abstract) > MAX_ABSTRACT or len(title) > MAX_TITLE:
        limits = f"{MAX_ABSTRACT:,} characters (a title: {MAX_TITLE:,})"
        return Skip(place, f"longer than {limits}; put blank lines between papers")
    title, abstract = clean(" ".join(paragraphs(title))), authors_words(abstract)
    if not re.search(r"\w", title + abstract):
        return Skip(place, "neither a title nor an abstract")
    in_title = _ID_IN_TITLE.search(title)
    links = _links(given)
    ids = [texts[0] for field in ("arxiv", "doi") for texts in given.each(field)] + links
    ids += filter(None, in_title.groups() if in_title else ())
    arxiv, own_doi = (next(filter(None, map(read, ids)), None) for read in (arxiv_id, doi))
    in_doubt = not (arxiv or own_doi or given.has({*abstract_names[:-VAGUE_NAMES], *_SCHOLARLY}))
    if in_doubt and not abstract and not _is_a_citation(given, title, fields):
        return Skip(
            place, "it has a title, but nothing else that a paper has. Add a column of authors, DOIs or abstracts"
        )
    links += [url for text in given.under(*_REMARKS[:2]) for url in find_urls(text)]
    votes = re.fullmatch(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(?:[.,]0+)?", " ".join(given.first("upvotes")))
    return Record(
        place=place,
        replacement=replacement,
        in_doubt=in_doubt,
        title=_ID_IN_TITLE.sub("", title) or None,
        abstract=abstract or None,
        authors=_authors(given.first("authors")),
        date=_date([texts[0] for texts in given.each("date")]),
        arxiv=arxiv,
        doi=own_doi,
        other_dois=tuple(filter(None, map(doi, given.under("otherdois")))),
        categories=_categories(given.first("categories")),
        upvotes=int(re.sub(r"\D", "", votes[1])) if votes else None,
        links=tuple(dict.fromkeys(url for url in links if url != f"https://arxiv.org/abs/{arxiv}"))[:MAX_LINKS],
    )


def _is_a_citation(given: _Given, title: str, fields: Fields) -> bool:
    """Staff, songs and tickets have titles too, but mostly other columns beside them."""
    known = given.values.keys() & known_names(fields)
    is_cited = given.has(names_of("date", fields)) and (given.has(names_of("authors", fields)) or title.count(" ") >= 3)
    return bool(fields.title) or is_cited or len(known) * 3 > len(given.values) * 2


def _links(given: _Given) -> list[str]:
    pubmed = [
        f"https://pubmed.ncbi.nlm.nih.gov/{id_}/" for id_ in given.under(*_PUBMED_IDS) if re.fullmatch(r"[1-9]\d*", id_)
    ]
    return pubmed[:1] + [url for texts in given.each("links") for text in texts for url in find_urls(text)]


def _date(texts: list[str]) -> str | None:
    """Some databases give the day without its year, and the year in a field of its own."""
    texts = [re.sub(r"^([12])[,. ]?(\d{3})(?:[.,]0+)?$", r"\1\2", text) for text in texts]  # a year shown as a number
    dated = [text for text in texts if re.search(r"\d{4}|\d[/.-]\d+[/.-]\d", text)]
    if dated and re.fullmatch(r"\d{4}/*", dated[0]) and re.fullmatch(r"[A-Za-z]{3,9}\.?(?: \d\d?)?", texts[0]):
        return f"{texts[0]} {dated[0][:4]}"
    return next(iter(dated), None)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        parts = [value[key] for key in ("given", "non-dropping-particle", "family") if isinstance(value.get(key), str)]
        named = (value[key] for key in ("name", "fullName", "value", "term", "href", "url", "literal") if key in value)
        yield from _texts(" ".join(parts) or next(named, None))
    elif value is not None and (text := clean(str(value))):
        yield formula[1] if (formula := re.fullmatch(r'="(.*)"', text)) else text  # how a CSV keeps Excel off a value


def _unknown_prose(given: Mapping[str, Any], title: str) -> str | None:
    """A field that reads like an abstract: to publish the title without it would be a silent misread."""
    for name, value in given.items():
        split = value.split() if isinstance(value, str) and value != title else []
        is_prose = len(split) >= 20 and sum(word in FUNCTION_WORDS - {"and", "of"} for word in split) > len(split) / 7
        is_other_text = field_key(name) in _REMARKS or field_key(name).endswith("title") or _GENERATED.search(name)
        if is_prose and not is_other_text:
            return clean(name)[:60]
    return None


def _authors(texts: list[str]) -> tuple[str, ...]:
    names = (name.strip(" ,;") for name in (split_names(texts[0]) if len(texts) == 1 else texts))
    return tuple(given_name_first(name)[:200] for name in names if name)


def _categories(texts: Iterable[str]) -> tuple[str, ...]:
    found = []
    for text in texts:
        are_codes = re.fullmatch(r"(?:(?:[a-z-]+\.[A-Za-z-]+|[a-z]+-[a-z]+)(?:,? |,|$))+", text)
        found += re.split(r"[, ]+" if are_codes else r" ?[;|] ?", text)
    return tuple(dict.fromkeys(filter(None, found)))[:30]


def unwrap(lines: Iterable[str]) -> str:
    """Joins hard-wrapped lines. A line that ends in a hyphen was broken inside a compound."""
    return re.sub(r"(?<=\w-)\n(?!(?:and|or|to|vs)\b)", "", "\n".join(line.strip() for line in lines))

"""Makes a record out of named fields, whatever the format called them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from digest.config.settings import Fields
from digest.model import Entry, Record, Skip
from digest.text.links import arxiv_id, doi, find_urls
from digest.text.vocabulary import FUNCTION_WORDS
from digest.text.words import clean

MAX_ABSTRACT = 20_000
MAX_TITLE = 1_000
MAX_LINKS = 20

# In order of preference, in lower case and without separators.
NAMES = {
    "title": "title papertitle articletitle documenttitle itemtitle submissiontitle",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts summary description text",
    "authors": "authors author authornames authorlist authorfullnames authorstring creators creator",
    "date": "date published publishedat publicationdate publisheddate pubdate submitted created updatedate "
    "publicationyear year",
    "arxiv": "arxivid arxiv eprint id paperid identifier",
    "doi": "doi",
    "categories": "categories category subjects subject primarycategory primaryclass track tags",
    "upvotes": "upvotes votes likes",
    "links": "url abs absurl link links urls paperurl pdf pdfurl pdflink githubrepo github code codeurl projectpage",
}
_REMARKS = ("comment", "comments", "note", "notes", "annote", "annotation", "extra")
# What a service's own model wrote is not the authors' text, so it is never offered as the abstract.
_GENERATED = re.compile(r"(?<![a-z])(?:ai|auto|generated|machine)(?![a-z])", re.I)
_NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available| provided)?|abstract not available|n/?a|none|null|nan|)\W*", re.I
)


@lru_cache(maxsize=1024)
def field_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@lru_cache
def names_of(field: str, fields: Fields) -> tuple[str, ...]:
    mapped = getattr(fields, field)
    return (*([field_key(mapped)] if mapped else []), *NAMES[field].split())


def known_names(fields: Fields) -> set[str]:
    return {name for field in NAMES for name in names_of(field, fields)}


def make_record(place: str, given: Mapping[str, Any], fields: Fields, replacement: bool = False) -> Entry:
    values = {field_key(name): value for name, value in reversed(list(given.items()))}

    def each(field: str) -> Iterator[list[str]]:
        return filter(None, (list(_texts(values.get(name))) for name in names_of(field, fields)))

    def first(field: str) -> list[str]:
        return next(each(field), [])

    title, abstract = " ".join(first("title")), " ".join(first("abstract"))
    if not any(name in values for name in names_of("abstract", fields)) and (prose := _unknown_prose(given, title)):
        return Skip(place, f'no abstract field. Name it in digest.toml:  [fields] abstract = "{prose}"')
    if len(abstract) > MAX_ABSTRACT or len(title) > MAX_TITLE:
        return Skip(
            place, f"longer than {MAX_ABSTRACT:,} characters (a title: {MAX_TITLE:,}); put blank lines between papers"
        )
    abstract = "" if _NO_ABSTRACT.fullmatch(abstract) else abstract
    if not re.search(r"\w", title + abstract):
        return Skip(place, "neither a title nor an abstract")
    links = [url for texts in each("links") for text in texts for url in find_urls(text)]
    ids = [texts[0] for field in ("arxiv", "doi") for texts in each(field)] + links
    remarks = [url for name in _REMARKS[:2] for text in _texts(values.get(name)) for url in find_urls(text)]
    arxiv = next(filter(None, map(arxiv_id, ids)), None)
    votes = re.fullmatch(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(?:[.,]0+)?", " ".join(first("upvotes")))
    return Record(
        place=place,
        replacement=replacement,
        title=title or None,
        abstract=abstract or None,
        authors=_authors(first("authors")),
        date=next(iter(first("date")), None),
        arxiv=arxiv,
        doi=next(filter(None, map(doi, ids)), None),
        categories=_categories(first("categories")),
        upvotes=int(re.sub(r"\D", "", votes[1])) if votes else None,
        links=tuple(dict.fromkeys(url for url in links + remarks if url != f"https://arxiv.org/abs/{arxiv}"))[
            :MAX_LINKS
        ],
    )


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        parts = [value[key] for key in ("given", "family") if isinstance(value.get(key), str)]
        named = (value[key] for key in ("name", "value", "term", "href", "url", "literal") if key in value)
        yield from _texts(" ".join(parts) or next(named, None))
    elif value is not None and (text := clean(str(value))):
        yield text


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
    names = _split_authors(texts[0]) if len(texts) == 1 else texts
    return tuple(_first_name_first(name.strip(" ,"))[:200] for name in names if name.strip(" ,"))


def _split_authors(text: str) -> list[str]:
    text = re.sub(r" ?\([^()]*\)", "", re.sub(r" ?\([^()]*\)", "", text))  # affiliations, which may nest
    if re.search("[;|]", text):
        return re.split("[;|]", text)
    names: list[str] = []
    for part in re.split(r",? (?:and|&) ", text):
        pieces = [piece.strip() for piece in part.split(",")]
        if len(pieces) == 2 and not all(" " in piece for piece in pieces):
            names.append(part)  # Surname, Given
            continue
        for piece in pieces:
            if names and re.fullmatch(r"(?:[A-Z]\.[ -]?)+|Jr\.?", piece):
                names[-1] += f", {piece}"
            else:
                names.append(piece)
    return names


def _first_name_first(name: str) -> str:
    surname, _, given = name.partition(", ")
    return f"{given} {surname}" if given and "," not in given and not given.startswith("Jr") else name


def _categories(texts: Iterable[str]) -> tuple[str, ...]:
    found = []
    for text in texts:
        are_codes = re.fullmatch(r"(?:(?:[a-z-]+\.[A-Za-z-]+|[a-z]+-[a-z]+)(?:,? |,|$))+", text)
        found += re.split(r"[, ]+" if are_codes else r" ?[;|] ?", text)
    return tuple(dict.fromkeys(filter(None, found)))[:30]


def unwrap(lines: Iterable[str]) -> str:
    """Joins hard-wrapped lines. A line that ends in a hyphen was broken inside a compound."""
    return re.sub(r"(?<=\w-)\n(?!(?:and|or|to|vs)\b)", "", "\n".join(line.strip() for line in lines))

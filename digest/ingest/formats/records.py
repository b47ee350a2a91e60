"""Makes a record out of named fields, whatever the format called them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any, NamedTuple

from digest.config.settings import Fields
from digest.ingest.cleaning.additions import authors_words, byline_in, is_placeholder, without_title
from digest.ingest.cleaning.markup import paragraphs
from digest.ingest.cleaning.retractions import with_notice
from digest.ingest.formats.citations import pubmed_id, types_in, with_citation
from digest.ingest.formats.given import Given, field_key, known_names, names_of
from digest.model import DERIVED_NOTE, Entry, Record, Skip
from digest.text.links import arxiv_id, doi, find_urls
from digest.text.people import given_name_first, split_names
from digest.text.private import public_links, public_text
from digest.text.vocabulary import FUNCTION_WORDS
from digest.text.words import clean, words

MAX_ABSTRACT = 20_000
MAX_TITLE = 1_000
# MathML makes a text up to so many times as long.
WITH_MARKUP = 10
MAX_LINKS = 20
# So many of the last names for an abstract are also used for other text.
VAGUE_NAMES = 3

# Only a list of papers has these.
_SCHOLARLY = {
    "pmid", "pubmedid", "medlinepmid", "doi", "journal", "sourcetitle", "publicationtitle", "venue", "volume", "issn",
    "arxivid",
}  # fmt: skip
_ID_IN_TITLE = re.compile(
    r"\.? ?[(\[](arXiv: ?\S+?)(?: \[[^\]]*\])?(?: [A-Z ]+)?[)\]]$"  # Title. (arXiv:2601.00001v2 [cs.CL] UPDATED)
    r"|^\[(\d{4}\.\d{4,5}(?:v\d+)?)\] "
    r"|\.? \(?(doi: ?10\.\S+?)\)?$"
)
# A link to a profile, an address, or the raised number of an affiliation.
_AFTER_A_NAME = re.compile(r"[(\[<]?(?:ORCID:? ?)?(?:https?://|[\w.-]+@)[^\s,;|]+|[⁰¹²³⁴-⁹]+|\^\([\w,*]*\)")
_FRONT_MATTER = re.compile(
    r"""(?: (?:(?:inside|outside)\ )?(?:front|back)\ (?:cover|matter) | cover(?:\ (?:image|picture|page|\d))?
    | masthead | frontispiece | (?:title|copyright)\ page | (?:table\ of\ )?contents(?:\ list|\ continued)?
    | editorial\ board | issue\ (?:information|highlights) | (?:.*\ )?(?:publication|society)\ information
    | (?:author|subject|volume)\ index
    | (?:information|instructions?|guide)\ (?:for|to)\ authors | call\ for\ papers
    | (?:list\ of|thanks\ to(?:\ our)?|acknowledge?ment\ (?:of|to))\ reviewers
    ) (?:[:,].* | \ ?[/(].* | \ [–-]\ .* | \.)?""",
    re.I | re.VERBOSE,
)
_REMARKS = ("arxivcomment", "comment", "comments", "note", "notes", "annote", "annotation", "extra")
# Zotero keeps the ids that an item's type has no field for in its Extra, which it exports as a note.
_ZOTEROS_EXTRA = re.compile(r"(?:DOI|PMC?ID|arXiv|IS[BS]N|Publisher|Place|Number|Citation Key|_eprint): ?\S")
_ID_IN_EXTRA = re.compile(r"\b(DOI|PMID|arXiv): ?(\S+)")
# What a service's own model wrote is not the authors' text, so it is never offered as the abstract.
_GENERATED = re.compile(r"(?<![a-z])(?:ai|auto|generated|machine)(?![a-z])", re.I)


class Found(NamedTuple):
    """A record's named fields, as a format has them. Finding these is far quicker than making the record."""

    place: str
    named: Mapping[str, Any]
    replacement: bool = False
    left_out: int = 0  # lines that stood with the record, and are none of its fields

    def entry(self, fields: Fields) -> Entry:
        made = make_record(self.place, self.named, fields)
        return replace(made, replacement=self.replacement) if isinstance(made, Record) else made


def with_one_abstract_field(found: list[Found | Entry], fields: Fields) -> list[Found | Entry]:
    """Where a file has "Summary" beside "Abstract", that is somebody's summary, also in a record with no abstract."""
    names = names_of("abstract", fields)
    lesser: set[str] = set()
    for labels in {tuple(each.named) for each in found if isinstance(each, Found)}:
        keys = set(map(field_key, labels))
        lesser.update([name for name in dict.fromkeys(names) if name in keys][1:])

    def without_lesser(each: Found) -> Found:
        named = {name: None if field_key(name) in lesser else value for name, value in each.named.items()}
        return each._replace(named=named)

    return [without_lesser(each) if isinstance(each, Found) and lesser else each for each in found]


def is_remark(key: str) -> bool:
    """Whether a field holds the words of whoever saved the record."""
    return key in _REMARKS


def make_record(place: str, named: Mapping[str, Any], fields: Fields) -> Entry:
    given = Given(named, fields)
    title, abstract = " ".join(given.first("title")), " ".join(given.first("abstract"))
    abstract_names = names_of("abstract", fields)
    if not given.has(abstract_names) and (prose := _unknown_prose(named, title)):
        return Skip(place, f'no abstract field. Name it in digest.toml:  [fields] abstract = "{prose}"')
    title = _title(given)
    if len(abstract) <= WITH_MARKUP * MAX_ABSTRACT:
        abstract = without_title(public_text(authors_words(abstract)), title)
    if len(title) > MAX_TITLE or (len(abstract) > MAX_ABSTRACT and not title):
        limits = f"{MAX_ABSTRACT:,} characters (a title: {MAX_TITLE:,})"
        return Skip(place, f"longer than {limits}; put blank lines between papers")
    if not re.search(r"\w", title + abstract):
        return Skip(place, "neither a title nor an abstract")
    if len(abstract) < 200 and _is_front_matter(title, given):
        return Skip(place, "it is a journal's cover, contents or the like, not a paper")
    if byline := title and byline_in(abstract):
        given.fill({"authors": byline[0], "venue": byline[1]})
    if byline or len(abstract) > MAX_ABSTRACT:
        abstract = ""

    for remark in filter(_ZOTEROS_EXTRA.match, given.under("extra", "note")):
        given.fill({kind.lower(): found for kind, found in _ID_IN_EXTRA.findall(remark)})
    links = list(public_links([url for texts in given.each("links") for text in texts for url in find_urls(text)]))
    arxiv, own_doi = _ids(given, links, title)
    in_doubt = not (arxiv or own_doi or given.has({*abstract_names[:-VAGUE_NAMES], *_SCHOLARLY}))
    if in_doubt and not abstract and not _is_a_citation(given, title, fields):
        remedy = "Add a column of authors, DOIs or abstracts"
        return Skip(place, f"it has a title, but nothing else that a paper has. {remedy}")
    if pmid := pubmed_id(given, links):
        links.insert(0, f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/")
    comments = given.under("arxivcomment") if arxiv else []  # any other may be by whoever saved the record
    links += public_links([url for text in comments for url in find_urls(text)], is_authors=True)
    votes = re.fullmatch(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(?:[.,]0+)?", " ".join(given.first("upvotes")))
    record = Record(
        place=place,
        in_doubt=in_doubt,
        title=_ID_IN_TITLE.sub("", title) or None,
        abstract=abstract or None,
        authors=_authors(given.first("authors")),
        date=_date([texts[0] for texts in given.each("date")]),
        arxiv=arxiv,
        doi=own_doi,
        other_dois=tuple(filter(None, map(doi, given.under("otherdois")))),
        pmid=pmid,
        categories=_categories(given.first("categories")),
        upvotes=int(re.sub(r"\D", "", votes[1])) if votes else None,
        links=tuple(dict.fromkeys(url for url in links if url != f"https://arxiv.org/abs/{arxiv}"))[:MAX_LINKS],
    )
    types = [*types_in(given), *given.under("notice")]
    if given.under("isretracted")[:1] in (["True"], ["true"], ["TRUE"]):
        types.append("retracted")
    return with_citation(with_notice(record, types, comments, given.under("noticefor")), given)


def _is_front_matter(title: str, given: Given) -> bool:
    """The journal's name may stand before it."""
    journal, split = set(words(" ".join([*given.first("venue"), *given.under("feedtitle")]))), title.split()
    name = list(takewhile(lambda word: journal.issuperset(words(word)), split))
    starts = [0, *range(2, len(name) + 1)]
    return any(_FRONT_MATTER.fullmatch(" ".join(split[start:])) for start in starts)


def _title(given: Given) -> str:
    """PubMed puts a translated title in brackets. A headline that Digest derived and exported is no title."""
    if any(DERIVED_NOTE in remark for remark in given.under(*_REMARKS)):
        return ""
    for text in chain(*given.each("title"), given.under("originaltitle")):
        title = clean(" ".join(paragraphs(text[: WITH_MARKUP * MAX_TITLE + 1])))
        if not is_placeholder(title):
            return re.sub(r"^\[([^\[\]]+ [^\[\]]+)\]\.?$", r"\1", title)
    return ""


def _ids(given: Given, links: list[str], title: str) -> tuple[str | None, str | None]:
    """Its arXiv id and DOI. Only the first link is surely its own: a later one may be to a paper that it cites."""
    in_title = _ID_IN_TITLE.search(title)
    texts = [texts[0] for field in ("arxiv", "doi") for texts in given.each(field)] + links[:1]
    texts += filter(None, in_title.groups() if in_title else ())
    return next(filter(None, map(arxiv_id, texts)), None), next(filter(None, map(doi, texts)), None)


def _is_a_citation(given: Given, title: str, fields: Fields) -> bool:
    """Staff, songs and tickets have titles too, but mostly other columns beside them."""
    known = given.values.keys() & known_names(fields)
    is_cited = given.has(names_of("date", fields)) and (given.has(names_of("authors", fields)) or title.count(" ") >= 3)
    return bool(fields.title) or is_cited or len(known) * 3 > len(given.values) * 2


def _date(texts: list[str]) -> str | None:
    """Some databases give the day without its year, and the year in a field of its own."""
    texts = [re.sub(r"^([12])[,. ]?(\d{3})(?:[.,]0+)?$", r"\1\2", text) for text in texts]  # a year shown as a number
    dated = [text for text in texts if re.search(r"\d{4}|\d[/.-]\d+[/.-]\d", text)]
    if dated and re.fullmatch(r"\d{4}/*", dated[0]) and re.fullmatch(r"[A-Za-z]{3,9}\.?(?: \d\d?)?", texts[0]):
        return f"{texts[0]} {dated[0][:4]}"
    return next(iter(dated), None)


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
    texts = [clean(_AFTER_A_NAME.sub("", " ".join(paragraphs(text)))) for text in texts]
    texts = [re.sub(r"[,; ]*(?:…|\.\.\.)", ";" if ";" in text else ",", text).strip(", ") for text in texts]
    names = (name.strip(" ,;") for name in (split_names(texts[0]) if len(texts) == 1 else texts))
    return tuple(given_name_first(name)[:200] for name in names if re.search(r"\w", name))


def _categories(texts: Iterable[str]) -> tuple[str, ...]:
    found = []
    for text in texts:
        are_codes = re.fullmatch(r"(?:(?:[a-z-]+\.[A-Za-z-]+|[a-z]+-[a-z]+)(?:,? |,|$))+", text)
        found += re.split(r"[, ]+" if are_codes else r" ?[;|] ?", text)
    return tuple(dict.fromkeys(filter(None, found)))[:30]

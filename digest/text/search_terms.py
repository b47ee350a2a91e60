"""What a paper is found by. The site's index and the archive's both take it from here, so both find the same papers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from digest.model import Paper
from digest.text.forms import folded_words
from digest.text.keys import root
from digest.text.links import own_links
from digest.text.vocabulary import FUNCTION_WORDS

MOST_ABBREVIATIONS = 2000
# What comes along when an id is pasted. These patterns and the next are also handed to the browser.
ID_WRAPPING = (
    r"\s*\[[a-z-]+(?:\.[a-z-]+)?\][\s.,;)\]]*$",  # [cs.AI]
    r"""^[\s(\[<"'“]+""",
    r"""[\s.,;)\]>"'”]+$""",
    r"[?&]utm_.*$",
)
ID_PATTERNS = (
    r"(?:^|#)(p[\da-f]{11})$",  # Digest's own id, or its permanent link
    r"(?:^|arxiv[:.\s]\s*|/(?:abs|pdf|html|papers)/)"  # arXiv:2601.00001v2, or a link to it
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?/?(?:[?#]\S*)?$",
    r"(?:^|doi[:\s]\s*|/)(10\.\d{4,9}(?:/|%2f)[^\s?#]+)(?:[?#]\S*)?$",  # doi:10.5555/reef.1, or a link to it
    r"(?:^(?:pmid[:\s]*)?|pubmed\.ncbi\.nlm\.nih\.gov/)(\d{7,9})/?(?:[?#]\S*)?$",  # PMID 12345678, or a link to it
    r"^https?://(?:www\.)?(\S+?)/?$",  # any other link
)
_WRAPPING, _IDS = (list(map(re.compile, patterns)) for patterns in (ID_WRAPPING, ID_PATTERNS))
# An arXiv id or a DOI that stands among other text, as in the margin of a PDF.
ID_IN_TEXT = r"\S*?\b(?:\d{4}\.\d{4,5}(?:v\d+)?\b|10\.\d{4,9}/\S)\S*"
_COMPOUND = re.compile(r"\b\w++(?:-\w++)+")
_RAISED = re.compile(r"[⁰¹²³⁴-⁹₀-₉]|\$[_^]")

# By a term: each abbreviation that it is, or whose long form it starts, with that long form.
Abbreviations = Mapping[str, Sequence[tuple[str, str]]]


def identifier(text: str) -> str | None:
    """The same for every way to write one id or link."""
    text = text[:2000].lower()
    for wrapping in _WRAPPING:
        text = wrapping.sub("", text, count=1)
    found = (pattern.search(text) for pattern in _IDS)
    return next((match[1].replace("%2f", "/") for match in found if match), None)


def exact_terms(paper: Paper) -> list[str]:
    """Its ids and links, its authors by their initials, and the words of its venue and kinds, each marked with "="."""
    ids = [f"={found}" for found in map(identifier, (paper.id, *own_links(paper))) if found]
    ids += [initial_term(given, name[-1]) for name in map(folded_words, paper.authors) for given in name[:-1]]
    return ids + label_terms("venue", paper.venue or "") + label_terms("kind", " ".join(paper.kinds))


def initial_term(given: str, family: str) -> str:
    """An author as a citation writes them."""
    return f"={family} {given[0]}"


def label_terms(label: str, text: str) -> list[str]:
    return [f"={label}:{term}" for term in content_roots(folded_words(text))]


def joined_compounds(text: str) -> list[str]:
    """A compound also counts as one word, so that "finetuning" finds "fine-tuning", and "S3G" finds "S³G"."""
    pieces = text.split()
    hyphened = " ".join([piece for piece in pieces if "-" in piece])
    joined = folded_words(" ".join(_COMPOUND.findall(hyphened)).replace("-", ""))
    if _RAISED.search(text):
        names = (name for piece in filter(_RAISED.search, pieces) for name in {piece, *piece.split("-")})
        joined += ["".join(folded_words(name)) for name in names if _RAISED.search(name)]
    return list(filter(None, joined))


def content_roots(words: Sequence[str]) -> list[str]:
    """Without the small words, unless there are no others."""
    return list(map(root, [word for word in words if word not in FUNCTION_WORDS] or words))


def usual_abbreviations(definitions: Iterable[tuple[str, str, int]]) -> Abbreviations:
    """The commonest, each in its commonest meaning. One that is also a word of its long form would match too much."""
    meanings: dict[str, str] = {}
    for short, long, _ in sorted(definitions, key=lambda row: -row[2]):
        if len(meanings) == MOST_ABBREVIATIONS:
            break
        if short.lower() not in FUNCTION_WORDS:
            meanings.setdefault(short.lower(), long.lower())
    found = defaultdict(list)
    for short, long in sorted(meanings.items()):
        term, terms = root(short), content_roots(long.split())
        for key in (term, terms[0]) if term not in terms else ():
            found[key].append((term, " ".join(terms)))
    return found

"""The kinds of paper, as sources name them and as titles give them away; and venues as people type them."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from digest.text.words import words

# For each kind, the most specific first: a source's type for it, in lower case and without separators.
_TYPES = {
    "protocol": r".*protocol",
    "systematic review": r"systematicreview",
    "meta-analysis": r"(?:network)?metaanalysis",
    "trial": r".*(?:clinical|controlled|randomi[sz]ed|equivalence)trial.*|trial",
    "guideline": r"(?:practice)?guideline",
    "case report": r"casereports?",
    "review": r"(?:scoping|literature)?review(?:article)?|shortsurvey",
    "editorial": r"editorial(?:material)?",
    "letter": r"letter",
    "chapter": r"(?:book)?(?:chapter|section)|chap|incollection|inbook",
    "conference paper": r"(?:conference|proceedings)(?:andworkshop)?(?:papers?|article|proceedings?)?|inproceedings"
    r"|paperconference|conf|cpaper",
    "book": r"book|monograph",
    "thesis": r"(?:phd|masters)?thesis|dissertation|thes",
    "report": r"(?:tech)?report|rprt",
    "preprint": r"preprint|postedcontent|unpb",
}
KINDS = tuple(_TYPES)
# A reader judges a paper by these. The others only say where it stands.
MATTER = KINDS[: KINDS.index("chapter")]
_IN_TITLES = {
    "protocol": r"\b(?:study|trial|review) protocol\b|\bprotocol (?:for|of) an? .*\b(?:trial|study|review|analysis)\b",
    "systematic review": r"\bsystematic (?:literature |scoping )?review\b",
    "meta-analysis": r"\bmeta-? ?analysis\b",
    "trial": r"\b(?:randomi[sz]ed|phase [\dI/]+[ab]?)\b[\w ,-]{0,60}\btrial\b",
    "guideline": r"\bpractice guidelines?(?: (?:for|on|from|by)\b|:|\W*$)",
    "case report": r"\bcase report\b",
    "review": r"\b(?:scoping|narrative|literature|umbrella|integrative|critical|rapid) review\b|(?:^|: )a review\b",
    "editorial": r"^editorial(?::|$)",
    "letter": r"^letter to the editors?\b",
}
# bioRxiv and medRxiv, which date theirs; then arXiv, Research Square, SSRN, Preprints.org, ChemRxiv, Authorea and OSF.
PREPRINT_DOI = re.compile(
    r"10\.\d+/\d{4}\.\d\d\.\d\d\.|10\.1101/\d+$|10\.(?:48550|21203|2139|20944|26434|22541|312\d\d)/"
)
_SURVEY = re.compile(
    r"""(?: \b(?:systematic|scoping|comprehensive|literature)\ (?:survey|review)\b | \bwe\ survey\b
    | (?:^|:\ )(?:an?\ (?:\w+\ )?|this\ )?(?:survey|review)(?:\ (?:on|of|and)\b|\.|$)
    | \bthis\ survey\ (?:paper|\w+s)\b )""",
    re.I | re.VERBOSE,
)
_TITLE_PATTERNS = {kind: re.compile(pattern, re.I) for kind, pattern in _IN_TITLES.items()}


def kinds_of(types: Iterable[str], title: str) -> tuple[str, ...]:
    keys = ["".join(words(part)) for listed in types for part in re.split("[;|]", listed[:200])]
    found = {kind for key in keys for kind, pattern in _TYPES.items() if re.fullmatch(pattern, key)}
    found |= {kind for kind, pattern in _TITLE_PATTERNS.items() if pattern.search(title)}
    if "protocol" in found:  # it only plans them
        found -= {"systematic review", "meta-analysis", "trial", "review"}
    if "systematic review" in found:
        found.discard("review")
    return in_order(found)


def in_order(kinds: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(kinds), key=KINDS.index))


def is_of_kind(kinds: Iterable[str], wanted: str) -> bool:
    """A systematic review is a review too."""
    return any(kind == wanted or (kind, wanted) == ("systematic review", "review") for kind in kinds)


def is_venue(venue: str | None, pattern: str) -> bool:
    """The whole name, in any case and punctuation: "lancet" is "The Lancet". A * stands for anything."""

    def bare(name: str) -> str:
        return "*".join("".join(w for w in words(part) if w not in ("the", "and")) for part in name.split("*"))

    return bool(venue) and fnmatchcase(bare(venue or ""), bare(pattern))


def is_survey(text: str) -> bool:
    """Whether a paper surveys its field, rather than uses "survey data"."""
    return bool(_SURVEY.search(text))

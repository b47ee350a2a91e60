"""What a search asks for. `site/js/search-query.js` reads a query in the same way."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from digest.text.forms import folded_words, root
from digest.text.vocabulary import FUNCTION_WORDS

MOST_PARTS = 8
SHORTEST_PREFIX = 3
MOST_ABBREVIATIONS = 2000

_IDS = [
    re.compile(pattern)
    for pattern in (
        r"(?:^|#)(p[\da-f]{11})$",
        r"(?:^|arxiv[:.] ?|/(?:abs|pdf|html|papers)/)"
        r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?/?$",
        r"(?:^|doi: ?|/)(10\.\d{4,9}/\S+)$",
        r"^https?://(?:www\.)?(\S+?)/?$",
    )
]

# By a term: each abbreviation that it is, or whose long form it starts, with that long form.
Abbreviations = Mapping[str, Sequence[tuple[str, str]]]


@dataclass(frozen=True)
class Part:
    ways: list[list[str]]  # a paper must have all the terms of one
    is_optional: bool = False  # a small word, which counts only as a name


@dataclass(frozen=True)
class Query:
    parts: list[Part]
    names: list[str] = field(default_factory=list)  # its words, of which two may be a person's
    phrases: list[list[str]] = field(default_factory=list)
    prefix: str = ""  # its last word, which may be unfinished


def identifier(text: str) -> str | None:
    found = (pattern.search(text.strip().lower()) for pattern in _IDS)
    return next((match[1].replace("%2f", "/") for match in found if match), None)


def parse(text: str, abbreviations: Abbreviations) -> Query:
    if id_ := identifier(text):
        return Query([Part([[f"={id_}"]])])
    quoted = (list(map(root, folded_words(phrase))) for phrase in re.findall(r'["“]([^"”]+)["”]', text))
    compounds = [words for piece in re.split(r"[^\w\u0300-\u036f-]+", text) if (words := folded_words(piece))]
    telling = [words for words in compounds if words[1:] or words[0] not in FUNCTION_WORDS]
    wanted = (telling or compounds)[:MOST_PARTS]
    parts = [Part([_telling_roots(words), *[[root("".join(words))]] * (len(words) > 1)]) for words in wanted]
    _add_abbreviations(parts, abbreviations)
    last = wanted[-1] if wanted and wanted[-1] is compounds[-1] and not re.search(r'["”]\s*$', text) else [""]
    small = [words for words in compounds if words not in wanted][:2]
    return Query(
        parts + [Part([[root(words[0])]], is_optional=True) for words in small],
        [word for words in compounds for word in words][:MOST_PARTS],
        [phrase for phrase in quoted if phrase[1:]],
        last[0] if len(last) == 1 and len(last[0]) >= SHORTEST_PREFIX else "",
    )


def _telling_roots(words: list[str]) -> list[str]:
    return list(map(root, [word for word in words if word not in FUNCTION_WORDS] or words))


def _add_abbreviations(parts: list[Part], abbreviations: Abbreviations) -> None:
    """An abbreviation may stand for its part, or for all the parts that spell it out."""
    spelled = [" ".join(part.ways[0]) for part in parts]
    for start, part in enumerate(parts):
        for short, long in abbreviations.get(part.ways[0][0], ()):
            if spelled[start] == short:
                part.ways.append(long.split())
            ends = (end for end in range(start + 1, len(parts) + 1) if " ".join(spelled[start:end]) == long)
            for spelling in parts[start : next(ends, start)]:
                spelling.ways.append([short])


def usual_abbreviations(definitions: Iterable[tuple[str, str, int]]) -> Abbreviations:
    """The commonest, each in its commonest meaning. One that is also a word of its long form would match too much."""
    meanings: dict[str, str] = {}
    for short, long, _ in sorted(definitions, key=lambda row: (-row[2], row)):
        if len(meanings) < MOST_ABBREVIATIONS and short.lower() not in FUNCTION_WORDS:
            meanings.setdefault(short.lower(), long.lower())
    found = defaultdict(list)
    for short, long in sorted(meanings.items()):
        term, terms = root(short), _telling_roots(long.split())
        for key in (term, terms[0]) if term not in terms else ():
            found[key].append((term, " ".join(terms)))
    return found

"""What a search asks for. `site/js/search-query.js` reads a query in the same way."""

import re
from dataclasses import dataclass, field

from digest.text.forms import folded, folded_words
from digest.text.keys import root
from digest.text.search_terms import ID_IN_TEXT, Abbreviations, content_roots, identifier, initial_term, label_terms
from digest.text.vocabulary import FUNCTION_WORDS

SHORTEST_PREFIX = 3
# kind:trial, venue:"fictional medicine"
_LABELLED = re.compile(r'\b(venue|kind):(["“][^"”]*["”]?|\S+)')


@dataclass(frozen=True)
class Part:
    ways: list[list[str]]  # a paper must have all the terms of one


@dataclass(frozen=True)
class Query:
    parts: list[Part]
    names: list[str] = field(default_factory=list)  # its words, of which two may be a person's
    phrases: list[list[str]] = field(default_factory=list)
    prefix: str = ""  # its last word, which may be unfinished


def parse(text: str, abbreviations: Abbreviations) -> Query:
    if found := identifier(text):
        return Query([Part([[f"={found}"]])])
    labelled = [label_terms(label, value) for label, value in _LABELLED.findall(folded(text))]
    ids = [[f"={found}"] for found in map(identifier, re.findall(ID_IN_TEXT, text)) if found]
    text = _LABELLED.sub(" ", folded(re.sub(ID_IN_TEXT, " ", text) if ids else text))
    phrases = [folded_words(phrase) for phrase in re.findall(r'["“]([^"”]+)["”]', text)]
    compounds = [words for piece in re.split(r"[^\w-]+", text) if (words := folded_words(piece))]
    content = [words for words in compounds if len(words) > 1 or words[0] not in FUNCTION_WORDS]
    wanted = content or compounds
    parts = list(map(_part, wanted))
    _add_abbreviations(parts, abbreviations)
    for part, words in zip(parts, wanted, strict=True):
        if len("".join(words)) <= 2:  # it may be an initial
            part.ways.extend([initial_term(words[0], other[-1])] for other in wanted if other is not words)
        part.ways.extend(ids)  # the paper with that id needs none of the words
    if ids and not parts:
        parts = [Part(ids)]
    prefix = ""
    is_still_typed = wanted and wanted[-1] is compounds[-1] and not re.search(r'["”]\s*$', text)
    if is_still_typed and len(wanted[-1]) == 1 and len(wanted[-1][0]) >= SHORTEST_PREFIX:
        prefix = wanted[-1][0]
    names = [word for words in compounds for word in words]
    return Query(
        [Part([terms]) for terms in labelled if terms] + parts,
        names,
        [phrase for phrase in phrases if len(phrase) > 1],
        prefix,
    )


def _part(words: list[str]) -> Part:
    """A compound is found by its words, or written as one."""
    if len(words) == 1:
        return Part([[root(words[0])]])
    return Part([content_roots(words), [root("".join(words))]])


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

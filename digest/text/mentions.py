"""The one way in which a typed word or phrase is found in a text, for rules, pins, readers and mutes.

Words match by their roots, as in search: "robot manipulation" finds "robotic manipulators", and "tumour" "tumors".
Hyphens do not count, so "finetuning" finds "fine-tuning". A short abbreviation such as "POS" has only its plural.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from digest.text.forms import folded_words, root

_SHORT_ABBREVIATION = re.compile(r"\b([A-Z]{2,4})s?\b")
# How many words of the text, and how many of the phrase, may be written as one on the other side.
_JOINS = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3))


class _Phrase(NamedTuple):
    words: list[str]
    abbreviations: set[str]
    start: str  # how each of its forms starts, if written as one word


def mentions(text: str, phrase: str) -> int:
    """How many times."""
    wanted, (split, letters) = _read_phrase(phrase), _read_text(text)
    if not wanted.words or wanted.start not in letters:
        return 0
    starts = (place for place, word in enumerate(split) if word[0] == wanted.start[0])
    return sum(_opens_with(split[place : place + 3 * len(wanted.words)], wanted.words, wanted) for place in starts)


def _opens_with(split: Sequence[str], rest: Sequence[str], wanted: _Phrase) -> bool:
    if not rest:
        return True
    return any(
        _is_form_of("".join(split[:in_text]), "".join(rest[:in_phrase]), wanted)
        and _opens_with(split[in_text:], rest[in_phrase:], wanted)
        for in_text, in_phrase in _JOINS
        if in_text <= len(split) and in_phrase <= len(rest)
    )


def _is_form_of(word: str, other: str, wanted: _Phrase) -> bool:
    if other in wanted.abbreviations:
        return word in (other, f"{other}s")
    return word[:2] == other[:2] and root(word) == root(other)


@lru_cache(maxsize=3000)
def _read_phrase(phrase: str) -> _Phrase:
    split = folded_words(_SHORT_ABBREVIATION.sub(r"\1", phrase))
    first = root(split[0]) if split else ""
    # The rules change no letter of a root but its last.
    return _Phrase(split, set(map(str.lower, _SHORT_ABBREVIATION.findall(phrase))), first[:-1] or first)


@lru_cache(maxsize=3000)
def _read_text(text: str) -> tuple[list[str], str]:
    split = folded_words(text)
    return split, "".join(split)

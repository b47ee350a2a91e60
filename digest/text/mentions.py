"""The one way in which a typed word or phrase is found in a text, for rules, pins, readers and mutes.

A word matches its own inflections and spellings: "rats" finds "rat" and not "rate", and "tumour" finds "tumors". In a
phrase, a long word also matches its relatives, so "robot manipulation" finds "robotic manipulators". Hyphens do not
count, so "finetuning" finds "fine-tuning". A short abbreviation such as "POS" has only its plural.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from digest.text.forms import folded_words
from digest.text.keys import root, verb_key, word_key

_SHORT_ABBREVIATION = re.compile(r"\b([A-Z]{2,4})s?\b")
# How many words of the text, and how many of the phrase, may be written as one on the other side.
_JOINS = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3))
# A shorter root is often shared by chance, as by "rat" and "rate", or "plan" and "plane".
SHORTEST_SHARED_ROOT = 5


class _Phrase(NamedTuple):
    words: list[str]
    abbreviations: set[str]
    start: str  # how each of its forms starts, if written as one word


def mentions(text: str, phrase: str) -> int:
    """How many times."""
    wanted, (split, letters) = _read_phrase(phrase), _read_text(text)
    if not wanted.words or wanted.start not in letters:
        return 0
    starts = (place for place, word in enumerate(split) if word_key(word)[0] == wanted.start[0])
    return sum(_opens_with(split[place : place + 3 * len(wanted.words)], wanted.words, wanted) for place in starts)


def _opens_with(split: Sequence[str], rest: Sequence[str], wanted: _Phrase) -> bool:
    if not rest:
        return True
    for in_text, in_phrase in _JOINS:
        word, typed = "".join(split[:in_text]), "".join(rest[:in_phrase])
        is_chance = in_text > 1 and word.isalpha() and len(word) < SHORTEST_SHARED_ROOT  # "vitamin C at" has no cat
        is_match = in_text <= len(split) and in_phrase <= len(rest) and _is_form_of(word, typed, wanted)
        if is_match and not is_chance and _opens_with(split[in_text:], rest[in_phrase:], wanted):
            return True
    return False


def _is_form_of(word: str, typed: str, wanted: _Phrase) -> bool:
    if typed in wanted.abbreviations:
        return word in (typed, f"{typed}s")
    is_relative = len(wanted.words) > 1 and root(word) == root(typed) and len(root(word)) >= SHORTEST_SHARED_ROOT
    return is_relative or verb_key(word) == verb_key(typed)


@lru_cache(maxsize=3000)
def _read_phrase(phrase: str) -> _Phrase:
    split = folded_words(_SHORT_ABBREVIATION.sub(r"\1", phrase))
    first = root(split[0]) if split else ""
    return _Phrase(split, set(map(str.lower, _SHORT_ABBREVIATION.findall(phrase))), first[:-2] or first[:1])


@lru_cache(maxsize=3000)
def _read_text(text: str) -> tuple[list[str], str]:
    """Its words, and their keys written as one word."""
    split = folded_words(text)
    return split, "".join(map(word_key, split))

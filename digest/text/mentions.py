"""The one way in which a typed word or phrase is found in a text, for rules, pins, readers and mutes.

A word matches its own inflections and spellings: "rats" finds "rat" and not "rate", and "tumour" finds "tumors". In a
phrase, a long word also matches its relatives, so "robot manipulation" finds "robotic manipulators". Hyphens do not
count, so "finetuning" finds "fine-tuning". A short abbreviation such as "POS" has only its plural.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from digest.text.forms import folded_words, root

# Each ends in "s", and is no plural.
_SINGULAR = re.compile(r".*(?:ss|[^p]us|is|...ics)|news|series|species|lens|bias|gas|atlas|canvas|alias|corpus|campus")
_IRREGULAR = {"mice": "mouse", "children": "child", "men": "man", "women": "woman", "feet": "foot", "teeth": "tooth"}
_BRITISH = (
    (r"(?<=...[iy])s(?=ations?$|ers?$|e[ds]?$|ing$)", "z"),  # optimise
    (r"(?<=...)our(?=s?$|al$|ed$|ing$)", "or"),  # tumour
    (r"(?<=..[bt])re(?=s?$)", "er"),  # centre
    (r"(?<=.)ae(?=..)|^oe(?=[ds])|(?<=rrh)oe|(?<=^f)oe(?=t)", "e"),  # anaemia, oedema
)
# An ending, and what a base form has in its place.
_ENDINGS = (
    (r"(?<=..)s", ""),  # rats
    (r"(?<=..)ie[sd]", "y"),  # studies
    (r"(?:(?<=..[xzo])|(?<=[sc]h))es", ""),  # boxes
    (r"(?<=....)[sz]es", "sis"),  # analyses
    (r"(?<=....)ices", "ix"),  # matrices
    (r"(?<=...)ae", "a"),  # larvae
    (r"(?<=....)i", "us"),  # fungi
    (r"(?<=....[ir])a", "um"),  # bacteria
)
_VERB = re.compile(r"(?P<stem>.*[aeiouy].*)(?:(?<!e)ed|ing)")
# Such a word doubles its last letter before an ending: "rat" gives "ratted", so "rated" comes from "rate".
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_SHORT_ABBREVIATION = re.compile(r"\b([A-Z]{2,4})s?\b")
# How many words of the text, and how many of the phrase, may be written as one on the other side.
_JOINS = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3))
# A shorter root is often shared by chance, as by "rat" and "rate", or "plan" and "plane".
SHORTEST_SHARED_ROOT = 5


@lru_cache(maxsize=200_000)
def regular(word: str) -> str:
    """In American spelling, and in the singular if its plural follows no rule."""
    for british, american in _BRITISH:
        word = re.sub(british, american, word)
    return _IRREGULAR.get(word, word)


@lru_cache(maxsize=200_000)
def base_forms(word: str) -> frozenset[str]:
    """The word, and each word that it may be an inflection of."""
    if _SINGULAR.fullmatch(word):
        return frozenset([word])
    forms = {word, *(re.sub(f"{ending}$", base, word) for ending, base in _ENDINGS)}
    if word.endswith(("ses", "zes")) and _SINGULAR.fullmatch(singular := f"{word[:-3]}s"):  # viruses
        forms.add(singular)
    if verb := _VERB.fullmatch(word):
        stem = verb["stem"]
        forms.add(f"{stem}e")
        if not _SHORT_SYLLABLE.fullmatch(stem) and len(stem) > 2:
            forms.add(stem)
        if len(stem) > 3 and stem[-1] == stem[-2] and not re.fullmatch(r"[^aeiou]*[aeiou](?:ll|ss|ff)", stem):
            forms.add(stem[:-1])  # planning, but not filling
    return frozenset(forms)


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
    if word[:2] != typed[:2]:
        return False
    is_relative = len(wanted.words) > 1 and root(word) == root(typed) and len(root(word)) >= SHORTEST_SHARED_ROOT
    return is_relative or not base_forms(word).isdisjoint(base_forms(typed))


@lru_cache(maxsize=3000)
def _read_phrase(phrase: str) -> _Phrase:
    split = _read_text(_SHORT_ABBREVIATION.sub(r"\1", phrase))[0]
    shortest = min([root(split[0]), *base_forms(split[0])], key=len) if split else ""
    return _Phrase(split, set(map(str.lower, _SHORT_ABBREVIATION.findall(phrase))), shortest[:-2] or shortest[:1])


@lru_cache(maxsize=3000)
def _read_text(text: str) -> tuple[list[str], str]:
    split = list(map(regular, folded_words(text)))
    return split, "".join(split)

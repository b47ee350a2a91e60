"""Abbreviations, as the abstracts themselves define them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest

from digest.text.keys import key_words

_IN_BRACKETS = re.compile(r" \(([A-Za-z\d][A-Za-z\d-]{1,9})\)")
_LEAD_UP = re.compile(r"[^\W_][\w'’ -]*$")
# A use without a definition gets the usual meaning only if so many papers give it, and few give another.
LEAST_DEFINITIONS = 2
USUAL_SHARE = 0.7
# Two long forms of one abbreviation are one term if each of their words has this share of letters in common.
ALIKE = 0.8


def definitions(text: str) -> dict[str, str]:
    """Each "long form (SHORT)" of a text, by the short form in the singular."""
    found = {}
    for match in _IN_BRACKETS.finditer(text):
        short = match[1].removesuffix("s")
        lead_up = _LEAD_UP.search(text[max(0, match.start() - 100) : match.start()])
        if sum(map(str.isupper, short)) >= 2 and lead_up and (long := _long_form(short, lead_up[0])):
            found[short] = long
    return found


def _long_form(short: str, lead_up: str) -> str | None:
    """The fewest last words that hold the letters in order and begin with the first (Schwartz and Hearst, 2003)."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    starts = [word.start() for word in re.finditer(r"[^\W_]+", lead_up)][::-1][: len(letters) + 2]
    if len(starts) >= len(letters) and [lead_up[start].lower() for start in starts[: len(letters)]] == letters[::-1]:
        start = starts[len(letters) - 1]  # plain initials, which a later letter must not cut short
        return lead_up[lead_up.rfind(" ", 0, start) + 1 :]  # "multi-modal …" is not "modal …"
    for start in starts:
        rest = iter(lead_up[start + 1 :].lower())
        if lead_up[start].lower() == letters[0] and all(letter in rest for letter in letters[1:]):
            return lead_up[start:] if len(lead_up) - start > len(short) + 2 and short not in lead_up[start:] else None
    return None


def defined_terms(text: str) -> list[tuple[str, str]]:
    """Each abbreviation that a text defines, with its long form, both as keys of phrases."""
    return [("".join(key_words(short)), " ".join(key_words(long))) for short, long in definitions(text).items()]


def _are_variants(one: str, other: str) -> bool:
    """As "generative" and "generated content" are, but not "spiking" and "Siamese neural network"."""
    pairs = zip_longest(one.split(), other.split(), fillvalue="")
    return all(a == b or _are_alike(a, b) for a, b in pairs)


@lru_cache(maxsize=50_000)
def _are_alike(one: str, other: str) -> bool:
    may_be = 2 * sum(map(other.__contains__, one)) >= ALIKE * (len(one) + len(other)) - 0.01  # far quicker
    return may_be and SequenceMatcher(None, one, other).ratio() >= ALIKE


def meanings_of(counted: Iterable[tuple[str, str, int]]) -> dict[str, dict[str, int]]:
    """For each abbreviation, how many papers give it each long form."""
    meanings: dict[str, dict[str, int]] = {}
    for short, long, count in counted:
        longs = meanings.setdefault(short, {})
        longs[long] = longs.get(long, 0) + count
    return meanings


class Glossary:
    """What each abbreviation usually stands for in one digest. It works on the keys of phrases."""

    def __init__(self, counted: Iterable[tuple[str, str, int]]) -> None:
        self._long: dict[str, str] = {}
        self._shorts: defaultdict[str, list[str]] = defaultdict(list)
        for short, longs in sorted(meanings_of(counted).items()):
            total = sum(longs.values())
            if total < LEAST_DEFINITIONS:
                continue
            _, long = max(zip(longs.values(), longs, strict=True))
            variants = sorted(form for form in longs if form != long and _are_variants(form, long))
            if sum(longs[form] for form in (long, *variants)) >= max(LEAST_DEFINITIONS, USUAL_SHARE * total):
                self._long |= dict.fromkeys([short, *variants], long)
                self._shorts[long] += [short, *variants]

    def spelled_out(self, key: str) -> str:
        return self._long.get(key) or " ".join(self._long.get(word, word) for word in key.split())

    def has_abbreviation(self, key: str) -> bool:
        return key in self._shorts

    def spellings(self, key: str) -> list[str]:
        """The key, and the same with any one long form in it abbreviated."""
        split = key.split()
        return [
            key,
            *(
                " ".join([*split[:start], short, *split[end:]])
                for start in range(len(split))
                for end in range(start + 1, len(split) + 1)
                for short in self._shorts.get(" ".join(split[start:end]), ())
            ),
        ]

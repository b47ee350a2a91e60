"""Finds the noun phrases of a text, without a tagger.

Function words, reporting verbs and punctuation cut a sentence into runs. A noun phrase tends to end where its run
ends, and a verb or an adjective does not.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from digest.text.terms import is_english, is_stop_word
from digest.text.vocabulary import AUXILIARIES, STOCK_WORDS
from digest.text.words import singular, words

_TOKEN = re.compile(r"https?://\S+|\$[^$]{1,80}\$|\\\w+|[^\W_]+(?:[-'’][^\W_]+)*|\S")
_ADVERB = re.compile(r"[a-z]{3,}(?<!anoma)(?<!fami)(?<!assemb)(?<!supp)ly")
_NOT_A_NOUN = re.compile(
    r"[a-z-]{3,}(?:[^e]ed|ous|ical|ial|ual|ional|[ai]ble|less|ful|ar|ic|-(?:aware|wise|free|driven|\w+ed))$"
)
_BEFORE_VERBS = AUXILIARIES | {"to", "we", "they", "it", "that", "which", "not", "by"}
LONGEST = 4


class Mention(NamedTuple):
    key: tuple[str, ...]
    surface: str
    opens_run: bool
    closes_run: bool
    as_noun: bool  # it follows a determiner, a preposition or a modifier
    early: bool  # in the title or the opening lines, and not in brackets: where the subject is named
    natural_case: bool  # not capitalised by a title or the start of a sentence


@lru_cache(maxsize=1500)
def mentions(text: str) -> tuple[Mention, ...]:
    found = []
    opening = min(350, len(text) * 0.45)
    for offset, before, run in _runs(text):
        early = offset < opening and text.count("(", 0, offset) <= text.count(")", 0, offset)
        natural = any(token.islower() for token in run)
        for end in (end for end, last in enumerate(run, 1) if _may_be_noun(last)):
            key: tuple[str, ...] = ()
            for start in reversed(range(max(0, end - LONGEST), end)):
                key, closes = _key(run[start]) + key, end == len(run)
                as_noun = closes and (start > 0 or before not in _BEFORE_VERBS)
                found.append(Mention(key, " ".join(run[start:end]), start == 0, closes, as_noun, early, natural))
    return tuple(found)


def _runs(text: str) -> Iterator[tuple[int, str, list[str]]]:
    english = is_english(words(text))
    run: list[str] = []
    before = ""
    for match in _TOKEN.finditer(text + " ."):
        if _is_content(match[0], english):
            run.append(match[0])
            continue
        breaker = match[0].lower()
        # "An efficient method" does not make a noun of "efficient"; "machine translation tasks" keeps its noun.
        if len(run) > 1 or (run and breaker not in STOCK_WORDS):
            yield match.start(), before, run
        run, before = [], breaker


@lru_cache(maxsize=50_000)
def _is_content(token: str, english: bool) -> bool:
    is_word = token[0].isalnum() and not re.search("['’/]", token) and len(token) <= 30
    return is_word and not is_stop_word(token.lower(), english) and not _ADVERB.fullmatch(token.lower())


@lru_cache(maxsize=50_000)
def _may_be_noun(token: str) -> bool:
    return not _NOT_A_NOUN.search(token.lower())


@lru_cache(maxsize=50_000)
def _key(token: str) -> tuple[str, ...]:
    return tuple(map(singular, words(token)))

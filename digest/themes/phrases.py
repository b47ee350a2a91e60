"""Finds the noun phrases of a text, without a tagger.

Function words, reporting verbs and punctuation cut a sentence into runs. A noun phrase tends to end where its run
ends, and a verb or an adjective does not.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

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


@dataclass(frozen=True, slots=True)
class Mention:
    key: tuple[str, ...]
    surface: str
    opens_run: bool
    closes_run: bool
    as_noun: bool  # it follows a determiner, a preposition or a modifier
    early: bool  # in the title or the opening lines, where the subject is named
    natural_case: bool  # not capitalised by a title or the start of a sentence


@lru_cache(maxsize=2000)
def mentions(text: str) -> tuple[Mention, ...]:
    found = []
    opening = min(350, len(text) * 0.45)
    for offset, before, run in _runs(text):
        keys = [tuple(map(singular, words(token))) for token in run]
        capitalised = all(not token.islower() for token in run)
        for start in range(len(run)):
            for end in range(start + 1, min(start + LONGEST, len(run)) + 1):
                if not _NOT_A_NOUN.search(run[end - 1].lower()):
                    key = sum(keys[start:end], ())
                    surface = " ".join(run[start:end])
                    as_noun = end == len(run) and (start > 0 or before not in _BEFORE_VERBS)
                    found.append(
                        Mention(key, surface, start == 0, end == len(run), as_noun, offset < opening, not capitalised)
                    )
    return tuple(found)


def _runs(text: str) -> Iterator[tuple[int, str, list[str]]]:
    english = is_english(words(text))
    run: list[str] = []
    before = ""
    for match in _TOKEN.finditer(text + " ."):
        token = match.group()
        lower = token.lower()
        is_word = token[0].isalnum() and "/" not in token and not re.search("['’]", token) and len(token) <= 30
        if is_word and not is_stop_word(lower, english) and not _ADVERB.fullmatch(lower):
            run.append(token)
        else:
            # "An efficient method" does not make a noun of "efficient"; "machine translation tasks" keeps its noun.
            if len(run) > 1 or (run and lower not in STOCK_WORDS):
                yield match.start(), before, run
            run, before = [], lower

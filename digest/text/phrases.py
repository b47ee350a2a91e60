"""Finds the noun phrases of a paper without a tagger, and how likely each is to be what the paper is about.

Function words, stock words and punctuation cut a sentence into runs, and every short stretch of a run is a phrase. A
noun phrase tends to end where its run ends; a verb or an adjective does not.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from digest.text.abbreviations import definitions
from digest.text.keys import key_words
from digest.text.sections import sections
from digest.text.terms import is_english, is_stop_word
from digest.text.vocabulary import AUXILIARIES, STOCK_MODIFIERS, STOCK_WORDS
from digest.text.words import sentences, words

LONGEST = 4

_TOKEN = re.compile(r" ?(https?://\S+|\$[^$]{1,80}\$|\\\w+|[^\W_]++(?:[-\u2010'’][^\W_]++|\.\d++)*+|\S)")
_ADVERB = re.compile(r"[a-z]{3,}(?<!anoma)(?<!fami)(?<!assemb)(?<!supp)(?<!f)(?<!opo)ly")
# A contraction, a path, a figure such as "3.5", or a document's number such as "CRD4202".
_NOT_A_WORD = re.compile(r"['’/]|^[\d.-]+$|\d{4}")
_HYPHENED = "aware|wise|free|level|scale|time|term|risk|shot"
_NOT_A_NOUN = re.compile(rf"[a-z-]{{3,}}(?:[^e]ed|ous|ical|ional|[ai]ble|less|ful|-(?:{_HYPHENED}))$")
# In "LLM-based agents" the subject is the first word, not the compound.
_LINKING_SUFFIX = re.compile(r"-(?:based|driven|related|specific|like|style|induced|associated)$", re.I)
_PROPER_NAME = re.compile(r"([A-Z](?<=[a-z,] .)[a-z]+) (?=[A-Z][a-z]+\b)")
_EPONYM = re.compile(r"([A-Z][a-z]+)['’]s")
_BEFORE_VERBS = AUXILIARIES | {"to", "we", "they", "it", "that", "which", "not", "by"}
_OWN_WORK = re.compile(r"\b(?:[Ww]e|I|[Tt]his (?:paper|work|study|article|review)|aim\w*|objectives?|purpose)\b")


class Evidence(NamedTuple):
    """What speaks for a phrase being a paper's subject."""

    always: float
    log_uses: float
    in_first_sentence: float
    lateness_of_first_use: float
    in_own_work: float  # in the first sentence in which the authors speak of themselves
    in_last_third: float
    abbreviated: float
    log_text_length: float


# Log-odds that the authors put a phrase in their title or keywords, as `benchmarks.fit_phrases` finds them.
WEIGHTS = Evidence(
    always=-2.86,
    log_uses=1.51,
    in_first_sentence=0.39,
    lateness_of_first_use=-1.34,
    in_own_work=1.06,
    in_last_third=0.38,
    abbreviated=1.08,
    log_text_length=-0.2,
)
# A phrase of the title needs no guessing. One that the abstract does not repeat may be a flourish, like "Rethinking".
IN_TITLE, IN_TITLE_ALONE = 0.7, 0.3
# An abstract of fewer words has no room to repeat itself, so each use counts for more.
ROOM_TO_REPEAT = 100


@dataclass(slots=True)
class Phrase:
    spellings: list[str]  # one for each use
    places: list[int]  # the sentence of each use; the title is -1
    ends_run: int
    starts_run: int
    is_abbreviated: bool
    chance: float = 0.0  # that the paper is about it


class _Word(NamedTuple):
    key: str
    spelling: str
    may_end: bool


Weigh = Callable[[Sequence[int], bool], Evidence]  # by a phrase's places, and whether it is abbreviated
_Run = tuple[str, list[_Word], str]  # between the tokens that bound it


@lru_cache(maxsize=600)
def phrases(title: str | None, abstract: str | None) -> dict[str, Phrase]:
    """By key: the phrase's words in lower case and in the singular, with the text's own abbreviations spelled out."""
    found, evidence = weighed_phrases(title, abstract)

    @cache  # most phrases are used once, and differ only by their sentence
    def chance(is_abbreviated: bool, *places: int) -> float:
        in_text = 1 / (1 + math.exp(-sum(map(float.__mul__, evidence(places, is_abbreviated), WEIGHTS))))
        if places[0] < 0:
            return IN_TITLE + (1 - IN_TITLE) * in_text
        return in_text * IN_TITLE if title else in_text

    for phrase in found.values():
        if phrase.places[-1] < 0 and abstract:
            phrase.chance, phrase.ends_run = IN_TITLE_ALONE, 0
        else:
            phrase.chance = chance(phrase.is_abbreviated, *phrase.places)
    return found


def weighed_phrases(title: str | None, abstract: str | None) -> tuple[dict[str, Phrase], Weigh]:
    """The phrases without their chances, and what gives the evidence for each."""
    split = [sentence for section in sections(abstract or "") for sentence in sentences(section.text)]
    all_words = words(abstract or title or "")
    english, defined = is_english(all_words), definitions(f"{title}. {abstract}")
    proper = set(_PROPER_NAME.findall(abstract or ""))
    long_forms = {" ".join(key_words(long)) for long in defined.values()}
    found: dict[str, Phrase] = {}
    for place, sentence in enumerate([title.title() if title and title.isupper() else title or "", *split], -1):
        for key, spelling, starts, ends in _uses(_runs(sentence, english, defined, proper)):
            if phrase := found.get(key):
                phrase.spellings.append(spelling)
                phrase.places.append(place)
                phrase.starts_run += starts
                phrase.ends_run += ends
            else:
                found[key] = Phrase([spelling], [place], ends, starts, key in long_forms)
    own_work = next((place for place, sentence in enumerate(split) if _OWN_WORK.search(sentence)), None)
    count, length = len(split) or 1, math.log(max(len(all_words), 60) / 170)
    brevity = max(1, ROOM_TO_REPEAT / max(len(all_words), 40))

    def evidence(places: Sequence[int], is_abbreviated: bool) -> Evidence:
        return Evidence(
            always=1.0,
            log_uses=math.log(len(places) * brevity),
            in_first_sentence=float(0 in places),
            lateness_of_first_use=max(places[0], 0) / count,
            in_own_work=float(own_work in places),
            in_last_third=float(places[-1] >= count * 2 / 3),
            abbreviated=float(is_abbreviated),
            log_text_length=length,
        )

    return found, evidence


class _Use(NamedTuple):
    key: str
    spelling: str
    starts_run: bool
    ends_as_noun: bool


def _uses(runs: Iterator[_Run]) -> Iterator[_Use]:
    earlier: list[_Word] = []
    for before, run, after in runs:
        for end, last in enumerate(run, 1):
            if not last.may_end:
                continue
            key, spelling = last.key, last.spelling
            # A plural is seldom a modifier, so a verb follows it. A word alone after "to" or "we" is a verb, and one
            # alone before "method" an adjective.
            is_plural = spelling.endswith("s") and not key.endswith("s") and not spelling.istitle()  # not in a name
            ends = end == len(run) or not run[end].may_end or is_plural
            is_noun = end > 1 or not (before in _BEFORE_VERBS or after in STOCK_WORDS)
            yield _Use(key, spelling, end == 1, ends and is_noun)
            for start in range(end - 2, max(-1, end - LONGEST - 1), -1):
                key, spelling = f"{run[start].key} {key}", f"{run[start].spelling} {spelling}"
                yield _Use(key, spelling, start == 0, ends)
        if before == "of" and earlier and len(run) == 1 and run[0].may_end and earlier[-1].may_end:  # quality of life
            head = earlier[-1]
            yield _Use(f"{head.key} of {run[0].key}", f"{head.spelling} of {run[0].spelling}", len(earlier) == 1, True)
        earlier = run if after == "of" else []


def _runs(sentence: str, english: bool, defined: dict[str, str], proper: set[str]) -> Iterator[_Run]:
    for short in defined:
        sentence = sentence.replace(f" ({short})", "").replace(f" ({short}s)", "")
    run: list[_Word] = []
    before = ""
    for token in _TOKEN.findall(sentence + " ."):
        bare, word = _read(token, english)
        if not word and token in proper and token.lower() in STOCK_WORDS:  # as in "New Zealand"
            word = _Word(token.lower(), token, may_end=False)
        if word and defined and (long := defined.get(bare.removesuffix("s"))):
            run += _long_form(long, english)
        elif word:
            run.append(word)
        if not word or bare != token:
            after = token.lower()
            if run:
                yield before, run, after
            run, before = [], after


@lru_cache(maxsize=100_000)
def _read(token: str, english: bool) -> tuple[str, _Word | None]:
    if eponym := _EPONYM.fullmatch(token):  # as in "Parkinson's disease"
        return token, _Word(" ".join(key_words(eponym[1])), token, may_end=False)
    bare = _LINKING_SUFFIX.sub("", token)
    lower, key = bare.lower(), " ".join(key_words(bare))
    if not key or not bare[0].isalnum() or _NOT_A_WORD.search(bare) or len(bare) > 40 or _ADVERB.fullmatch(lower):
        return bare, None
    if lower in STOCK_MODIFIERS:
        return bare, _Word(key, bare, may_end=False)
    if is_stop_word(lower, english) and not (bare.isupper() and len(bare) in (2, 3) and lower not in STOCK_WORDS):
        return bare, None
    return bare, _Word(key, bare, len(key) > 1 and not _NOT_A_NOUN.search(lower))


@lru_cache(maxsize=1000)
def _long_form(long: str, english: bool) -> list[_Word]:
    """Word by word, so that "machine translation" is found in "NMT"; or in one piece, if it would not form a run."""
    split = [word for token in long.split() for bare, word in [_read(token, english)] if word and bare == token]
    if len(split) == len(long.split()) <= LONGEST and split[-1].may_end:
        return split
    return [_Word(" ".join(key_words(long)), long, may_end=True)]

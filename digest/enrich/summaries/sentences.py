"""An abstract's sentences, and the words of it that a title is likely to have."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from digest.enrich.summaries.grammar import IMPERSONAL_WORK, OWN_WORK
from digest.text.abbreviations import definitions
from digest.text.keys import word_key
from digest.text.phrases import phrases
from digest.text.sections import Role, sections
from digest.text.terms import is_english
from digest.text.vocabulary import FUNCTION_WORDS, GENERAL_NOUNS, STOP_WORDS
from digest.text.words import sentences, words

# Only so many sentences are read, and only this far into each, which bounds the time that the patterns can take.
MOST_SENTENCES, LONGEST_SENTENCE = 60, 800
KEY_PHRASES = 5

_NOT_THE_RESEARCH = re.compile(
    r"https?://|github\.|©|\b(?:code|data)\b.*\b(?:available|released)\b|\b(?:future|further) (?:research|work|stud)",
    re.I,
)
_CUT_OFF = re.compile(r"(?:\.\.\.|…)[\])]?\.?$|[:,;]$|^\(.*\)\.?$")
_DENIAL = re.compile(r"\b(?:not|However)\b")
_CAPITALISED = re.compile(r"(?<=[a-z,] )\(?[A-Z]\w+")
# Thai has no full stop, and no space between words: a space after a long run of its letters ends a sentence.
_THAI_SENTENCE_END = re.compile(r"(?<=[\u0e00-\u0e7f]{30}) (?=[\u0e00-\u0e7f])")


@dataclass(frozen=True)
class Sentence:
    text: str
    role: Role
    position: int
    is_own_work: bool  # the authors speak of themselves
    is_aside: bool  # a link, a notice or a call for more research

    @property
    def is_cut_off(self) -> bool:
        return bool(_CUT_OFF.search(self.text[-LONGEST_SENTENCE:]))

    @cached_property
    def words(self) -> set[str]:
        return content(self.text)


class Abstract:
    def __init__(self, text: str) -> None:
        self.text = text
        split = [
            (said, part.role)
            for part in sections(text)
            for sentence in sentences(part.text)
            for said in _THAI_SENTENCE_END.split(sentence)
        ]
        voice = OWN_WORK if OWN_WORK.search(text[: MOST_SENTENCES * LONGEST_SENTENCE]) else IMPERSONAL_WORK
        split = _in_english(split[:MOST_SENTENCES])
        self.is_english = is_english(words(" ".join(said for said, _ in split)[:LONGEST_SENTENCE]))
        self.sentences = [_read(said, role, position, voice) for position, (said, role) in enumerate(split)]
        own = (
            s for s in self.sentences if s.is_own_work or s.role in ("methods", "results", "conclusion") or _is_aim(s)
        )
        self.own_work = next((sentence.position for sentence in own), None)  # where the background ends
        self.is_structured = any(sentence.role for sentence in self.sentences)
        self.weights = self._word_weights()
        self.heaviest = sorted(self.weights, key=lambda word: (-self.weights[word], word))[:3]
        self._all_weight = math.fsum(self.weights.values()) or 1

    def is_background(self, sentence: Sentence) -> bool:
        if self.own_work is None:  # then an opening that a later sentence denies is all that can be told
            return sentence.position == 0 and any(_DENIAL.search(later.text) for later in self.sentences[1:])
        return sentence.position < self.own_work or (sentence.role == "background" and not sentence.is_own_work)

    @cached_property
    def long_forms(self) -> dict[str, str]:
        return definitions(self.text)

    @cached_property
    def key_phrases(self) -> list[str]:
        """The noun phrases that the paper is likeliest to be about, as it spells them. Longer ones count for more."""
        found = phrases(None, self.text).values() if self.is_english else ()
        whole = (p for p in found if p.ends_run and p.starts_run and not content(p.spellings[0]) <= GENERAL_NOUNS)
        ranked = sorted(whole, key=lambda p: -p.chance * min(3, len(words(p.spellings[0]))))
        return [phrase.spellings[0] for phrase in ranked[:KEY_PHRASES]]

    def key_phrase_in(self, statement: str) -> float:
        """1 if the statement has the first key phrase, less for a later one, and 0 for none."""
        said = self.words_of(statement)
        ranks = (1 - rank / KEY_PHRASES for rank, phrase in enumerate(self.key_phrases) if content(phrase) <= said)
        return next(ranks, 0 if self.key_phrases else 1)

    def words_of(self, statement: str) -> set[str]:
        """Its content words. One that spells out an abbreviation says that too."""
        lower = statement.lower()
        spelled_out = (short for short, long in self.long_forms.items() if long.removesuffix("s").lower() in lower)
        return content(" ".join([statement, *spelled_out]))

    def share_of_subject(self, said: set[str]) -> float:
        """How much of the title these words are likely to hold."""
        return math.fsum(self.weights.get(word, 0) for word in said) / self._all_weight

    def _word_weights(self) -> dict[str, float]:
        """For each word, the chance that the authors' title has it. The log-odds were alike in four fields."""
        counts = Counter(word for sentence in self.sentences for word in sentence.words)
        own = set() if self.own_work is None else self.sentences[self.own_work].words
        names = content(" ".join(_CAPITALISED.findall(self.text)))
        odds = {
            word: -3.4
            + 1.6 * math.log(count)
            + 0.95 * (word in self.sentences[0].words)
            + 1.2 * (word in own)
            + 0.75 * (word in names)
            + 0.1 * min(len(word), 9)
            - 0.4 * (word in GENERAL_NOUNS)
            - 0.6 * word.endswith(("ed", "ly"))
            - 0.3 * math.log(len(self.sentences))
            for word, count in counts.items()
        }
        return {word: 1 / (1 + math.exp(-value)) for word, value in odds.items()}


def _in_english(split: list[tuple[str, Role]]) -> list[tuple[str, Role]]:
    """Of an abstract that is given in two languages, one after the other, the English part."""
    said = [words(sentence) for sentence, _ in split]
    englishness = [sum(word in FUNCTION_WORDS for word in each) - 0.15 * len(each) for each in said]
    cuts = [part for cut in range(1, len(split)) for part in (slice(cut), slice(cut, None))] or [slice(None)]
    scores = [sum(englishness[part]) for part in cuts]
    best = cuts[scores.index(max(scores))]
    others = [word for each in said if each not in said[best] for word in each]
    return split[best] if max(scores) > 0 and not is_english(others) else split


def _is_aim(sentence: Sentence) -> bool:
    """Authors put background under that label too."""
    return sentence.role == "aim" and sentence.text.startswith("To ")


def _read(text: str, role: Role, position: int, voice: re.Pattern[str]) -> Sentence:
    start = text[:LONGEST_SENTENCE]
    return Sentence(text, role, position, bool(voice.search(start)), bool(_NOT_THE_RESEARCH.search(start)))


def content(text: str) -> set[str]:
    return {word_key(word) for word in words(text) if word not in STOP_WORDS and not word.isdigit()}

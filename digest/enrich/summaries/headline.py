"""Derives a headline for an abstract that has no title.

Each sentence offers its clauses, and each clause its whole beginnings. Of those that stand alone, the one wins that
best covers the abstract's recurring words. Where it lacks the paper's subject, that is put before it; where there is
none, the key phrases stand by themselves. Words are dropped or moved, and none is added.
"""

import math
import re
from collections.abc import Container, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from digest.enrich.summaries.clauses import Form, clauses
from digest.enrich.summaries.grammar import has_verb, leans_back
from digest.enrich.summaries.key_phrases import key_phrases
from digest.enrich.summaries.sentences import Sentence, content, read_sentences, word_weights
from digest.enrich.summaries.shorten import beginnings, is_whole, without_asides
from digest.text.abbreviations import definitions
from digest.text.latex import plain
from digest.text.words import capitalised

LIMIT = 110
FEWEST_WORDS = 4
# Added to a candidate's number of words, so that a longer one wins if its further words say a little.
WORDS_FOR_FREE, ANY_WORD = 14, 0.02
# What a point of a sentence's contribution adds to its candidates, and what each sentence before it takes.
CONTRIBUTION, LATENESS = 0.12, 0.015
# A headline has its subject if it holds this share of the weight of the abstract's heaviest words.
HEAVIEST_WORDS, SUBJECT_SHARE = 5, 0.5

# What is left to a sentence that comes before the authors speak of their own work.
BACKGROUND = 0.8
CANDIDATES_TRIED, NEARLY_AS_GOOD, SHORTEST_SUBJECT = 3, 0.85, 10
# What is left of the score of a candidate with a pronoun or a detail of the method; with an unexplained abbreviation.
DOUBTFUL, UNEXPLAINED = 0.75, 0.88

_DOUBTFUL = re.compile(r"\b(?:it|them|they|each|also|would|similar|(?:sample|data) (?:of|from))\b")


class _Candidate(NamedTuple):
    score: float
    text: str
    rest: str  # what was cut from its end
    form: Form
    sentence: int
    said: frozenset[str]

    def stands_alone(self) -> bool:
        text = self.text
        says_enough = (
            len(text.split()) >= FEWEST_WORDS and len(self.said) >= 3 and len(content(text.rpartition(": ")[2])) >= 2
        )
        return (
            says_enough
            and not leans_back(text)
            and not text.endswith("…")
            and is_whole(text, self.rest)
            and (not self.form.needs_verb or has_verb(f"{text} ."))
        )


class Headline(NamedTuple):
    text: str
    sentence: int | None  # the one that it came from


def derive_headline(abstract: str) -> str:
    return headline_of(abstract, read_sentences(abstract)).text


def headline_of(abstract: str, split: list[Sentence]) -> Headline:
    defined, weights = definitions(abstract), word_weights(split)
    heaviest = {word: weights[word] for word in sorted(weights, key=lambda w: (-weights[w], w))[:HEAVIEST_WORDS]}
    best_first = sorted(_candidates(split, defined, weights), reverse=True)
    whole = list(islice(filter(_Candidate.stands_alone, best_first), CANDIDATES_TRIED))
    for candidate in (candidate for candidate in whole if candidate.score >= NEARLY_AS_GOOD * whole[0].score):
        text = capitalised(candidate.text)
        if sum(heaviest[word] for word in heaviest if word in candidate.said) >= SUBJECT_SHARE * sum(heaviest.values()):
            return Headline(text, candidate.sentence)
        if subject := _missing_subject(candidate, abstract, heaviest):
            return Headline(f"{capitalised(subject)}: {text}", candidate.sentence)
    if whole:
        return Headline(capitalised(whole[0].text), whole[0].sentence)
    return Headline(_listed(key_phrases(abstract)) or _opening(plain(abstract)), None)


def _candidates(
    split: list[Sentence], defined: Mapping[str, str], weights: Mapping[str, float]
) -> Iterator[_Candidate]:
    meanings = {short.lower(): content(long) for short, long in defined.items()}
    own_work = next((sentence.position for sentence in split if sentence.contribution), 0)
    for sentence in (sentence for sentence in split if not sentence.is_aside):
        standing = 1 + CONTRIBUTION * sentence.contribution - LATENESS * min(sentence.position, 12)
        standing *= BACKGROUND if sentence.position < own_work else 1
        for clause, form in clauses(sentence, plain(sentence.text)):
            for wording in {tidy := without_asides(clause), _spelled_out(tidy, defined)}:
                for text, rest, sureness in beginnings(wording, LIMIT):
                    said = frozenset(word for own in content(text) for word in meanings.get(own) or [own])
                    weight = math.fsum(weights.get(word, 0) + ANY_WORD for word in said)
                    coverage = weight / (len(said) + WORDS_FOR_FREE)
                    score = coverage * form * sureness * standing * _clarity(text, meanings)
                    yield _Candidate(score, text, rest, form, sentence.position, said)


def _clarity(text: str, abbreviations: Container[str]) -> float:
    """The sentence that explains an abbreviation is not shown. A name before a colon needs none."""
    unexplained = any(word in abbreviations for word in content(text.rpartition(": ")[2].partition(" (")[0]))
    return (DOUBTFUL if _DOUBTFUL.search(text) else 1) * (UNEXPLAINED if unexplained else 1)


def _spelled_out(text: str, defined: Mapping[str, str]) -> str:
    for short, long in defined.items():
        if short in text:
            use = rf"(?<![\w(-])(?<!\b[Aa] )(?<!\b[Aa]n ){re.escape(short)}{'s' * long.endswith('s')}(?![\w:-])"
            text = re.sub(use, long.replace("\\", ""), text, count=1)
    return text


def _missing_subject(candidate: _Candidate, abstract: str, heaviest: Mapping[str, float]) -> str | None:
    room = 0 if ":" in candidate.text else LIMIT - len(candidate.text) - 2
    for phrase in key_phrases(abstract, fewest_uses=2)[:2] if room > SHORTEST_SUBJECT else ():
        said = content(phrase)
        if " " in phrase and len(phrase) <= room and said & heaviest.keys() and not said & candidate.said:
            return phrase
    return None


def _listed(phrases: list[str]) -> str:
    while len(text := capitalised(", ".join(phrases))) > LIMIT:
        phrases = phrases[:-1]
    return text


def _opening(text: str) -> str:
    """For a text in which no phrase is found."""
    return text if len(text) <= LIMIT else text[: LIMIT + 1].rsplit(" ", 1)[0][:LIMIT]

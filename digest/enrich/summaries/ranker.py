"""Scores statements by a few measures and the cue words in them. `benchmarks.fit_summaries` fits `weights.json`.

One set of weights says how near a statement comes to the title that the authors gave. The other gives the log-odds that
a sentence tells what was found, as structured abstracts label their results and conclusions.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Literal

from digest.enrich.summaries.sentences import LONGEST_SENTENCE, Abstract, Sentence
from digest.enrich.summaries.statements import Statement
from digest.text.words import words

WEIGHTS = Path(__file__).with_name("weights.json")
OPENING_WORDS = 4

Features = dict[str, float]

_DIGIT = re.compile(r"(?<![\w-])\d")


def score(purpose: Literal["headline", "finding"], features: Features) -> float:
    weights = _weights()[purpose]
    return sum(weights.get(name, 0) * value for name, value in features.items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def sentence_features(sentence: Sentence, abstract: Abstract) -> Features:
    said, count = words(sentence.text[:LONGEST_SENTENCE]), len(abstract.sentences)
    return {
        "always": 1,
        "lateness": sentence.position / count,
        "is first": sentence.position == 0,
        "is last": sentence.position == count - 1,
        "has a figure": bool(_DIGIT.search(sentence.text)),
        **{f"opens with {word}": 1 for word in said[:OPENING_WORDS]},
        **{f"has {word}": 1 for word in said},
    }


def headline_features(statement: Statement, sentence: Sentence, abstract: Abstract) -> Features:
    said, own_work = abstract.words_of(statement.text), abstract.own_work or 0
    share, length = abstract.share_of_subject(said), len(statement.text) / 100
    return {
        "share of the subject": share,
        "share of the subject, squared": share**2,
        "holds a key phrase": abstract.key_phrase_in(statement.text),
        "length": length,
        "length, squared": length**2,
        "words that tell": len(said) / 10,
        "lateness": sentence.position / len(abstract.sentences),
        "is first": sentence.position == 0,
        "is last": sentence.position == len(abstract.sentences) - 1,
        "opens the authors' own work": sentence.position == abstract.own_work,
        "sentences after that": min(4, max(0, sentence.position - own_work)) / 4,
        "has a figure": bool(_DIGIT.search(statement.text)),
        "commas": statement.text.count(","),
        "has lost a tail": bool(statement.tail),
        f"form {statement.form}": 1,
        f"section {sentence.role or 'none'}": 1,
        **{f"opens with {word}": 1 for word in words(sentence.text[:80])[:OPENING_WORDS]},
        **{f"has {word}": 1 for word in words(statement.text)},
    }

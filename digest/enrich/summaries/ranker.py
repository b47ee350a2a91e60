"""Scores a sentence by a few measures and the cue words in it. `benchmarks.fit_summaries` fits `weights.json`.

There is one linear model for each purpose. The headline's says how near a statement comes to the authors' title. The
takeaway's says how well a sentence tells what was done. The finding's gives the log-odds of a main result.
"""

import json
import math
import re
from functools import cache
from pathlib import Path
from typing import Literal

from digest.enrich.summaries.grammar import OUTLOOK, points_back
from digest.enrich.summaries.sentences import LONGEST_SENTENCE, Abstract, Sentence, content
from digest.text.words import has_figure, words

WEIGHTS = Path(__file__).with_name("weights.json")
OPENING_WORDS = 4
Features = dict[str, float]
Purpose = Literal["headline", "takeaway", "finding"]

_NUMBER = re.compile(r"(?<![\w-])\d")
_CLAIM = re.compile(r"\b(?:show|f[io]u?nd|reveal|demonstrat|prov|observ|indicat)\w* (?:\w+ly )?that\b")


def score(purpose: Purpose, features: Features) -> float:
    weights = _weights()[purpose]
    return sum(weights.get(name, 0) * value for name, value in features.items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def features_of(text: str, sentence: Sentence, abstract: Abstract, title: str = "") -> Features:
    """`text` is what would be shown of the sentence."""
    text, count = text[:LONGEST_SENTENCE], len(abstract.sentences)
    said, in_title = abstract.words_of(text), content(title)
    share, length = abstract.share_of_subject(said), min(len(text), 400) / 100
    after_own_work = sentence.position - (abstract.own_work or 0)
    return {
        "always": 1,
        "share of the subject": share,
        "share of the subject, squared": share**2,
        "density of the subject": share / math.sqrt(1 + len(said)),
        "share of the heaviest words": len(said.intersection(abstract.heaviest)) / (len(abstract.heaviest) or 1),
        "holds a key phrase": abstract.key_phrase_in(text),
        "share of the title": len(said & in_title) / (len(in_title) or 1),
        "share in the title": len(said & in_title) / (len(said) or 1),
        "length": length,
        "length, squared": length**2,
        "words that tell": len(said) / 10,
        "commas": text.count(","),
        "numbers": min(4, len(_NUMBER.findall(text))),
        "a figure": has_figure(text),
        "points back": points_back(text),
        "an outlook": bool(OUTLOOK.search(text)),
        "a claim": bool(_CLAIM.search(text)),
        "lateness": sentence.position / count,
        "is first": sentence.position == 0,
        "is background": abstract.is_background(sentence),
        "is own work": sentence.is_own_work,
        "opens the authors' own work": sentence.position == abstract.own_work,
        "sentences after that": min(4, max(0, after_own_work)) / 4,
        f"section {sentence.role or 'none'}": 1,
        **{f"opens with {word}": 1 for word in words(sentence.text[:80])[:OPENING_WORDS]},
        f"opens with {'_'.join(words(text[:80])[:2])}": 1,
        **{f"has {word}": 1 for word in words(text)},
    }

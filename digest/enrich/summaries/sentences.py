"""An abstract's sentences, each with how likely it is to state the paper's contribution."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from digest.enrich.summaries.grammar import AUTHORS, FINDS, MAKES, STUDIES, THIS_WORK
from digest.text.sections import Role, sections
from digest.text.vocabulary import GENERAL_NOUNS, STOP_WORDS
from digest.text.words import sentences, singular, words

# Cues are sought in so many sentences and this far into each, which bounds the time that the patterns can take.
MOST_SENTENCES, LONGEST_SENTENCE = 60, 800

_GOAL = "(?:aim|goal|purpose|objective)s?"
_IS_THE_GOAL = rf"(?:our (?:\w+ )?{_GOAL}|{_GOAL} of {THIS_WORK}) (?:is|are|was|were)"
AIM = rf"\b(?:{_IS_THE_GOAL}|{_GOAL} (?:was|were)|the (?:main )?(?:aim|objective|purpose) is):? to"

# The first cue that a sentence has gives its score.
_CUES = [
    (re.compile(pattern, re.I), score)
    for pattern, score in (
        (rf"{AUTHORS} (?:propos|introduc|present)", 5.0),
        (rf"{AIM}|{AUTHORS} (?:aim|seek|sought|set out)", 4.5),
        (rf"{AUTHORS} {MAKES}\b", 4.0),
        (rf"{AUTHORS} (?:{STUDIES}|{FINDS})\b", 3.5),
        (rf"{AUTHORS} \w+", 2.5),
    )
]
_SPEAKS_OF_ITSELF = re.compile(
    r"\b(?:[Ww]e|I|authors?|[Oo]ur|[Tt]his|[Tt]he (?:present|current|\w+ (?:aim|\w+ed|\w+s)\b))"
)
_PASSIVE = re.compile(
    r"\b(?:is|are|was|were) (?:proposed|presented|introduced|(?:\w+ to )?(?:stud(?:y|ied)|examined?|investigated?))\b"
)
_SIGNPOST = re.compile(r"\b(?:in this \w+|here\b|to (?:address|this end|bridge|tackle|overcome|fill))", re.I)
_AFTERTHOUGHT = re.compile(
    r"^(?:further|moreover|addition|in addition|finally|second|third|then)|\bwe (?:also|further|then)\b", re.I
)
_NOT_THE_RESEARCH = re.compile(
    r"https?://|github\.|©|\b(?:code|data)\b.*\b(?:available|released)\b|\b(?:future|further) (?:research|work|stud)",
    re.I,
)
_CAPITALISED = re.compile(r"(?<=[a-z,] )\(?[A-Z]\w+")
_BY_ROLE: dict[Role, float] = {"aim": 2.0, "methods": -1.5, "other": -2.0}


@dataclass(frozen=True)
class Sentence:
    text: str
    role: Role
    position: int
    contribution: float  # 0 where it has no cue
    is_aside: bool  # a link, a notice or a call for more research

    @cached_property
    def words(self) -> set[str]:
        return content(self.text)


def read_sentences(abstract: str) -> list[Sentence]:
    split = [(text, section.role) for section in sections(abstract) for text in sentences(section.text)]
    return [
        Sentence(
            text, role, n, _contribution(text[:LONGEST_SENTENCE], role), bool(_NOT_THE_RESEARCH.search(text[:400]))
        )
        for n, (text, role) in enumerate(split[:MOST_SENTENCES])
    ]


def _contribution(text: str, role: Role) -> float:
    is_aim = role == "aim" and text.startswith(("To ", "to "))
    cues = _CUES if _SPEAKS_OF_ITSELF.search(text) else ()
    score = next((score for cue, score in cues if cue.search(text)), 3.0 if is_aim or _PASSIVE.search(text) else 0)
    if not score:
        return 0
    return score + _BY_ROLE.get(role, 0) + 0.7 * bool(_SIGNPOST.search(text)) - 1.5 * bool(_AFTERTHOUGHT.search(text))


def content(text: str) -> set[str]:
    return {singular(word) for word in words(text) if word not in STOP_WORDS and not word.isdigit()}


def word_weights(split: list[Sentence]) -> dict[str, float]:
    """For each word, the chance that the authors' title has it. The log-odds were alike in four fields."""
    counts = Counter(word for sentence in split for word in sentence.words)
    main = max(split, key=lambda sentence: sentence.contribution - 0.25 * sentence.position)
    own = main.words if main.contribution else set()
    names = content(" ".join(_CAPITALISED.findall(" ".join(sentence.text for sentence in split))))
    odds = {
        word: -3.4
        + 1.6 * math.log(count)
        + 0.95 * (word in split[0].words)
        + 1.2 * (word in own)
        + 0.75 * (word in names)
        + 0.1 * min(len(word), 9)
        - 0.4 * (word in GENERAL_NOUNS)
        - 0.6 * word.endswith(("ed", "ly"))
        - 0.3 * math.log(len(split))
        for word, count in counts.items()
    }
    return {word: 1 / (1 + math.exp(-value)) for word, value in odds.items()}

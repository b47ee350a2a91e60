"""A paper's weighted terms: the term frequencies from which TF-IDF vectors are made."""

import math
import zlib
from collections import defaultdict
from functools import lru_cache

from digest.text.keys import stem
from digest.text.vocabulary import FUNCTION_WORDS, STOP_WORDS
from digest.text.words import sentences, words

# Terms are hashed, so that a paper's row never changes as the archive's vocabulary grows.
TERM_SPACE = 2**22
# The title and opening sentences name the subject; the last ones report scores.
OPENING_BOOST = 2.0
PAIR_WEIGHT = 0.5


def is_english(text_words: list[str]) -> bool:
    """A title is too short to tell, and counts as English."""
    return len(text_words) < 20 or sum(word in FUNCTION_WORDS for word in text_words) > 0.12 * len(text_words)


def is_stop_word(word: str, english: bool) -> bool:
    """In other alphabetic languages, the short words stand in for a list of function words."""
    return word in STOP_WORDS or word.isdigit() or (not english and len(word) <= 4 and word < "\u3000")


@lru_cache(maxsize=100_000)
def _term(word: str, english: bool) -> str | None:
    return None if is_stop_word(word, english) else stem(word)


def term_id(term: str) -> int:
    return zlib.crc32(term.encode()) % TERM_SPACE


def term_weights(text: str) -> dict[int, float]:
    """Stems and pairs of stems, with sublinear frequencies."""
    split = [words(sentence) for sentence in sentences(text) if "://" not in sentence] or [words(text)]
    english = is_english([word for sentence in split for word in sentence])
    counts: defaultdict[str, float] = defaultdict(float)
    for position, sentence in enumerate(split):
        weight = 1 + OPENING_BOOST / (1 + position)
        previous = None
        for word in sentence:
            current = _term(word, english)
            if current:
                counts[current] += weight
                if previous:
                    counts[f"{previous} {current}"] += weight
            previous = current
    return {term_id(term): (1 + math.log(n)) * (PAIR_WEIGHT if " " in term else 1) for term, n in counts.items()}

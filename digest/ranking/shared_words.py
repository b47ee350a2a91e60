"""What a paper has in common with some liked ones, in its own words."""

import math
from collections.abc import Sequence

from digest.model import Work
from digest.text.keys import key_words
from digest.text.phrases import Phrase, phrases
from digest.text.vocabulary import GENERAL_NOUNS

# The second needs this share of the first one's score.
MOST, NEARLY_BEST = 2, 0.4
# So many other papers tell how rare a phrase is.
COMPARED = 300
# A phrase says more than a word.
PHRASE_BONUS = 2
_GENERAL = frozenset(key_words(" ".join(GENERAL_NOUNS)))


def shared_words(paper: Work, likes: Sequence[Work], others: Sequence[Work]) -> list[str]:
    """The noun phrases that both it and the likes are most likely about, and that few of the `others` use."""
    own, theirs = phrases(paper.title, paper.abstract), [phrases(like.title, like.abstract) for like in likes]
    texts = [other.text.lower() for other in others[:COMPARED]]
    scores = {}
    for key, phrase in own.items():
        in_likes = sum(like[key].chance for like in theirs if key in like)
        if in_likes and _is_a_subject(key, phrase):
            spelling = _spelling(phrase).lower()
            rarity = math.log((len(texts) + 2) / (1 + sum(spelling in text for text in texts)))
            scores[key] = (phrase.chance * in_likes) ** 0.5 * rarity * (PHRASE_BONUS if " " in key else 1)
    chosen: list[str] = []
    for key in sorted(scores, key=lambda key: (-scores[key], key)):
        is_new = set(key.split()).isdisjoint(" ".join(chosen).split())
        if is_new and len(chosen) < MOST and scores[key] >= NEARLY_BEST * max(scores.values()):
            chosen.append(key)
    return [_spelling(own[key]) for key in chosen]


def _is_a_subject(key: str, phrase: Phrase) -> bool:
    """It mostly ends a run of words, as a noun does, and it is not a word that all research uses."""
    is_noun = phrase.ends_run >= (1 if " " in key else len(phrase.places) / 3) and not key.endswith(("al", "ic", "ive"))
    return is_noun and not _GENERAL.issuperset(key.split())


def _spelling(phrase: Phrase) -> str:
    """With as few capitals as the paper ever gives it."""
    return min(phrase.spellings, key=lambda text: sum(map(str.isupper, text)))

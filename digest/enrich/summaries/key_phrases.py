"""The few phrases that say what one paper is about."""

from digest.text.latex import plain
from digest.text.phrases import Phrase, phrases
from digest.text.vocabulary import GENERAL_NOUNS

MOST = 4
# A phrase of several words says so much more than one word.
SEVERAL_WORDS = 3


def key_phrases(abstract: str, fewest_uses: int = 1) -> list[str]:
    """The best first. No two share a word."""
    whole = {
        key: p
        for key, p in phrases(None, plain(abstract)).items()
        if len(p.places) >= fewest_uses and _is_whole(key, p)
    }
    chosen: list[str] = []
    used: set[str] = set()
    for key in sorted(whole, key=lambda key: -_worth(key, whole[key])):
        if len(chosen) < MOST and used.isdisjoint(key.split()):
            chosen.append(min(whole[key].spellings, key=lambda spelling: spelling[0].isupper()))
            used.update(key.split())
    return chosen


def _is_whole(key: str, phrase: Phrase) -> bool:
    is_noun = " " in key or not (key in GENERAL_NOUNS or key.endswith("ing"))
    return is_noun and min(phrase.starts_run, phrase.ends_run) * 3 >= len(phrase.places)


def _worth(key: str, phrase: Phrase) -> float:
    return phrase.chance * phrase.ends_run / len(phrase.places) * (SEVERAL_WORDS if " " in key else 1)

"""Whether a model's text holds no number, name or link that its source lacks."""

import re

from digest.text.vocabulary import GENERAL_NOUNS, STOP_WORDS
from digest.text.words import sentences, stem, words

MOST_SENTENCES = 3
# A name may change its ending in another language, as "Finland" does in "Finlande".
SAME_START = 4

_LINK_OR_MARKUP = re.compile(r"://|\bwww\.|\w\.(?:com|org|net|io|ai|edu|gov|co)\b|@\w|</?\w+[ >]|\]\(|[{}]", re.I)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_SPELLED_NUMBERS = words("""
    two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand million
    billion twice double triple half""")
_TOKEN = re.compile(r"[^\W_]+")
_ORDINARY_ENDING = re.compile(r"(?:[^su]s|ing|ed|ly|er|al|ion|ive|ment|ity|ic)$")
# These write every noun with a capital, so only two in a row look like a name.
_CAPITALISE_NOUNS = {"german", "deutsch", "de", "luxembourgish", "lb"}


def is_faithful(text: str, source: str, language: str) -> bool:
    split = sentences(text)
    if not 0 < len(split) <= MOST_SENTENCES or _LINK_OR_MARKUP.search(text):
        return False
    known = set(words(source))
    starts = {word[:SAME_START] for word in known}
    is_english = language.lower() in ("english", "en")
    names = (name.lower() for sentence in split for name in _names(sentence, is_english, language.lower()))
    return _numbers(text) <= _numbers(source) and all(
        stem(words(name)[0]) in map(stem, known) if is_english else words(name)[0][:SAME_START] in starts
        for name in names
    )


def _numbers(text: str) -> set[str]:
    """With a point or a comma alike, since languages differ on them."""
    figures = {re.sub(r"[.,](?=\d{3}\b)", "", number).replace(",", ".") for number in _NUMBER.findall(text)}
    spelled = [word for word in words(text) if word in _SPELLED_NUMBERS]
    return figures | {str(place + 2) if (place := _SPELLED_NUMBERS.index(word)) <= 10 else word for word in spelled}


def _names(sentence: str, is_english: bool, language: str) -> list[str]:
    tokens = _TOKEN.findall(sentence)
    in_title_case = sum(token[0].isupper() for token in tokens) > 0.6 * len(tokens)
    found = []
    for place, token in enumerate(tokens):
        if any(map(str.isupper, token[1:])):
            is_name = True
        elif language in _CAPITALISE_NOUNS:
            is_name = place > 1 and token.istitle() and tokens[place - 1].istitle()
        elif place == 0 or in_title_case:  # here a capital says nothing
            is_name = is_english and token.istitle() and not _is_ordinary(token.lower())
        else:
            is_name = token.istitle()
        found += [token] * is_name
    return found


def _is_ordinary(word: str) -> bool:
    return word in STOP_WORDS or word in GENERAL_NOUNS or bool(_ORDINARY_ENDING.search(word))

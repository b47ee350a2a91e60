"""Folds the forms of a word into one, by rules that a browser can apply too: the site hands them over as they are."""

import re
import string
import unicodedata
from functools import lru_cache

from digest.text.words import words

# Letters that are no base letter with an accent, so that Unicode does not take them apart.
LETTERS = {"ł": "l", "ı": "i", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}  # noqa: RUF001
# Each is applied once, in this order. Their syntax is both Python's and JavaScript's.
RULES = (
    (r"(?<=..)ie[sdr]s?$", "y"),
    (r"(?<=..[^su])s$", ""),
    (r"(?<=...[iy])s(?=ation$|er$|ed$|ing$|e$)", "z"),
    (r"(?<=...)our(?=$|al$)", "or"),
    (r"(?<=....)ly$", ""),
    (r"(?<=...)(?:ing|(?<!e)ed)$", ""),
    (r"(?<=...)ification$", "ify"),
    (r"(?<=..iz)ation$", ""),
    (r"(?<=...[ts])(?:ion|ive|or)$", ""),
    (r"(?<=.....)(?:ment|ness|er|al)$", ""),
    (r"(?<=...[ae]n)c[ey]$", "t"),
    (r"(?<=...)e$", ""),
    (r"(?<=..[^su])s$", ""),
    (r"(?<=......)at$", ""),
    (r"(?<=.(?:bb|dd|gg|ll|mm|nn|pp|rr|tt))(?<=....)$", "-"),
    (r".-$", ""),
)

# For numbers in the site's files.
DIGITS = string.ascii_letters + string.digits + "-_"

_SPECIAL = re.compile(f"[{''.join(LETTERS)}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_RULES = [(re.compile(pattern), replacement) for pattern, replacement in RULES]


def folded(text: str) -> str:
    """In lower case and without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub(
        "", unicodedata.normalize("NFKD", _SPECIAL.sub(lambda letter: LETTERS[letter[0]], text.lower()))
    ).lower()


def folded_words(text: str) -> list[str]:
    return words(text if text.isascii() else folded(text))


@lru_cache(maxsize=300_000)
def root(word: str) -> str:
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word, count=1)
    return word


def term_hash(term: str) -> int:
    value = 0
    for character in term:
        value = (value * 31 + ord(character)) % 1_000_003
    return value


def start_of_forms(term: str) -> str:
    """What every word with this root starts with. The rules change no letter but the last, and only to one of four."""
    return term[:-1] if term.endswith(("y", "z", "r", "t")) else term

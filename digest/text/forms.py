"""Folds letters and signs, by tables that the site hands to the browser as they are."""

import re
import string
import unicodedata

from digest.text.words import words

# Letters that are no base letter with an accent, so that Unicode does not take them apart.
LETTERS = {"ł": "l", "ı": "i", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}  # noqa: RUF001
# A Greek letter or a raised digit by itself is the word that LaTeX has for it. Greek words stay as they are.
GREEK = {chr(c): unicodedata.name(chr(c)).split()[-1].lower().replace("lamda", "lambda") for c in range(0x3B1, 0x3CA)}
LONE_GREEK = "(?<![\u0370-\u03ff])[\u03b1-\u03c9](?![\u0370-\u03ff])"
LETTERS |= {raised: f" {digit} " for digits in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉") for digit, raised in enumerate(digits)}
# After a single letter these are part of a name: "C++", "C#", "A*".
SIGNS = {"++": "plusplus", "+": "plus", "#": "sharp", "*": "star"}
SIGN = r"(?<=\b[a-z])(?:\+\+?|#|\*)(?![\w*+])"
# For numbers in the site's files.
DIGITS = string.ascii_letters + string.digits + "-_"

_SPECIAL = re.compile(f"[{''.join(LETTERS)}]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """In lower case and without accents, and with "C++" spelled as a word."""
    text = text.lower()
    if not text.isascii():
        text = _SPECIAL.sub(lambda letter: LETTERS[letter[0]], text)
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower()
        text = re.sub(LONE_GREEK, lambda letter: f" {GREEK[letter[0]]} ", text)
    if "+" in text or "#" in text or "*" in text:  # far quicker than the pattern
        text = re.sub(SIGN, lambda sign: SIGNS[sign[0]], text)
    return text


def folded_words(text: str) -> list[str]:
    return words(folded(text))


def term_hash(term: str) -> int:
    value = 0
    for character in term:
        value = (value * 31 + ord(character)) % 1_000_003
    return value

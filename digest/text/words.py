"""Cleaning, folding and splitting text."""

import re
import unicodedata

# XML cannot hold control characters, lone surrogates or non-characters; direction overrides can disguise text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Chinese and Japanese put no spaces between words, so each character counts as one.
_WORD = re.compile("[\u3040-\u30ff\u3400-\u9fff]|[^\\W_\u3040-\u30ff\u3400-\u9fff]+")
_ASCII_WORDS = "".join(c.lower() if c.isalnum() else " " for c in map(chr, range(128)))
# The mark comes first and is told apart afterwards, which lets the engine skip from mark to mark.
_SENTENCE_END = re.compile(
    r"""[.!?。！？।؟](?:(?<=[。！？।؟])|["”’')]*\s+(?=[^a-z\s]|[a-z]+[A-Z])|(?<=[a-z]{3}\.)(?=[A-Z][a-z]+[ ,]))"""
)
_ABBREVIATION = re.compile(
    r"""\b(?: e\.g | i\.e | et\ al | vs | cf | figs? | eq | dr | prof | st | pp | vol | approx | resp | w\.r\.t
    | a\.k\.a | s\.[de] )$""",
    re.I | re.VERBOSE,
)
# An initial, as in "E. coli", ends no sentence. "Vitamin D. We …" does, as the next word shows.
_INITIAL = re.compile(r"(?i)(?:[\s(][A-Z]|\bu\.s)$")
_OPENS_A_SENTENCE = re.compile(r"(?:We|Our|This|These|The|Here|However|In this)[ ,]")
# A measured amount: "12%", "3x", "2 points", "0.85".
_FIGURE = re.compile(r"\d\s?(?:\\?%|x\b|×|\$?\\times|times\b|-fold|points\b|percent)|(?<![\w-])\d+\.\d")


def clean(text: str) -> str:
    """The text with white space normalised and unprintable characters gone."""
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def words(text: str) -> list[str]:
    """Lower-case words without accents."""
    if text.isascii():  # the same words as below, several times as quickly
        return text.translate(_ASCII_WORDS).split()
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower())


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        before = text[max(start, end.start() - 8) : end.start()]
        is_initial = _INITIAL.search(before) and not _OPENS_A_SENTENCE.match(text, end.end())
        if not is_initial and not _ABBREVIATION.search(before):
            found.append(text[start : end.end()].strip())
            start = end.end()
    return [*found, text[start:].strip()] if text[start:].strip() else found


def capitalised(text: str) -> str:
    """A name such as "mRNA" or "p53" stays as it is."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]+(?:-\w+)*\b(?![.\d])", text) else text


def is_cut(text: str) -> bool:
    """Whether an ellipsis at either end says that there was more."""
    return text.startswith(("…", "...")) or text.endswith(("…", "...", "[…]", "[...]"))


def has_figure(text: str) -> bool:
    return bool(_FIGURE.search(text))

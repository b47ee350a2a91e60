"""Joins the lines of hard-wrapped text."""

import re
from collections.abc import Container, Iterable
from functools import cache

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
# Some viewers copy a space in place of the line's end. In "short- and long-term" the hyphen is the author's.
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\u2010]([\n ])(?!(?:and|or|to|vs)\b)([^\W\d_]+)")


def unwrap(lines: Iterable[str]) -> str:
    """For text that is broken only at spaces, and at the hyphens of compounds."""
    return re.sub(r"(?<=\w-)\n(?!(?:and|or|to|vs)\b)", "", "\n".join(line.strip() for line in lines))


def unwrap_pasted(lines: Iterable[str]) -> str:
    """For text that may come from a typeset page: "temper-ature" loses its hyphen, and "low-cost" keeps it."""
    text = re.sub("\u00ad\\s*", "", "\n".join(line.strip() for line in lines)).translate(_LIGATURES)
    if not re.search("[-\u2010][\n ]", text):
        return text
    whole_words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", text).lower()))

    def mended(broken: re.Match[str]) -> str:
        start, gap, end = broken.groups()
        joined = (start + end).lower()
        if not end.islower() or f"{start}-{end}".lower() in whole_words:
            return broken[0]
        if joined in whole_words or joined in _english():
            return start + end
        # A typesetter seldom leaves a whole word on the next line, and a compound always does.
        is_a_compound = end in whole_words or end in _english()
        return broken[0] if gap == " " or is_a_compound else start + end

    return unwrap(_BROKEN_WORD.sub(mended, text).split("\n"))


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker  # slow to load, and seldom needed

    return frozenset(SpellChecker().word_frequency.keys())

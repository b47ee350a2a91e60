"""LaTeX math as plain text."""

import logging
import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from typing import Any

_FIGURE = re.compile(r"[\d%]")
_LAYOUT = re.compile(r"\\(?:m?kern ?-?[\d.]+[a-z]{2}|(?:[hv]space|(?:text)?color)\*?(?:\[\w+\])?\{[^{}]*\})")


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # it warns of each author's broken math
    return LatexNodes2Text()


def prepared(latex: str) -> str:
    """In an abstract, a bare % is a percent sign and opens no comment."""
    return re.sub(r"(?<!\\)([%&#])", r"\\\1", _LAYOUT.sub("", latex))


def keeps_figures(latex: str, shown: str) -> bool:
    return Counter(_FIGURE.findall(prepared(latex))) <= Counter(unicodedata.normalize("NFKC", shown))


@lru_cache(maxsize=4096)
def symbol(latex: str) -> str:
    """Empty where the converter does not know it."""
    try:
        return str(_converter().latex_to_text(prepared(latex))).strip()
    except Exception:  # the converter fails in many ways on broken math
        return ""


def math_as_text(latex: str) -> str:
    """What cannot be converted whole is shown as typed, less its backslashes and braces."""
    text = symbol(re.sub(r"\\(?:texttt|textsf|operatorname)\b", r"\\text", latex))
    return text if text and keeps_figures(latex, text) else re.sub(r"[\\{}]", "", _LAYOUT.sub("", latex)).strip()

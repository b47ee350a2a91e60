"""LaTeX math as plain text."""

import logging
import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from typing import Any

_FIGURE = re.compile(r"[\d%]")
_LAYOUT = re.compile(r"\\(?:m?kern ?-?[\d.]+[a-z]{2}|(?:[hv]space|(?:text)?color)\*?(?:\[\w+\])?\{[^{}]*\})")

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"  # braces, up to four deep
_ARGUMENT = rf"\s*({_GROUP}|\\[A-Za-z]+|\w)"
_STACKED = re.compile(
    rf"""\\[dtc]?(?:nice)?frac {_ARGUMENT} {_ARGUMENT} | \\[dt]?binom {_ARGUMENT} {_ARGUMENT}
    | \\sqrt\[([^\]]+)\] {_ARGUMENT} | ([_^]) ({_GROUP})""",
    re.VERBOSE,
)
# What needs no brackets: a number, one letter or symbol, or a word in a style of its own.
_ATOM = re.compile(r"\s*(?:[-+]?[\d.]+|[A-Za-z*+'-]|\\[A-Za-z]+(?:\s*\{[\w ]*\})?|\([^()]*\)|\\rm \w+)\s*")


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
    latex = _with_brackets(latex)
    text = symbol(re.sub(r"\\(?:texttt|textsf|operatorname)\b", r"\\text", latex))
    return text if text and keeps_figures(latex, text) else re.sub(r"[\\{}]", "", _LAYOUT.sub("", latex)).strip()


def _with_brackets(latex: str) -> str:
    """On one line, brackets must say what a fraction's bar or a raised position did: (a+b)/(c+d), 2^(n+1)."""

    def flattened(match: re.Match[str]) -> str:
        above, below, total, chosen, degree, radicand, sign, script = match.groups()
        before, after = latex[: match.start()].rstrip()[-1:], latex[match.end() :].lstrip()
        if above:
            fraction = f"{_operand(above)}/{_operand(below)}"
            is_factor = re.match(r"[\d/^_]", before) or re.match(r"[\w(^/]|\\(?!right|[,;!%])", after)
            return f"({fraction})" if is_factor else fraction
        if total:
            return f"C({_operand(total)}, {_operand(chosen)})"
        if degree:
            return f"{_operand(radicand)}^(1/{_operand(degree)})"
        if sign == "_" and script[1:-1].isalnum():  # an index or a name, as in x_ij
            return match[0]
        return sign + _operand(script, always=bool(re.match(r"\d", after)))

    return _STACKED.sub(flattened, latex)


def _operand(argument: str, always: bool = False) -> str:
    inner = _with_brackets(argument[1:-1] if argument.startswith("{") else argument)
    return f"{{{inner}}}" if _ATOM.fullmatch(inner) and not always else f"({inner})"

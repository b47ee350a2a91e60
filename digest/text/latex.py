"""Repairs the LaTeX in an abstract for display. Only known commands are touched: all else is the author's text."""

import logging
import re
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from digest.text.links import url_spans

_STYLES = "text(?:bf|it|tt|sc|rm|sf|sl|normal)?|emph|underline|uline|mbox|math(?:bf|rm|it|tt|sf)|bm|url"
# Some sources strip the backslash, so it is optional.
_STYLED = re.compile(
    rf"(?:\\|(?<![A-Za-z\\])|(?=textbf))(?:{_STYLES})\{{([^{{}}]*)\}}|\{{\\(?:it|bf|em|tt|sc|rm) ([^{{}}]*)\}}"
)
_HREF = re.compile(r"\\href\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}")
_LINK_DEBRIS = re.compile(r"\}?\{[^{}\s]*(?: [^{}]{0,80})?\}|\}\{(?:https?://)?[^{}\s]*[^{}\s.,)]|\}")
_CITATION = re.compile(r"~?\s?\\(?:cite[pt]?|ref|label)\{[^{}]*\}")
_COMMAND = re.compile(
    r"""\{\\["'`^~=.][A-Za-z]\}|\{\\[cvuHk] ?\{?[A-Za-z]\}?\}|\{\\(?:ss|ae|[oOlLi])\}"""
    r"""|\\["'`^~=.](?:\{\\?[A-Za-z]\}|\\i\b|[A-Za-z])|\\[cvuHk]\{[A-Za-z]\}|\\[A-Za-z]+(?:\{\}|(?![A-Za-z{]))"""
)
_MATH = re.compile(
    r"(?<!\\)\$\$([^$]{1,400})\$\$|\\\((.{1,400}?)\\\)|(?<!\\)\$(?! )([^$]{1,400})(?<![ \\])\$"
    r"|(?<![\w\\{])([A-Za-z]\w{0,8}(?:[_^]\{[^{}]{1,30}\})+)"
)


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # it warns of each author's broken math
    return LatexNodes2Text()


class Span(NamedTuple):
    kind: Literal["text", "math", "link"]
    value: str


def spans(text: str) -> list[Span]:
    if not any(sign in text for sign in ("\\", "$", "{", "`", "/", "www.")):
        return [Span("text", text)]
    text = _HREF.sub(lambda m: m[1] if m[2].strip("/") in m[1] or "http" in m[2] else f"{m[2]} ({m[1]})", text)
    text = re.sub(r"\\url\{([^{}]*)\}", r"\1", text)
    found, position = [], 0
    for start, end, url in url_spans(text):
        if start >= position:
            found += [*_split_math(text[position:start].removesuffix("{")), Span("link", url)]
            debris = _LINK_DEBRIS.match(text, end)
            position = debris.end() if debris else end
    return found + _split_math(text[position:])


def plain(text: str) -> str:
    """Readable text with no markup, for email, feeds and headlines."""
    return "".join(math_as_text(span.value) if span.kind == "math" else span.value for span in spans(text))


@lru_cache(maxsize=4096)
def math_as_text(latex: str) -> str:
    try:
        return str(_converter().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex))).strip() or latex
    except Exception:  # the converter fails in many ways on broken math, which is best shown as typed
        return latex


def _split_math(text: str) -> list[Span]:
    found, position, search_from = [], 0, 0
    may_hold_math = "$" in text or "\\(" in text or "_{" in text or "^{" in text  # far quicker than the pattern
    while may_hold_math and (match := _MATH.search(text, search_from)):
        if match[3] and _is_money(match[3], text[match.end() : match.end() + 1]):
            search_from = match.start() + 1
            continue
        body = next(group for group in match.groups() if group)
        unstyled = _STYLED.sub(r"\1", body)
        is_prose = unstyled != body and re.fullmatch(r"[\w ,.'%-]{2,}", unstyled) and "_" not in unstyled
        found.append(Span("text", _repair(text[position : match.start()])))
        found.append(Span("text", unstyled) if is_prose else Span("math", body))
        position = search_from = match.end()
    return [*found, Span("text", _repair(text[position:]))]


def _is_money(between_dollars: str, following: str) -> bool:
    if re.search(r"[\\^_{=]", between_dollars):
        return bool(re.match(r"[\d.,]+\w?(?: [a-z]{2,}){2}", between_dollars))
    return following.isdigit() or bool(re.match(r"[\d.,]+.* [a-z]{2,}", between_dollars))


def _repair(text: str) -> str:
    if "{" in text or "\\" in text:
        text = _CITATION.sub("", text)
        for _ in range(3):  # styles nest
            text = _STYLED.sub(lambda m: m[1] or m[2] or "", text)
        text = _COMMAND.sub(lambda m: math_as_text(m[0]), text)
        text = re.sub(r"\\([%&_#$ ])", r"\1", text)
    if "`" in text:
        text = re.sub(r"``([^`]{0,200}?)(?:''|\")", r"“\1”", text)
        text = re.sub(r"(?<![\w`])`([^`']{1,80})'(?!\w)", "\u2018\\1\u2019", text)
    return text

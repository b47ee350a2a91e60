"""Splits an abstract into text, math and links, with its LaTeX repaired for display."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from digest.text.latex_math import math_as_text
from digest.text.latex_prose import repair
from digest.text.links import LINK_SIGNS, url_spans
from digest.text.words import printable

# Stands for math or a link while the text around it is repaired. No cleaned text has it.
_PLACE = "\ufffe"
_HREF = re.compile(r"\\href\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}")
_BEFORE_LINK = re.compile(r"(?:\\[A-Za-z]+(?:\{[a-z]+\})?)?\{?$")
_AFTER_LINK = re.compile(r"\}?\{[^{}\s]*(?: [^{}]{0,80})?\}|\}\{(?:https?://)?[^{}\s]*[^{}\s.,)]|\}")
_CODE_POINT = re.compile(r"\$\\unicode\{x([\da-fA-F]{2,4})\}\$|\\unicode\{x([\da-fA-F]{2,4})\}")
_MATH = re.compile(
    r"""  (?<!\\) \$\$ ([^$]{1,400}) \$\$                                  # $$x^2$$
    | \\[(\[] (.{1,400}?) \\[)\]]                                          # \(x^2\)
    | (?<!\\) \$ (?!\ ) ([^$]{1,400}) (?<![ \\]) \$                        # $x^2$
    | (?<![\w\\{]) ([A-Za-z]\w{0,8} (?:[_^]\{[^{}]{1,30}\})+)              # H_{2}, which has lost its dollars
    | (?<!\\) \$\ ? ([^$]{0,60} \\[A-Za-z] [^$]{0,60}) \$ (?!\d)           # $ \alpha $, with spaces inside
    """,
    re.VERBOSE,
)
_STYLED_WORDS = re.compile(
    r"(?:\\?(?:text(?:bf|it|tt|sc|rm|sf)?|math(?:bf|it|tt|sf|rm)|emph)\{|[A-Za-z\d ,.'%}-]|\\%)+"
)


class Span(NamedTuple):
    kind: Literal["text", "math", "link"]
    value: str


def spans(text: str) -> list[Span]:
    is_plain = not any(map(text.__contains__, ("\\", "$", "{", "}", "`", *LINK_SIGNS)))
    return [Span("text", text)] if is_plain else _spans(text)


@lru_cache(maxsize=256)  # a paper's card asks three times
def _spans(text: str) -> list[Span]:
    text = printable(_CODE_POINT.sub(lambda match: chr(int(match[1] or match[2], 16)), text))
    pieces = [
        inner
        for piece in _split_links(text)
        for inner in (_split_math(piece.value) if piece.kind == "text" else [piece])
    ]
    prose = repair("".join(value if kind == "text" else _PLACE for kind, value in pieces)).split(_PLACE)
    others = [piece for piece in pieces if piece.kind != "text"]
    pairs = zip_longest((Span("text", value) for value in prose), others)
    return [span for pair in pairs for span in pair if span and span.value]


def plain(text: str) -> str:
    """Readable text with no markup, for email, feeds and headlines."""
    return "".join(math_as_text(span.value) if span.kind == "math" else span.value for span in spans(text))


def _split_links(text: str) -> Iterator[Span]:
    text = _HREF.sub(lambda m: m[1] if m[2].strip("/") in m[1] or "http" in m[2] else f"{m[2]} ({m[1]})", text)
    text = re.sub(r"\\url\{([^{}]*)\}", r"\1", text)
    position = 0
    for start, end, url in url_spans(text):
        if start >= position:
            lead_up = text[position:start]
            kept = lead_up[:-40] + _BEFORE_LINK.sub(lambda m: " " if "footnote" in m[0] else "", lead_up[-40:], count=1)
            yield from (Span("text", kept), Span("link", url))
            debris = _AFTER_LINK.match(text, end)
            position = debris.end() if debris else end
    yield Span("text", text[position:])


def _split_math(text: str) -> Iterator[Span]:
    position = search_from = 0
    may_hold_math = any(sign in text for sign in ("$", "\\(", "\\[", "_{", "^{"))  # far quicker than the pattern
    while may_hold_math and (match := _MATH.search(text, search_from)):
        body = next(group for group in match.groups() if group)
        if (match[3] or match[5]) and _is_money(body, text[match.end() : match.end() + 1]):
            search_from = match.start() + 1
            continue
        is_prose = "{" in body and _STYLED_WORDS.fullmatch(body) and not re.fullmatch(r"\\math\w+\{.\}", body)
        yield from (Span("text", text[position : match.start()]), Span("text" if is_prose else "math", body.strip()))
        position = search_from = match.end()
    yield Span("text", text[position:])


def _is_money(between_dollars: str, following: str) -> bool:
    if re.search(r"[\\^_{=]", between_dollars):
        return bool(re.match(r"[\d.,]+\w?(?: [a-z]{2,}){2}", between_dollars))
    return (following.isdigit() and between_dollars[0].isdigit()) or bool(
        re.match(r"[\d.,]+.* [a-z]{2,}", between_dollars)
    )

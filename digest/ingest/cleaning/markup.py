"""Takes HTML, JATS and MathML out of a title or abstract, and keeps what they mean. A bare "x<y" is no tag."""

import html
import re
from html.parser import HTMLParser
from typing import NamedTuple

from digest.ingest.cleaning.formulas import Piece, formula, lowered, raised
from digest.ingest.cleaning.preprint_codes import without_codes

_BLOCKS = "p div br li ul ol h1 h2 h3 h4 h5 h6 sec title abstract abstracttext list list-item section blockquote tr td"
_INLINE = "a b i cite small it u em strong span font sub sup inf sc scp bold italic underline img xref ext-link"
_HIDDEN = ("script", "style", "copyrightinformation", "annotation", "annotation-xml", "mphantom")
_FORMULAS = ("inline-formula", "disp-formula", "formula", "alternatives")
_MATHML = "math semantics none m[inos]|mtext|mrow|msu[bp]|msubsup|mfrac|msqrt|mroot|mstyle|mspace|mfenced|mover|munder"
_MATHML += " munderover mmultiscripts mprescripts mtable mtr mtd mpadded menclose tex-math tex"
_NAME = "|".join([r"(?:jats|mml|m|ns\d|ce):[\w-]+", *f"{_BLOCKS} {_INLINE} {_MATHML}".split(), *_HIDDEN, *_FORMULAS])
# Between the brackets: a name that is known, and attributes such as dir="ltr".
_INSIDE = rf"/?(?:{_NAME})(?:\s+[\w:-]+\s*=[^<>]{{0,2000}}?)?\s*/?"
# A script with no other markup around it is what the paper is about.
_HAS_MARKUP = re.compile(rf"</(?!script|style)(?:{_NAME})>|<(?:p|br ?/?|(?:p|img) [^<>=]*=[^<>]*)>", re.I)
_NO_TAG = re.compile(rf"<(?!{_INSIDE}>|!\[CDATA\[)", re.I)
_ESCAPED_TAG = re.compile(rf"&(?:amp;)?lt;({_INSIDE})&(?:amp;)?gt;", re.I)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#x[\da-fA-F]{1,6}|[A-Za-z]\w+);")
_BREAK = "\0"
# A line break that was escaped once too often. A command of LaTeX, such as \nabla, goes on in lower case.
_WRITTEN_OUT_BREAK = re.compile(r"(?:\\r)?(?:\\n){2,}(?![a-z])|(?<=[.:!?])(?:\\r)?\\n(?![a-z])")


def paragraphs(text: str) -> list[str]:
    """A heading stays, as the label of what follows it."""
    text = _WRITTEN_OUT_BREAK.sub(" ", without_codes(text))
    if "lt;" in text and _HAS_MARKUP.search(tagged := _ESCAPED_TAG.sub(r"<\1>", text)):
        text = tagged
    if not ("<" in text and _HAS_MARKUP.search(text)):
        return [_unescaped(text)]
    reader = _Reader()
    reader.feed(_NO_TAG.sub("&lt;", re.sub(r"<!\[CDATA\[|\]\]>", "", text)))
    return [_unescaped(paragraph) for paragraph in reader.text().split(_BREAK) if paragraph.strip()]


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text) if "&" in text else text


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str | None]
    children: list[Piece]


class _Reader(HTMLParser):
    """Turns each element into text as it closes."""

    def __init__(self) -> None:
        super().__init__()
        self._open = [_Element("", {}, [])]

    def text(self) -> str:
        self.close()
        while len(self._open) > 1:
            self._close_last()
        return _running_text(self._open[0].children)

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(Piece("", data))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open.append(_Element(tag.rpartition(":")[2], dict(attrs), []))
        if tag in ("br", "img"):
            self._close_last()

    def handle_endtag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if any(element.tag == name for element in self._open[-20:]):
            while self._close_last() != name:
                pass
        elif name in _BLOCKS.split():  # the text was cut out of a longer one
            self.handle_data(_BREAK)

    def _close_last(self) -> str:
        element = self._open.pop()
        self._open[-1].children.append(Piece(element.tag, _text_of(element)))
        return element.tag


def _text_of(element: _Element) -> str:
    tag, attributes, children = element
    if tag in _HIDDEN:
        return ""
    if tag in _FORMULAS:  # it may come as MathML and as TeX
        return next((child.text for child in children if child.tag == "math"), _running_text(children))
    if tag not in ("tex", "tex-math") and re.fullmatch(_MATHML.replace(" ", "|"), tag):
        return formula(tag, attributes, children)
    text = _running_text(children)
    if tag in ("tex", "tex-math"):
        tex = text.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0].strip().strip("$")
        return tex if tex.startswith((r"\(", r"\[")) or not tex else f"${tex}$"
    if tag == "sup":
        return raised(text)
    if tag in ("sub", "inf"):
        return lowered(text)
    if re.fullmatch(r"title|h\d", tag) and 0 < len(text) <= 80:
        return f"{_BREAK}{text.strip().rstrip(':.')}: "
    if label := attributes.get("label"):
        text = f"{label}: {text}"
    return f"{_BREAK}{text}{_BREAK}" if tag in _BLOCKS.split() else text


def _running_text(pieces: list[Piece]) -> str:
    """Publishers drop the spaces around a formula, and a written-out power must not run into what follows it."""
    parts = [""]
    stands_apart = False
    for tag, text in (piece for piece in pieces if piece.text):
        is_formula = tag == "math" or tag in _FORMULAS
        before, first = parts[-1][-1:], text[0]
        touches = before.isalnum() and (first.isalpha() or first.isdecimal() or first in "√(")
        if touches and (is_formula or stands_apart):
            parts.append(" ")
        parts.append(text)
        stands_apart = is_formula or (tag in ("sup", "sub", "inf") and text[0] in "^_")
    return "".join(parts)

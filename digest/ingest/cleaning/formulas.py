"""MathML, superscripts and subscripts as plain text that says the same: 10⁴, H₂O, 10^3.5, 1/2, √3."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_SMALL = "0123456789+-\u2212–=()"
_RAISED = str.maketrans(_SMALL + "ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ")
_LOWERED = str.maketrans(_SMALL, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
# These read the same on the line: "21st", "25°", "Teflon®".
_ON_THE_LINE = re.compile(r"st|nd|rd|th|[^\w\s+\u2212–-]*")


class Piece(NamedTuple):
    """An element as text. Text between elements has no tag."""

    tag: str
    text: str


def raised(text: str) -> str:
    return text if _ON_THE_LINE.fullmatch(text.strip()) else _script(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _script(text, _LOWERED, "_")


def _script(text: str, small: Mapping[int, int], sign: str) -> str:
    """In small characters where Unicode has them all."""
    bare, space = text.strip(), " " if text.endswith(" ") else ""
    if all(ord(character) in small for character in bare):
        return bare.translate(small) + space
    return sign + _grouped(bare) + space


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[+\u2212-]?[\w.]*|\([^()]*\)", text) else f"({text})"


def formula(tag: str, attributes: Mapping[str, str | None], children: Sequence[Piece]) -> str:
    """One element of MathML, whose children are text already."""
    parts = [child.text.strip() for child in children if child.tag or child.text.strip()]
    base, first, second, *_ = *parts, "", "", ""
    if tag in ("msup", "msub", "msubsup") and re.search(r"[/^_√ ]|[²³¹⁰-⁹₀-₉]$", base):
        base = f"({base})"  # or the script would run into the base's own
    match tag:
        case "msup" | "mover":
            return base + raised(first)
        case "msub" | "munder":
            return base + lowered(first)
        case "msubsup" | "munderover":
            return base + lowered(first) + raised(second)
        case "mmultiscripts":
            return _with_scripts([child for child in children if child.tag])
        case "mfrac":
            return f"{_grouped(base)}/{_grouped(first)}"
        case "msqrt":
            return f"√{_grouped(_joined(parts))}"
        case "mroot":
            return f"({raised(first)}√{_grouped(base)})"
        case "mfenced":
            return f"{attributes.get('open', '(') or ''}{', '.join(parts)}{attributes.get('close', ')') or ''}"
        case "mtable" | "mtr":
            return ("; " if tag == "mtable" else " ").join(parts)
        case "mtext" | "mspace":
            return "".join(child.text for child in children) or " "
    return _joined([child.text for child in children if child.tag or child.text.strip()])


def _joined(parts: Sequence[str]) -> str:
    """A space keeps two numbers apart, and a fraction or a written-out power from what follows it."""
    joined = [""]
    for part in filter(None, (re.sub("[\u2061-\u2064]", "", part) for part in parts)):  # less invisible operators
        before = joined[-1]
        ends_open = before[-1:].isalnum() and re.search(r"[/^_√][\w.+\u2212-]*$", before[-40:])
        is_power = before[-1:].isdecimal() and not part[0].isdecimal()  # of which the base was left outside
        if (before[-1:].isdigit() and part[0].isdigit() and not is_power) or (ends_open and part[0].isalnum()):
            joined.append(" ")
        joined.append(part)
    return "".join(joined)


def _with_scripts(children: Sequence[Piece]) -> str:
    """A base, pairs of a subscript and a superscript after it, and after <mprescripts/> the pairs before it: ¹⁴C."""
    split = next((place for place, child in enumerate(children) if child.tag == "mprescripts"), len(children))
    after, before = (
        "".join((raised if place % 2 else lowered)(child.text) for place, child in enumerate(scripts))
        for scripts in (children[1:split], children[split + 1 :])
    )
    return _joined([before, *(child.text for child in children[:1]), after])

"""Where the abstract of a labelled record ends. What follows it may be a note or a signature, so unsure means out."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from digest.ingest.cleaning.boilerplate import is_on_the_subject
from digest.ingest.formats.plain import FINISHED, WIDEST_WRAP
from digest.text.sections import Role, is_label, role_of

# No one wraps text narrower than this, so a shorter line ends where its writer ended it.
NARROWEST_WRAP = 50

_LABEL = re.compile(r"[*#\s]{0,4}(?:\d+\. )?(?P<name>[^\W\d][\w ()'’/&,-]{0,45}?)\**\s?:(?!//)\**\s*(?P<value>.*)")
_PERSONAL = re.compile(r"(?<![a-z] )\bI\b|\b(?i:my|your?)\b")
# The labels of the parts that follow a structured abstract's conclusion.
_CLOSING = re.compile(r"discussion|implication|significance|limitation|funding|regist|originality|clinical", re.I)


class Line(NamedTuple):
    number: int
    text: str
    label: str  # empty for a line that has none
    value: str
    follows_blank: bool


def lines_of(text: str) -> list[Line]:
    """Those that are not blank."""
    lines, before = [], ""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            match = _LABEL.match(line)
            label, value = (match["name"], match["value"]) if match else ("", line)
            lines.append(Line(number, line, label, value, follows_blank=not before.strip()))
        before = line
    return lines


def is_wrapped_onto(before: Line, line: Line) -> bool:
    """Whether a sentence runs on from one line to the next. Some mail programs put a blank line between them."""
    if _is_finished(before) or not NARROWEST_WRAP <= len(before.text) <= WIDEST_WRAP:
        return False
    return not line.follows_blank or not (line.label or line.text.lstrip()[0].isupper())


def abstract_length(lines: Sequence[Line], record_goes_on: bool) -> int:
    """How many of the lines are the abstract. The first has its label, and the last ends the record or a field."""
    paragraphs = _paragraphs(lines)
    count = 1 if lines[0].value.strip() or len(paragraphs[0]) > 1 else 2
    count = max(count, _structured_paragraphs(paragraphs))
    text = " ".join(line.value for paragraph in paragraphs[:count] for line in paragraph)
    for paragraph in paragraphs[count:]:
        if not _continues(text, paragraph, record_goes_on):
            break
        count += 1
    return sum(map(len, paragraphs[:count]))


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    paragraphs = [[lines[0]]]
    for before, line in pairwise(lines):
        is_break = line.label or line.follows_blank or (len(before.text) > WIDEST_WRAP and _is_finished(before))
        if is_break and not is_wrapped_onto(before, line):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _structured_paragraphs(paragraphs: list[list[Line]]) -> int:
    """Up to the first conclusion or the last new part before it, and then the closing parts. 0 if it has no parts."""
    opening = _LABEL.match(paragraphs[0][0].value)
    labels = [opening["name"] if opening else "", *(_heading(paragraph[0]) for paragraph in paragraphs[1:])]
    first_of_role: dict[Role, int] = {}
    for place, label in enumerate(labels):
        if label and role_of(label) not in ("", "other"):
            first_of_role.setdefault(role_of(label), place)
    opens_with_part = any(map(is_label, labels[:2])) or labels[0].isupper()
    if len(first_of_role) < 2 or not opens_with_part:
        return 0
    last = max(first_of_role.values())
    last += not paragraphs[last][0].label and len(paragraphs[last]) == 1  # a heading with its text below it
    return last + 1 + len(list(takewhile(_CLOSING.search, labels[last + 1 :])))


def _heading(line: Line) -> str:
    bare = line.text.strip(" *#")
    return line.label or (bare if is_label(bare) else "")


def _continues(text: str, paragraph: list[Line], record_goes_on: bool) -> bool:
    first, words = paragraph[0], " ".join(line.text for line in paragraph)
    if first.label:
        is_code_link = first.label.lower() in ("code", "github", "project page") and "://" in first.value
        return is_code_link and not first.follows_blank
    if not _is_finished(paragraph[-1]) or _PERSONAL.search(words):
        return False
    return not first.follows_blank or (record_goes_on and is_on_the_subject(words, text))


def _is_finished(line: Line) -> bool:
    return bool(FINISHED.search(line.text.rstrip()[-300:]))

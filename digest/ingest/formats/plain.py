"""Bare abstracts: one a paragraph, hard-wrapped or not, or one a line; with or without a heading."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.cleaning.junk import REMEDY, TROUBLE, other_file_type
from digest.ingest.formats.records import Found
from digest.ingest.formats.wrapping import unwrap_pasted
from digest.model import Skip
from digest.text.sections import is_label
from digest.text.words import clean, words

Block = list[tuple[int, str]]

RULE = re.compile(r"\s*(?:[-=_*~#] ?){3,}\s*")
FINISHED = re.compile(r"(?:[.!?。…][\"”')\]}$]*|://\S+)$")
# A label that opens a line: "Headline: …", "AB - …", or one with its value indented below it.
_FIELD = re.compile(r"^([A-Z][\w ]{1,30}?)(?: ?: | +- |\n[ \t]+\S)", re.M)
HEADING_LINES = 4
# No one wraps text wider than this.
WIDEST_WRAP = 160
# Few abstracts are longer than this, so a longer block of whole lines is several.
LONG_BLOCK = 3000


def read(text: str, fields: Fields) -> Iterator[Found | Skip]:
    refuse_other_text(text)
    blocks = _blocks(text)
    titled = sum(map(_opens_with_title, blocks)) > max(1, len(blocks) / 2)
    headings: set[str] = set()
    for _ in range(HEADING_LINES):
        if not blocks or (titled and _opens_with_title(blocks[0])) or not _opens_with_heading(blocks[0]):
            break
        headings.add(blocks[0].pop(0)[1])
        blocks = blocks if blocks[0] else blocks[1:]
    if not blocks and any(map(TROUBLE.search, headings)):
        raise InputError(f"looks like an error message, not like papers. {REMEDY}", "error page")
    lines_are_papers = sum(len(block) - 1 for block in blocks if _has_whole_lines(block)) >= len(blocks) / 2
    for block in blocks:
        title = block.pop(0)[1].lstrip("# ") if titled and _opens_with_title(block) else None
        several = _has_whole_lines(block) and (lines_are_papers or sum(len(line) for _, line in block) > LONG_BLOCK)
        for part in [[line] for line in block] if several and not title else [block]:
            abstract, place = unwrap_pasted(line for _, line in part), f"line {part[0][0]}"
            if title or not _is_fragment(abstract):
                yield Found(place, {"title": title, "text": abstract})
            elif abstract not in headings:
                yield Skip(place, "too short to be an abstract")


def refuse_other_text(text: str) -> None:
    if file_type := other_file_type(text):
        raise InputError(f"looks like {file_type}, not like papers. {REMEDY}")
    labels = Counter(label for label in _FIELD.findall(text[:50_000]) if not is_label(label.capitalize()))
    if sum(count > 1 for count in labels.values()) > 2 and labels.total() > text[:50_000].count("\n") / 10:
        raise InputError("has labelled fields, in a form that Digest does not know; export it as RIS, CSV or BibTeX")


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        cleaned = clean(line)
        if cleaned and not RULE.fullmatch(line):
            blocks[-1].append((number, cleaned))
        elif blocks[-1]:
            blocks.append([])
    return [block for block in blocks if block]


def _is_fragment(text: str) -> bool:
    return len(words(text[:500])) < (6 if FINISHED.search(text[-300:]) else 12)


def _opens_with_heading(block: Block) -> bool:
    line = block[0][1]
    if len(block) == 1:
        return _is_fragment(line) or (len(line) < 100 and bool(re.search(r"\b20\d\d\b|^#", line)) and line[-1] != ".")
    if block[1][1].split()[0].islower():  # the sentence goes on
        return False
    # In wrapped text, a line ends only because the next word does not fit.
    stops_early = len(line) + len(block[1][1].split()[0]) + 12 < max(len(text) for _, text in block[1:6])
    return _is_fragment(line) and (stops_early or _is_fragment(" ".join(text for _, text in block[:6])))


def _opens_with_title(block: Block) -> bool:
    return len(block) > 1 and len(block[0][1]) < 250 and not block[0][1].endswith(".") and len(block[1][1]) > 250


def _has_whole_lines(block: Block) -> bool:
    lines = [line for _, line in block]
    finished = sum(bool(FINISHED.search(line[-300:])) for line in lines[:-1])
    long = median(map(len, lines)) > WIDEST_WRAP
    return len(lines) > 1 and finished >= (0.6 if long else 0.9) * (len(lines) - 1) and (long or len(lines) > 2)

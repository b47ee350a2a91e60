"""Reads a draft's text. docs/editing.md shows one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from digest.errors import UsageError
from digest.text.words import clean, printable

LONGEST_NOTE = 4000
VERSION = re.compile(r"(?<=Version )(\d+)(?=\. Leave this line)")
# An editor's program may turn two hyphens into a dash.
_COMMENT_OPENS, _COMMENT_CLOSES = re.compile(r"\s*<![-–—]"), re.compile(r"(?:--|[–—])>\s*$")
_HEADING = re.compile(r"(?: {0,3}#{2,}|# )\s*(?P<name>.*?)(?:\[(?P<id>t[\da-f]{7})\])?[\s#]*")
# "- A headline [p0123456789a, Fictional Medicine 2026, Trial]"
_PAPER = re.compile(r"(?P<headline>.*)\[(?P<id>p[\da-f]{11})\b[^\[\]]*\](?P<rest>.*)", re.I)
_BULLET = re.compile(r"^\s*(?:[-*+•>–—]|\d{1,3}[.)])(?:\s+|$)")


@dataclass
class Entry:
    line: int
    id: str
    headline: str
    remark: str = ""


@dataclass
class Heading:
    line: int
    name: str
    id: str | None
    last_line: int  # of all that stands under it
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class Draft:
    note: str
    headings: list[Heading]
    version: int | None  # the number of the latest paper that was ever put into it

    @property
    def entries(self) -> list[Entry]:
        return [entry for heading in self.headings for entry in heading.entries]


class LineError(UsageError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_draft(text: str) -> Draft:
    if text.startswith(r"{\rtf"):
        raise LineError(1, "the file is rich text. In TextEdit, choose Format > Make Plain Text, and save it again.")
    if not text.strip():
        raise LineError(1, "the file is empty. Delete it, and `digest draft` writes it anew.")
    note: list[str] = []
    headings: list[Heading] = []
    for number, line in _outside_comments(text):
        if heading := _HEADING.fullmatch(line):
            headings.append(Heading(number, unescaped(heading["name"]), heading["id"], number))
        elif headings and line.strip():
            _read_under(headings[-1], number, line)
        elif _PAPER.fullmatch(line):
            raise LineError(number, 'this paper has no heading above it. Move it under one, such as "## Other".')
        elif not headings:
            note.append(line.rstrip())
            if len("\n".join(note).strip()) > LONGEST_NOTE:
                raise LineError(number, f"here the note passes {LONGEST_NOTE:,} characters. Shorten it.")
    version = VERSION.search(text)
    draft = Draft("\n".join(note).strip(), headings, int(version[1]) if version else None)
    _refuse_twins(draft)
    return draft


def _outside_comments(text: str) -> Iterator[tuple[int, str]]:
    opened_at = None
    for number, line in enumerate(text.split("\n"), 1):
        if not opened_at and _COMMENT_OPENS.match(line):
            opened_at = number
        elif opened_at and _COMMENT_OPENS.match(line):
            break
        if not opened_at:
            yield number, printable(line.expandtabs(4))
        elif _COMMENT_CLOSES.search(line):
            opened_at = None
    if opened_at:
        raise LineError(opened_at, "this comment never ends. Close it with --> at the end of a line.")


def _read_under(heading: Heading, number: int, line: str) -> None:
    heading.last_line = number
    if paper := _PAPER.fullmatch(line):
        if paper["rest"].strip() or _PAPER.match(paper["headline"]):
            raise LineError(number, "text follows the [bracket]. Give a paper, or an indented remark, its own line.")
        heading.entries.append(Entry(number, paper["id"].lower(), unescaped(_BULLET.sub("", paper["headline"]))))
    elif line[0].isspace() and heading.entries:
        heading.entries[-1].remark = clean(f"{heading.entries[-1].remark} {_BULLET.sub('', line)}")
    else:
        raise LineError(
            number,
            "this is no heading, and no paper with its [id] at the end. Put the id back; or indent the line under a "
            "paper, as a remark; or move it above the first heading, into the note.",
        )


def _refuse_twins(draft: Draft) -> None:
    first: dict[str, int] = {}
    for entry in draft.entries:
        if first.setdefault(entry.id, entry.line) != entry.line:
            raise LineError(entry.line, f"this paper is on line {first[entry.id]} too. Delete one of the two.")


def escaped(text: str) -> str:
    """So that a preview of the file shows a paper's words as words."""
    return re.sub(r"<(?=[A-Za-z/!?])|(?<=\])\(|(?<=--)>", r"\\\g<0>", text)


def unescaped(text: str) -> str:
    return clean(re.sub(r"\\([<>(])", r"\1", text))


def is_same_text(typed: str, written: str) -> bool:
    """Saving may curl quotes, join hyphens, and put "?" or a plainer letter for one that the encoding lacks."""
    typed, written = _straightened(typed), _straightened(written)
    return len(typed) == len(written) and all(
        new == old or (new.isascii() and not old.isascii()) for new, old in zip(typed, written, strict=True)
    )


def _straightened(text: str) -> str:
    return clean(text).replace("--", "—").translate(str.maketrans("‘’“”", "''\"\""))

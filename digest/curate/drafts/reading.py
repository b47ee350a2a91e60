"""Reads a draft's text. docs/editing.md shows one."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from digest.errors import UsageError
from digest.text.words import clean, printable

LONGEST_NOTE = 4000
# The heading above revised abstracts, which is no theme.
REVISED = "revised"

# An editor's program may turn two hyphens into a dash, and put a backslash before any sign.
_COMMENT = re.compile(r"(?s)(?<!\\)<![-–—](?:(?!\n\s*<![-–—]).)*?(?:--|[–—])>")
_OPEN_COMMENT = re.compile(r"(?<!\\)<![-–—]")
_HEADING = re.compile(
    rf"(?: {{0,3}}#{{2,}}|# )\s*(?P<name>.*?)(?:\\?\[(?P<id>t[\da-f]{{7}}|{REVISED})\\?\])?(?:\s+#+)?\s*"
)
# "- A headline [p0123456789a, Fictional Medicine 2026, Trial]"
_PAPER = re.compile(r"(?P<words>.*?)\\?\[(?P<id>p[\da-f]{11})\b(?P<facts>[^\[\]]*)\](?P<rest>[^\[]*)", re.I)
# Straight after the id, or as a fact's last word. "Top Stroke Rehabil" is a journal.
_TOP = re.compile(r"^[^\w,]+top\b|\btop\W*?(?:[,;:]|$)", re.I)
_BULLET = re.compile(r"^\s*(?:\\?[-*+•>–—]|\d{1,3}[.)])(?:\s+|$)")
_PROBLEMS = {
    r"^(?:<{7}|={7}$|>{7}|\|{7})": "this is one of git's conflict markers. Keep one version, and delete the markers.",
    r"(?<!\\)~~": "struck-out words would go out as they are. Delete them, or the whole line to cut a paper.",
}


@dataclass
class Entry:
    line: int
    last_line: int  # of its remark
    id: str
    headline: str
    takeaway: str | None  # None where the line has none
    is_top: bool
    remark: str = ""


@dataclass
class Heading:
    line: int
    name: str
    id: str | None
    entries: list[Entry] = field(default_factory=list)

    @property
    def last_line(self) -> int:
        return self.entries[-1].last_line if self.entries else self.line


@dataclass(frozen=True)
class Draft:
    title: str
    note: str
    headings: list[Heading]

    @property
    def entries(self) -> list[Entry]:
        return [entry for heading in self.headings for entry in heading.entries]


class LineError(UsageError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_draft(text: str, ids: Collection[str] = (), left_behind: Collection[str] = ()) -> Draft:
    """`ids` are the edition's papers. `left_behind` are the remarks of those whose lines were deleted."""
    title, note = "", list[str]()
    headings: list[Heading] = []
    for number, line in _lines(text):
        if heading := _HEADING.fullmatch(line):
            headings.append(Heading(number, unescaped(heading["name"]), heading["id"]))
        elif headings:
            if line.strip() and not any(is_same_text(_BULLET.sub("", line), remark) for remark in left_behind):
                _read_under(headings[-1], number, line, ids)
        elif titled := re.fullmatch(r"Title of the \w+:(.*)", line):
            title = unescaped(titled[1])
        elif _PAPER.fullmatch(line):
            raise LineError(number, 'this paper has no heading above it. Move it under one, such as "## Other".')
        else:
            note.append(line.rstrip())
            if len("\n".join(note).strip()) > LONGEST_NOTE:
                raise LineError(number, f"here the note passes {LONGEST_NOTE:,} characters. Shorten it.")
    draft = Draft(title, "\n".join(note).strip(), headings)
    first: dict[str, int] = {}
    for entry in draft.entries:
        if first.setdefault(entry.id, entry.line) != entry.line:
            raise LineError(entry.line, f"this paper is on line {first[entry.id]} too. Delete one of the two.")
    return draft


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments."""
    for number, line in enumerate(_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).split("\n"), 1):
        if _OPEN_COMMENT.search(line):
            raise LineError(number, "this comment never ends. Close it with -->.")
        for pattern, problem in _PROBLEMS.items():
            if re.search(pattern, line):
                raise LineError(number, problem)
        yield number, printable(line.expandtabs(4))


def _read_under(heading: Heading, number: int, line: str, ids: Collection[str]) -> None:
    if paper := _PAPER.fullmatch(line):
        if paper["rest"].strip() or any(found in ids for found in re.findall(r"\[(p\w{11})", paper["words"])):
            raise LineError(number, "text follows the [bracket]. Give a paper, or an indented remark, its own line.")
        headline, *takeaway = map(unescaped, _BULLET.sub("", paper["words"]).split("||", 1))
        is_top = bool(_TOP.search(paper["facts"]))
        heading.entries.append(Entry(number, number, paper["id"].lower(), headline, next(iter(takeaway), None), is_top))
    elif line[0].isspace() and heading.entries:
        entry = heading.entries[-1]
        entry.remark, entry.last_line = clean(f"{entry.remark} {_BULLET.sub('', line)}"), number
    else:
        raise LineError(
            number,
            "this is no heading, and no paper with its [id] at the end. Put the id back; or indent the line under a "
            "paper, as a remark; or move it above the first heading, into the note.",
        )


def escaped(text: str) -> str:
    """So that a paper's words are read back, and previewed, as words."""
    return re.sub(r"\\|<(?=[A-Za-z/!?])|(?<=\])\(|(?<=[-–—])>|[~|](?=[~|])|(?<=[~|])[~|]|(?<= )#+$", r"\\\g<0>", text)


def unescaped(text: str) -> str:
    return clean(re.sub(r"\\([^\w\s]|_)", r"\1", text))


def is_same_text(typed: str, written: str) -> bool:
    """Saving may curl quotes, join hyphens, and put "?" for a letter that the encoding lacks."""
    typed, written = _straightened(typed), _straightened(written)
    return len(typed) == len(written) and all(
        new == old or (new == "?" and not old.isascii()) for new, old in zip(typed, written, strict=True)
    )


def _straightened(text: str) -> str:
    return unescaped(text).replace("--", "—").translate(str.maketrans("‘’“”", "''\"\""))

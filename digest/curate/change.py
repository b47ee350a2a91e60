"""What the edits share: finding the theme, topic or paper that an operator means, and saying what changes."""

import difflib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from digest.archive.events import Event
from digest.archive.index import Index
from digest.archive.periods import is_dormant
from digest.errors import UsageError
from digest.model import Level, Paper, State, Subject, Theme
from digest.text.latex import plain
from digest.text.words import clean


@dataclass(frozen=True)
class Change:
    events: Sequence[Event]
    summary: str
    moves: Sequence[str] = ()  # a line for each thing that it changes


def move_line(paper: Paper, source: Theme | None, target: Theme | None) -> str:
    way = " -> ".join(theme.name if theme else "Other" for theme in (source, target))
    return f"{paper.id}  {paper.edition}  {way}: {plain(paper.headline)}"


def find_subject(index: Index, level: Level, wanted: str) -> Theme:
    subjects = index.subjects(level)
    if subject := named(subjects, wanted) or _once_named(subjects, wanted):
        return subject
    close = difflib.get_close_matches(wanted, [subject.name for subject in subjects.values()], n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else f"`digest {level}s` lists them."
    raise UsageError(f'No {level} is called "{wanted}". {remedy}')


def named(subjects: Mapping[str, Theme], wanted: str) -> Theme | None:
    unmerged_first = sorted(subjects.values(), key=lambda subject: bool(subject.merged_into))
    subject = next((s for s in unmerged_first if clean(wanted).lower() in (s.id, s.name.lower())), None)
    return subject and subjects[subject.merged_into or subject.id]


def _once_named(subjects: Mapping[str, Theme], wanted: str) -> Theme | None:
    """So that a script outlives a name that Digest has revised."""
    was = (s for s in subjects.values() if clean(wanted).lower() in {former.name.lower() for former in s.former})
    return next((subjects[subject.merged_into or subject.id] for subject in was), None)


def is_other(index: Index, wanted: str) -> bool:
    """Whether the operator means the papers that have no theme."""
    return clean(wanted).lower() == "other" and not named(index.themes(), wanted)


def family_of(subject: Theme, subjects: Mapping[str, Theme]) -> list[Theme]:
    """Itself, and those that were merged into it."""
    return [other for other in subjects.values() if subject.id in (other.id, other.merged_into)]


def find_paper(index: Index, wanted: str) -> Paper:
    found = index.find(wanted)
    if not found:
        raise UsageError(f'No paper has the id "{wanted}". Find its link with `digest search`.')
    return found


def list_subjects(index: Index, level: Level) -> list[Subject]:
    totals, subjects = index.totals(level), index.subjects(level)
    latest = max(index.counts(), default="")
    pins: defaultdict[str, list[str]] = defaultdict(list)
    for subject in subjects.values():
        pins[subject.merged_into or subject.id] += subject.pinned
    rows, with_pages = [], index.with_pages()
    for subject in (subject for subject in subjects.values() if subject.id in with_pages or subject.is_edited):
        papers, last = totals[subject.id], max(index.activity(subject), default=None)
        pinned = pins.get(subject.id, list(subject.pinned))
        state = _state(subject, bool(pinned), awake=last is not None and not is_dormant(last, latest))
        into = subject.merged_into or subject.shown_as or None
        rows.append(Subject(subject.id, subject.name, papers, state, [*pinned, *subject.keywords], last, into))
    return sorted(rows, key=lambda row: (-row.papers, row.id))


def _state(subject: Theme, pinned: bool, awake: bool) -> State:
    if not subject.is_shown:
        return "merged"
    if subject.muted:
        return "muted"
    return "pinned" if pinned else "active" if awake else "dormant"

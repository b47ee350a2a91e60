"""The operator's edits. Each becomes an event; none changes an old file."""

import difflib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from digest.archive.events import DumpUndone, Event, PaperMoved, PaperWithdrawn, ThemeSet
from digest.archive.index import Index
from digest.archive.trends import is_dormant
from digest.errors import UsageError
from digest.model import Paper, Theme, content_hash
from digest.results import State, Subject
from digest.text.words import clean, words
from digest.themes.ids import new_theme_id

LONGEST_NAME = 80


@dataclass(frozen=True)
class Change:
    events: Sequence[Event]
    summary: str


def list_themes(index: Index) -> list[Subject]:
    counts = index.counts()
    totals = sum(counts.values(), Counter[str | None]())
    last = {theme: day for day in counts for theme in counts[day]}
    rows = []
    for theme in index.themes().values():
        awake = theme.id in last and not is_dormant(last[theme.id], max(counts))
        state = _state(theme, awake)
        keywords = [*theme.pinned, *theme.keywords]
        rows.append(
            Subject(theme.id, theme.name, totals[theme.id], state, keywords, last.get(theme.id), theme.merged_into)
        )
    return sorted(rows, key=lambda row: (-row.papers, row.id))


def _state(theme: Theme, awake: bool) -> State:
    if theme.merged_into or theme.muted:
        return "merged" if theme.merged_into else "muted"
    return "pinned" if theme.pinned else "active" if awake else "dormant"


def find_theme(index: Index, wanted: str) -> Theme:
    themes = index.themes()
    if theme := _named(themes, wanted):
        return theme
    close = difflib.get_close_matches(wanted, [theme.name for theme in themes.values()], n=1)
    raise UsageError(
        f'No theme is called "{wanted}". ' + (f'Did you mean "{close[0]}"?' if close else "`digest themes` lists them.")
    )


def _named(themes: Mapping[str, Theme], wanted: str) -> Theme | None:
    standing_first = sorted(themes.values(), key=lambda theme: bool(theme.merged_into))
    theme = next((t for t in standing_first if clean(wanted).lower() in (t.id, t.name.lower())), None)
    return themes[theme.merged_into] if theme and theme.merged_into else theme


def find_paper(index: Index, wanted: str) -> Paper:
    found = index.find(wanted)
    if not found:
        raise UsageError(f'No paper has the id "{wanted}". Find its link with `digest search`.')
    return found


def _checked_name(name: str) -> str:
    if not 0 < len(clean(name)) <= LONGEST_NAME:
        raise UsageError(f"A theme's name needs 1 to {LONGEST_NAME} characters.")
    return clean(name)


def rename(index: Index, wanted: str, name: str) -> Change:
    theme, name = find_theme(index, wanted), _checked_name(name)
    if (other := _named(index.themes(), name)) and other != theme:
        raise UsageError(f'Theme {other.id} is called "{name}" already. To join the two, use `digest themes merge`.')
    return Change([ThemeSet(theme.id, name=name)], f'Renamed "{theme.name}" to "{name}".')


def merge(index: Index, wanted: str, into: str) -> Change:
    theme, target = find_theme(index, wanted), find_theme(index, into)
    if theme == target:
        raise UsageError(f'Both are the theme "{theme.name}"; name two different themes.')
    family = [other.id for other in index.themes().values() if theme.id in (other.id, other.merged_into)]
    return Change(
        [ThemeSet(member, merged_into=target.id) for member in family],
        f'Merged "{theme.name}" into "{target.name}".',
    )


def mute(index: Index, wanted: str, muted: bool) -> Change:
    theme = find_theme(index, wanted)
    return Change([ThemeSet(theme.id, muted=muted)], f'{"Muted" if muted else "Unmuted"} "{theme.name}".')


def pin(index: Index, wanted: str, keywords: Sequence[str]) -> Change:
    pinned = [clean(keyword) for listed in keywords for keyword in listed.split(",") if words(keyword)]
    themes = index.themes()
    theme = _named(themes, wanted) if pinned else find_theme(index, wanted)
    theme = theme or Theme(id=new_theme_id(wanted, themes), name=_checked_name(wanted))
    summary = f'New papers that mention {" or ".join(pinned)} go to "{theme.name}" ({theme.id}).'
    return Change(
        [ThemeSet(theme.id, name=theme.name, pinned=tuple(pinned))], summary if pinned else f'Unpinned "{theme.name}".'
    )


def move(index: Index, wanted: str, into: str) -> Change:
    paper, theme = find_paper(index, wanted), find_theme(index, into)
    return Change([PaperMoved(paper.id, theme.id)], f'Moved {paper.id} to "{theme.name}".')


def withdraw(index: Index, wanted: str) -> Change:
    paper = find_paper(index, wanted)
    return Change([PaperWithdrawn(paper.id)], f"Withdrew {paper.id}: {paper.headline}")


def undo(index: Index, wanted: str, home: Path) -> Change:
    dumps = index.dumps()
    file = next((path for path in (home / wanted, home / "inbox" / wanted, Path(wanted)) if path.is_file()), None)
    content = content_hash(file.read_bytes()) if file else wanted
    named = [row.hash for row in dumps.values() if row.name and Path(row.name).name == Path(wanted).name]
    if content not in dumps and named:
        content = named[-1]
    elif content not in dumps and not file:
        raise UsageError(f'No dump called "{wanted}" was read. `digest status --dumps` lists them.')
    count = index.count_from_dump(content)
    summary = f"Undid {Path(wanted).name}: {count} of the archive's papers went, and the file is ignored from now on."
    return Change([DumpUndone(content)], summary)

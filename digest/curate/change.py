"""What an edit comes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from digest.archive.events import Event
from digest.model import Paper, Theme
from digest.text.latex import plain


@dataclass(frozen=True)
class Change:
    events: Sequence[Event]
    summary: str
    moves: Sequence[str] = ()  # a line for each thing that it changes


def move_line(paper: Paper, source: Theme | None, target: Theme | None) -> str:
    way = " -> ".join(theme.name if theme else "Other" for theme in (source, target))
    return f"{paper.id}  {paper.edition}  {way}: {plain(paper.headline)}"

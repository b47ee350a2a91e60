"""Questions about editions that wait for the editor, or that the editor has arranged."""

import json
from typing import Literal, NamedTuple

from digest.archive.database import unpacked
from digest.archive.events import DraftWritten
from digest.archive.papers import PaperQueries
from digest.model import Paper


class Candidate(NamedTuple):
    """A paper that is in an edition, or that could be."""

    paper: Paper
    state: Literal["held", "listed", "cut"]
    number: int  # a later paper has a higher one


class Arrangement(NamedTuple):
    note: str
    order: list[str]
    title: str


class DraftQueries(PaperQueries):
    def drafts(self) -> dict[str, str]:
        """For each edition that waits, since when it has. The oldest comes first."""
        return dict(self._rows("SELECT day, since FROM drafts ORDER BY day"))

    def held(self, day: str) -> list[Paper]:
        return list(self._select("state = 'held' AND edition = ?", day))

    def candidates(self, day: str) -> dict[str, Candidate]:
        condition = "state IN ('held', 'listed', 'cut') AND edition = ?"
        rows = self._rows(f"SELECT state, n FROM papers WHERE {condition} ORDER BY n", day)
        return {p.id: Candidate(p, *row) for p, row in zip(self._select(condition, day), rows, strict=True)}

    def revisions_in(self, day: str) -> list[Paper]:
        """The earlier papers whose revised abstracts wait in a draft, as they would be."""
        waiting = "id IN (SELECT paper FROM versions WHERE draft = ?) AND +state IN ('listed', 'revision')"
        return list(self._select(waiting, day, edited=False))

    def written_draft(self, version: str) -> DraftWritten | None:
        stored = self._column("SELECT data FROM written_drafts WHERE version = ?", version)
        return DraftWritten.from_json(unpacked(stored[0])) if stored else None

    def taken_out_of(self, day: str) -> set[str]:
        """The ids that an edition or its draft has lost at some time."""
        return set(self._column("SELECT id FROM removed WHERE edition = ?", day))

    def own_headlines(self, paper_id: str) -> set[str]:
        """Each title and derived headline that a paper has had."""
        versions = map(unpacked, self._column("SELECT data FROM versions WHERE paper = ?", paper_id))
        return {text for version in versions for key in ("title", "derived_headline") if (text := version.get(key))}

    def arrangement(self, day: str) -> Arrangement:
        rows = self._rows("SELECT note, papers, title FROM arrangements WHERE day = ?", day)
        note, order, title = rows[0] if rows else ("", "[]", "")
        return Arrangement(note, json.loads(order), title)

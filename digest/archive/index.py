"""Questions that the stages ask of the archive, answered from its SQLite index."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from digest.model import Json, Paper, Pick, Run, Theme
from digest.text.links import arxiv_id, doi

# The sample of the archive that today's papers are grouped with. It is bounded, so a day's cost is too.
RECENT_PAPERS = 1200
PAPERS_A_THEME = 4
THEMES_IN_PLAY = 200

_LATEST_OF_THEME = "FROM papers WHERE theme = ? AND state = 'listed' ORDER BY edition DESC, n DESC LIMIT ?"


@dataclass(frozen=True)
class EditionRow:
    day: str
    stamp: str
    updated_at: str
    first_at: str | None  # None while the day has revisions only
    first_batch: int | None
    size: int
    repeats: int


class DumpRow(NamedTuple):
    hash: str
    name: str
    day: str
    batch: int
    last_paper: str | None
    last_place: int
    state: str


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def rows(self, statement: str, *values: Any) -> list[Any]:
        return self.db.execute(statement, values).fetchall()

    def column(self, statement: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.db.execute(statement, values)]

    def size(self) -> int:
        """How many papers were ever listed."""
        return int(self.column("SELECT total(size) FROM editions")[0])

    def themes(self) -> dict[str, Theme]:
        rows = self.rows("SELECT id, data FROM themes ORDER BY id")
        return {theme: Theme.from_json({"name": theme} | json.loads(data)) for theme, data in rows}

    @cached_property
    def standing_theme(self) -> dict[str | None, str | None]:
        """For each theme, itself or the one that it was merged into."""
        return dict(self.rows("SELECT id, ifnull(json_extract(data, '$.merged_into'), id) FROM themes"))

    def select(self, condition: str, *values: Any) -> Iterator[Paper]:
        """Papers as they now stand, in the order of their editions and of their publication."""
        standing = self.standing_theme
        rows = self.db.execute(
            f"SELECT p.id, p.theme, v.data FROM papers p CROSS JOIN versions v ON v.paper = p.id WHERE {condition} "
            "ORDER BY p.edition, p.n, v.n",
            values,
        )
        for (_, theme), versions in groupby(rows, key=lambda row: row[:2]):
            data: Json = {}
            for version in versions:
                data |= json.loads(version[2])
            yield Paper.from_json(
                data | {"theme": standing.get(theme), "near_theme": standing.get(data.get("near_theme"))}
            )

    def listed(self, first: str = "", last: str = "9") -> Iterator[Paper]:
        return self.select("state = 'listed' AND edition BETWEEN ? AND ?", first, last)

    def by_id(self, ids: Iterable[str]) -> dict[str, Paper]:
        found = self.select("id IN (SELECT value FROM json_each(?)) AND +state = 'listed'", json.dumps(list(ids)))
        return {paper.id: paper for paper in found}

    def paper(self, paper_id: str) -> Paper | None:
        """Whatever its state."""
        return next(self.select("id = ?", paper_id), None)

    def find(self, reference: str) -> Paper | None:
        """By id, permanent link, arXiv id or DOI."""
        aliases = (arxiv_id(reference), doi(reference))
        if not any(aliases):
            return self.paper(reference.strip().rpartition("#")[2])
        holds = "json_extract(data, '$.arxiv') = ? OR json_extract(data, '$.doi') = ?"
        return next(self.select(f"id IN (SELECT paper FROM versions WHERE {holds})", *aliases), None)

    def is_withdrawn(self, paper_id: str) -> bool:
        return self.column("SELECT state FROM papers WHERE id = ?", paper_id) == ["withdrawn"]

    def carried_into(self, day: str) -> list[Paper]:
        """Late papers of earlier editions, which open this one's feed entry and email."""
        return list(self.select("carried = ? AND +state = 'listed'", day))

    def revised_on(self, day: str) -> list[Paper]:
        return list(
            self.select("id IN (SELECT paper FROM versions WHERE revised_on = ?) AND state != 'withdrawn'", day)
        )

    def latest_of(self, themes: Iterable[str], limit: int) -> list[Paper]:
        """The newest edition first."""
        latest = f"SELECT n {_LATEST_OF_THEME}"
        papers = [paper for theme in themes for paper in self.select(f"p.n IN ({latest})", theme, limit)]
        return sorted(papers, key=lambda paper: paper.edition, reverse=True)[:limit]

    def context(self) -> list[Paper]:
        ids = self.column("SELECT id FROM papers WHERE +state = 'listed' ORDER BY n DESC LIMIT ?", RECENT_PAPERS)
        latest = f"SELECT edition, id {_LATEST_OF_THEME}"
        themes = [(self.rows(latest, theme.id, PAPERS_A_THEME), theme.exemplars) for theme in self.themes().values()]
        for papers, exemplars in sorted(themes, reverse=True)[:THEMES_IN_PLAY]:
            ids += [*exemplars, *(paper for _, paper in papers)]
        return list(self.by_id(ids).values())

    def editions(self) -> dict[str, EditionRow]:
        repeats = "SELECT ifnull(sum(repeats), 0) FROM dumps d WHERE d.day = e.day AND state != 'undone'"
        return {row[0]: EditionRow(*row) for row in self.rows(f"SELECT *, ({repeats}) FROM editions e ORDER BY day")}

    def counts(self) -> dict[str, Counter[str | None]]:
        """Papers by edition and theme, oldest edition first."""
        standing = self.standing_theme
        counts: dict[str, Counter[str | None]] = {}
        query = "SELECT edition, theme, count(*) FROM papers WHERE state = 'listed' GROUP BY 1, 2 ORDER BY 1, 2"
        for day, theme, count in self.rows(query):
            counts.setdefault(day, Counter())[standing.get(theme)] += count
        return counts

    def dumps(self) -> dict[str, DumpRow]:
        rows = self.rows(f"SELECT {', '.join(DumpRow._fields)} FROM dumps ORDER BY batch, rowid")
        return {row[0]: DumpRow(*row) for row in rows}

    def cursor(self, source: str) -> str | None:
        return next(iter(self.column("SELECT cursor FROM cursors WHERE source = ?", source)), None)

    def runs(self, limit: int) -> list[Run]:
        """Newest first."""
        return [
            Run.from_json(json.loads(data))
            for data in self.column("SELECT data FROM runs ORDER BY batch DESC LIMIT ?", limit)
        ]

    def picks(self, reader: str, first: str, last: str) -> list[Pick]:
        """Best first."""
        rows = self.column("SELECT data FROM picks WHERE reader = ? AND day BETWEEN ? AND ?", reader, first, last)
        picks = {pick[0]: Pick(*pick) for data in rows for pick in json.loads(data)}
        return sorted(picks.values(), key=lambda pick: (-pick.score, pick.paper))

"""Questions that the stages ask of the archive, answered from its SQLite index."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from digest.archive.derived import DerivedQueries
from digest.archive.events import DeliveryOutcome
from digest.archive.papers import LATEST_OF_THEME
from digest.model import Paper, Pick, Run, Theme
from digest.period import Period, period_of

# The sample of the archive that today's papers are grouped with. It is bounded, so a day's cost is too.
RECENT_PAPERS = 1200
PAPERS_A_THEME = 4
THEMES_IN_PLAY = 200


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


class Delivery(NamedTuple):
    outcome: DeliveryOutcome
    batch: int


class Index(DerivedQueries):
    def size(self) -> int:
        """How many papers were ever listed."""
        return int(self._column("SELECT total(size) FROM editions")[0])

    def themes(self) -> dict[str, Theme]:
        rows = self._rows("SELECT id, data FROM themes ORDER BY id")
        return {theme: Theme.from_json({"name": theme} | json.loads(data)) for theme, data in rows}

    def context(self) -> list[Paper]:
        ids = self._column("SELECT id FROM papers WHERE +state = 'listed' ORDER BY n DESC LIMIT ?", RECENT_PAPERS)
        latest = f"SELECT edition, id {LATEST_OF_THEME}"
        themes = [(self._rows(latest, theme.id, PAPERS_A_THEME), theme.exemplars) for theme in self.themes().values()]
        for papers, exemplars in sorted(themes, reverse=True)[:THEMES_IN_PLAY]:
            ids += [*exemplars, *(paper for _, paper in papers)]
        return list(self.by_id(ids).values())

    def editions(self) -> dict[str, EditionRow]:
        repeats = "SELECT ifnull(sum(repeats), 0) FROM dumps d WHERE d.day = e.day AND state != 'undone'"
        return {row[0]: EditionRow(*row) for row in self._rows(f"SELECT *, ({repeats}) FROM editions e ORDER BY day")}

    def counts(self) -> dict[str, Counter[str | None]]:
        """Papers by edition and theme, oldest edition first."""
        standing = self._standing_theme
        counts: dict[str, Counter[str | None]] = {}
        query = "SELECT edition, theme, count(*) FROM papers WHERE state = 'listed' GROUP BY 1, 2 ORDER BY 1, 2"
        for day, theme, count in self._rows(query):
            counts.setdefault(day, Counter())[standing.get(theme)] += count
        return counts

    def dumps(self) -> dict[str, DumpRow]:
        rows = self._rows(f"SELECT {', '.join(DumpRow._fields)} FROM dumps ORDER BY batch, rowid")
        return {row[0]: DumpRow(*row) for row in rows}

    def cursor(self, source: str) -> str | None:
        return next(iter(self._column("SELECT cursor FROM cursors WHERE source = ?", source)), None)

    def runs(self, limit: int) -> list[Run]:
        """Newest first."""
        return [
            Run.from_json(json.loads(data))
            for data in self._column("SELECT data FROM runs ORDER BY batch DESC LIMIT ?", limit)
        ]

    def picks(self, reader: str, first: str, last: str) -> list[Pick]:
        """Best first."""
        rows = self._column("SELECT data FROM picks WHERE reader = ? AND day BETWEEN ? AND ?", reader, first, last)
        picks = {pick[0]: Pick(*pick) for data in rows for pick in json.loads(data)}
        return sorted(picks.values(), key=lambda pick: (-pick.score, pick.paper))

    def run_batches(self) -> list[int]:
        return self._column("SELECT batch FROM runs ORDER BY batch")

    def deliveries(self, recipient: str) -> dict[Period, Delivery]:
        rows = self._rows("SELECT issue, outcome, batch FROM deliveries WHERE recipient = ?", recipient)
        return {period_of(issue): Delivery(outcome, batch) for issue, outcome, batch in rows}

    def latest_editions_of(self, theme: str, limit: int, since_merge_of: str | None = None) -> list[str]:
        """The editions with papers filed under a theme; or only with those that came after another theme's merge."""
        return self._column(
            "SELECT DISTINCT edition FROM papers WHERE state = 'listed' AND theme = ? "
            "AND batch > ifnull((SELECT merged_batch FROM themes WHERE id = ?), 0) ORDER BY edition DESC LIMIT ?",
            *(theme, since_merge_of, limit),
        )

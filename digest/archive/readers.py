"""Questions about what is put before readers: picks and featured papers."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from digest.archive.events import TopChosen
from digest.archive.papers import LATE_COMMIT
from digest.archive.subjects import SubjectQueries
from digest.model import Pick, Work


class Ranking(NamedTuple):
    """What one run picked in one edition."""

    day: str
    late: str  # names the run, if an earlier one had ranked the edition already
    picks: list[Pick]


class Feature(NamedTuple):
    paper: str
    day: str
    note: str
    commit_no: int


class ReaderQueries(SubjectQueries):
    def rankings(self, reader: str, first: str, last: str) -> list[Ranking]:
        first_commit = "SELECT min(commit_no) FROM picks WHERE reader = x.reader AND day = x.day"
        rows = self._rows(
            f"SELECT day, iif(commit_no > ({first_commit}), {LATE_COMMIT}, ''), data FROM picks x "
            "WHERE reader = ? AND day BETWEEN ? AND ? ORDER BY day, commit_no",
            reader,
            first,
            last,
        )
        return [Ranking(day, late, [Pick(*pick) for pick in json.loads(data)]) for day, late, data in rows]

    def picks(self, reader: str, first: str, last: str) -> list[Pick]:
        """Best first."""
        picks = {pick.paper: pick for ranking in self.rankings(reader, first, last) for pick in ranking.picks}
        return sorted(picks.values(), key=lambda pick: (-pick.score, pick.paper))

    def unranked_for(self, reader: str, interests: str, days: Sequence[str]) -> list[int]:
        """The numbers of the papers that came after the last picks for these interests, in the order of `by_number`."""
        # Format 1 did not record the interests. Its picks stand, unless there were none.
        holds = "interests = ?2 OR (interests = '' AND data != '[]')"
        ranked = f"SELECT ifnull(max(commit_no), 0) FROM picks WHERE reader = ?1 AND day = ?3 AND ({holds})"
        query = f"SELECT n FROM papers WHERE state = 'listed' AND edition = ?3 AND commit_no > ({ranked}) ORDER BY n"
        return [number for day in days for number in self._column(query, reader, interests, day)]

    def fetched_likes(self) -> dict[str, Work]:
        rows = self._rows("SELECT id, title, abstract FROM likes")
        return {id_: Work(title=title, abstract=abstract) for id_, title, abstract in rows}

    def keep_like(self, reference: str, work: Work) -> None:
        self._rows("INSERT OR REPLACE INTO likes VALUES (?, ?, ?)", reference, work.title, work.abstract)

    def features(self, first: str, last: str) -> list[Feature]:
        """The latest first."""
        rows = self._rows(
            "SELECT * FROM features WHERE day BETWEEN ? AND ? ORDER BY commit_no DESC, rowid", first, last
        )
        return [Feature(*row) for row in rows]

    def top(self, period: str) -> TopChosen | None:
        """What was chosen to open a day or a week."""
        stored = self._value("SELECT data FROM tops WHERE day = ?", period)
        return TopChosen.from_json(json.loads(stored)) if stored else None

    def chosen(self, period: str) -> dict[str, str]:
        """The top papers of a day or a week, each with its reason."""
        top = self.top(period)
        return top.papers if top else {}

    def lacking_top(self) -> list[str]:
        """The days that have gained papers, or been published, since their top papers were chosen.

        Of the editions from before there were top papers, only the latest gets them.
        """
        (since,) = self._column("SELECT ifnull(max(commit_no), 0) FROM tops")
        days = "SELECT DISTINCT edition FROM papers WHERE commit_no >= ? AND +state IN ('listed', 'held') ORDER BY 1"
        changed = self._column(days, since)
        return changed if since else [day for day in changed if day >= max(self.counts(), default="")]

    def sources_of(self, first: str, last: str) -> Counter[str]:
        """For each paper that came more than once on its day, how many dumps or sources brought it."""
        repeats = "repeats r JOIN papers ON id = paper AND r.day = edition JOIN dumps d ON hash = source"
        query = f"SELECT paper, 1 + count(*) FROM {repeats} WHERE r.name != d.name AND r.day BETWEEN ? AND ? GROUP BY 1"
        return Counter(dict(self._rows(query, first, last)))

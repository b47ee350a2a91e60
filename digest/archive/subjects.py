"""Questions about themes and topics."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from digest.archive.papers import FIRST_TOPICS, LATE_COMMIT, PaperQueries
from digest.model import Json, Level, Mark, Paper, Theme, Topic

Counts = dict[str, Counter[str | None]]

# The sample of the archive that today's papers are grouped with. It is bounded, so a day's cost is too.
RECENT_PAPERS = 1200

# For each level: the papers that a subject has now, and those that its feed has.
_MEMBERS = {
    "theme": "(SELECT n, theme AS subject, edition FROM papers WHERE state = 'listed')",
    "topic": "(SELECT paper AS n, topic AS subject, edition FROM topic_papers WHERE held)",
}
_IN_FEED = {
    "theme": "(SELECT n, feed_theme AS subject, edition, batch FROM papers WHERE state = 'listed')",
    "topic": "(SELECT paper AS n, topic AS subject, edition, batch FROM topic_papers WHERE at_first)",
}
_PART = f"iif(x.batch > (SELECT first_batch FROM editions WHERE day = x.edition), {LATE_COMMIT}, '')"


class Total(NamedTuple):
    papers: int
    first: str  # edition
    last: str


class Memberships(NamedTuple):
    """In columns, by paper."""

    papers: list[int]
    topics: list[str]
    strengths: list[float]


def _named(data: Json) -> Json:
    return data if "name" in data else {"name": "Unnamed", "subject": "Unnamed"} | data


class SubjectQueries(PaperQueries):
    def subjects(self, level: Level) -> dict[str, Theme]:
        kind = Topic if level == "topic" else Theme
        rows = self._rows("SELECT id, data FROM subjects WHERE level = ? ORDER BY id", level)
        return {subject: kind.from_json(_named(json.loads(data))) for subject, data in rows}

    def themes(self) -> dict[str, Theme]:
        return self.subjects("theme")

    def topics(self) -> dict[str, Theme]:
        return self.subjects("topic")

    def activity(self, subject: Theme | None) -> dict[str, int]:
        """How many papers a theme or topic has in each edition, the oldest first. None is "Other"."""
        query = "SELECT edition, papers FROM counts WHERE level = ? AND subject = ? ORDER BY edition"
        return dict(self._rows(query, *((subject.noun, subject.id) if subject else ("theme", ""))))

    def totals(self, level: Level, since: str = "") -> dict[str, Total]:
        """For each theme or topic that has papers. A merged subject's count as the other's."""
        figures = "SELECT subject, sum(papers), min(edition), max(edition) FROM counts"
        rows = self._rows(f"{figures} WHERE level = ? AND edition >= ? GROUP BY 1", level, since)
        return {subject: Total(*rest) for subject, *rest in rows}

    def counts(self) -> Counts:
        """How many papers each edition has in each theme, the oldest edition first."""
        counts: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        for theme, day, papers in self._rows("SELECT subject, edition, papers FROM counts WHERE level = 'theme'"):
            counts[day][theme or None] = papers
        return dict(sorted(counts.items()))

    def matching(self, wanted: str, first: str, subjects: Iterable[Theme], month: str) -> list[str]:
        """The ids of the papers that match `wanted`, best first, led by those that match `first`. Both are in FTS5."""
        conditions, values = ["texts MATCH ?", "state = 'listed'", "edition LIKE ?"], [wanted, f"{month}%"]
        for subject in subjects:
            family = "SELECT id FROM standing WHERE subject = ?"
            conditions.append(f"+n IN (SELECT n FROM {_MEMBERS[subject.noun]} WHERE subject IN ({family}))")
            values.append(subject.id)
        leading = set(self._column("SELECT rowid FROM texts WHERE texts MATCH ?", first)) if first else set()
        rows = self._rows(
            "SELECT id, text_row FROM texts CROSS JOIN papers ON text_row = texts.rowid "
            f"WHERE {' AND '.join(conditions)} ORDER BY bm25(texts, 5, 1, 5, 1), edition DESC, n DESC",
            *values,
        )
        return [paper for paper, row in sorted(rows, key=lambda pair: pair[1] not in leading)]

    def latest_papers(self, family: Iterable[Theme], limit: int, since: str = "") -> dict[int, str]:
        """The edition of each of these subjects' latest papers, by the paper's number, the newest first."""
        found: set[tuple[str, int]] = set()
        for subject in family:
            query = f"SELECT edition, n FROM {_MEMBERS[subject.noun]} WHERE subject = ? AND edition >= ?"
            found.update(self._rows(f"{query} ORDER BY edition DESC, n DESC LIMIT ?", subject.id, since, limit))
        return {number: day for day, number in sorted(found, reverse=True)[:limit]}

    def context(self) -> list[Paper]:
        latest = "SELECT n FROM papers WHERE +state IN ('listed', 'held') ORDER BY n DESC LIMIT ?"
        return self.by_number(self._column(latest, RECENT_PAPERS))

    def feed_parts(self, subject: Theme, limit: int, since_merge_of: str | None = None) -> list[tuple[str, str]]:
        """The latest editions in a subject's feed; or only those that it got after another subject's merge.

        Papers that a later commit added to an edition are a part of their own, named for that commit.
        """
        merged = "ifnull((SELECT merged_batch FROM subjects WHERE id = ?), 0)"
        batches = f"SELECT DISTINCT edition, batch FROM {_IN_FEED[subject.noun]} WHERE subject = ? AND batch > {merged}"
        return self._rows(
            f"SELECT edition, {_PART} FROM ({batches} ORDER BY 1 DESC, 2 DESC LIMIT ?) x "
            "GROUP BY 1, 2 ORDER BY 1 DESC, min(batch) DESC LIMIT ?",
            *(subject.id, since_merge_of, 2 * limit, limit),
        )

    def feed_papers(self, subject: Theme, day: str, part: str) -> list[Paper]:
        numbers = f"SELECT n FROM {_IN_FEED[subject.noun]} x WHERE subject = ? AND edition = ? AND {_PART} = ?"
        return list(self._select(f"p.n IN ({numbers})", subject.id, day, part))

    def themes_in_feeds(self, day: str) -> set[str]:
        """Those whose feeds link to this edition."""
        query = "SELECT DISTINCT feed_theme FROM papers WHERE state = 'listed' AND edition = ?"
        return set(filter(None, self._column(query, day)))

    def topics_among(self, numbers: Iterable[int]) -> Counter[str]:
        query = "SELECT topic FROM topic_papers WHERE held AND paper IN (SELECT value FROM json_each(?))"
        return Counter(self._standing_theme[topic] or topic for topic in self._column(query, json.dumps(list(numbers))))

    def topics_at_first(self, first: str, last: str) -> dict[str, list[str]]:
        """By paper, the topics that it came out with."""
        query = f"SELECT id, ({FIRST_TOPICS}) FROM papers p WHERE state = 'listed' AND edition BETWEEN ? AND ?"
        return {paper: self._standing_topics(topics) for paper, topics in self._rows(query, first, last) if topics}

    def first_topic(self, paper_id: str) -> str | None:
        """The strongest of the topics that a paper came out with."""
        (topics,) = self._column(f"SELECT ({FIRST_TOPICS}) FROM papers p WHERE id = ?", paper_id) or [None]
        return next(iter(self._standing_topics(topics)), None)

    def places_by_topic(self, first: str, last: str) -> dict[str, set[int]]:
        """The papers that each topic has now, by their places among those of these editions."""
        listed = "FROM papers WHERE state = 'listed' AND edition BETWEEN ? AND ?"
        numbers = self._column(f"SELECT n {listed} ORDER BY edition, n", first, last)
        place_of = {number: place for place, number in enumerate(numbers)}
        held = "FROM subjects CROSS JOIN topic_papers ON topic = id WHERE held AND edition BETWEEN ? AND ?"
        places: defaultdict[str, set[int]] = defaultdict(set)
        for topic, papers in self._rows(f"SELECT id, json_group_array(paper) {held} GROUP BY id", first, last):
            places[self._standing_theme[topic] or topic].update(map(place_of.__getitem__, json.loads(papers)))
        return places

    def memberships(self, from_number: int) -> Memberships:
        """Three rows of JSON are read in half the time of a hundred thousand."""
        held = "SELECT * FROM topic_papers WHERE held AND paper >= ? ORDER BY paper"
        columns = "json_group_array(paper), json_group_array(topic), json_group_array(strength)"
        return Memberships(*map(json.loads, self._rows(f"SELECT {columns} FROM ({held})", from_number)[0]))

    def marks(self, period: str) -> dict[str, Mark]:
        """The trends of an edition or a week, by subject."""
        rows = self._column("SELECT data FROM trends WHERE day = ?", period)
        return {subject: Mark(*mark) for data in rows for subject, mark in json.loads(data).items()}

    def marked_periods(self) -> set[str]:
        return set(self._column("SELECT day FROM trends"))

    def have_counts_changed(self) -> bool:
        """Whether an edit has changed any subject's papers since trends were last marked."""
        return bool(self._column("SELECT 1 FROM meta WHERE key = 'counts_changed' AND value"))

"""Questions about themes and topics."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from digest.archive.papers import FIRST_TOPICS, LATE_COMMIT, PaperQueries
from digest.model import Json, Level, Movement, Paper, Theme, Topic

Counts = dict[str, Counter[str | None]]

# The sample of the archive that today's papers are grouped with. It is bounded, so a day's cost is too.
RECENT_PAPERS = 1200

TOPICS_A_PAPER = 3
PAPERS_FOR_A_PAGE = 3

_TOPICS = "members WHERE level = 'topic' AND is_current"
_PART = f"iif(x.commit_no > (SELECT first_commit FROM editions WHERE day = x.edition), {LATE_COMMIT}, '')"


class Member(NamedTuple):
    edition: str
    number: int


class FeedEntry(NamedTuple):
    edition: str
    subject: str  # that it was for, which differs in the feed of a merged subject
    late_commit: str  # for papers that were added to the edition later; else empty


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

    def with_pages(self) -> set[str]:
        """Every topic, and each theme that has had a few papers."""
        return set(self._column("SELECT id FROM subjects WHERE level = 'topic' OR support >= ?", PAPERS_FOR_A_PAGE))

    def emptied(self) -> set[str]:
        """The themes and topics that no published paper belongs to, or came out under."""
        query = "SELECT id FROM subjects WHERE NOT EXISTS (SELECT 1 FROM counts WHERE level IN ? AND subject = id)"
        return set(self._column(query, ["theme", "topic", "feed"]))

    def activity(self, subject: Theme | None) -> dict[str, int]:
        """How many papers a theme or topic has in each edition, the oldest first. None is "Other"."""
        query = "SELECT edition, papers FROM counts WHERE level = ? AND subject = ? ORDER BY edition"
        return dict(self._rows(query, *((subject.noun, subject.id) if subject else ("heading", ""))))

    def totals(self, level: Level, since: str = "") -> Counter[str]:
        """How many papers each theme or topic has. A merged subject's count as the other's."""
        query = "SELECT subject, sum(papers) FROM counts WHERE level = ? AND edition >= ? GROUP BY 1"
        return Counter(dict(self._rows(query, level, since)))

    def counts(self) -> Counts:
        """How many papers each edition has under each heading, the oldest edition first."""
        counts: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        for theme, day, papers in self._rows("SELECT subject, edition, papers FROM counts WHERE level = 'heading'"):
            counts[day][theme or None] = papers
        return dict(sorted(counts.items()))

    def matching(self, wanted: str, first: str, subjects: Iterable[Theme], month: str) -> list[str]:
        """The ids of the papers that match `wanted`, best first, led by those that match `first`. Both are in FTS5."""
        conditions, values = ["texts MATCH ?", "state = 'listed'", "edition LIKE ?"], [wanted, f"{month}%"]
        for subject in subjects:
            family = "SELECT id FROM merge_targets WHERE subject = ?"
            conditions.append(f"+n IN (SELECT paper FROM members WHERE is_current AND subject IN ({family}))")
            values.append(subject.id)
        leading = set(self._column("SELECT rowid FROM texts WHERE texts MATCH ?", first)) if first else set()
        rows = self._rows(
            "SELECT id, text_row FROM texts CROSS JOIN papers ON text_row = texts.rowid "
            f"WHERE {' AND '.join(conditions)} ORDER BY bm25(texts, 5, 1, 5, 1), edition DESC, n DESC",
            *values,
        )
        return [paper for paper, row in sorted(rows, key=lambda pair: pair[1] not in leading)]

    def latest_papers(self, family: Iterable[Theme], limit: int, since: str = "", until: str = "9") -> list[Member]:
        """Of these subjects together, the newest first."""
        query = (
            "SELECT m.edition, n FROM members m CROSS JOIN papers ON n = paper WHERE subject = ? "
            "AND m.edition BETWEEN ? AND ? AND is_current AND state = 'listed' ORDER BY 1 DESC, paper DESC LIMIT ?"
        )
        found = {row for subject in family for row in self._rows(query, subject.id, since, until, limit)}
        return list(map(Member._make, sorted(found, reverse=True)[:limit]))

    def context(self) -> list[Paper]:
        latest = "SELECT n FROM papers WHERE +state IN ('listed', 'held') ORDER BY n DESC LIMIT ?"
        return self.by_number(self._column(latest, RECENT_PAPERS))

    def feed_entries(self, feed: str, editions: int) -> dict[FeedEntry, list[int]]:
        """The entries of a feed's latest editions, each with the numbers of its papers."""
        days = "SELECT edition FROM counts WHERE level = 'feed' AND subject = ?1 ORDER BY edition DESC LIMIT ?2"
        query = (
            f"SELECT x.edition, subject, {_PART}, n FROM entries x CROSS JOIN papers ON n = paper "
            f"WHERE feed = ?1 AND x.edition IN ({days}) AND state = 'listed' ORDER BY 1 DESC, 2, x.commit_no DESC"
        )
        entries = defaultdict(list)
        for day, subject, late_commit, number in self._rows(query, feed, editions):
            entries[FeedEntry(day, subject, late_commit)].append(number)
        return dict(entries)

    def topics_among(self, numbers: Iterable[int]) -> Counter[str]:
        query = f"SELECT subject FROM {_TOPICS} AND paper IN ?"
        return Counter(self._merge_targets[topic] or topic for topic in self._column(query, list(numbers)))

    def topics_at_first(self, first: str, last: str) -> dict[str, list[str]]:
        """By paper, the topics that it came out with."""
        query = f"SELECT id, ({FIRST_TOPICS}) FROM papers p WHERE state = 'listed' AND edition BETWEEN ? AND ?"
        return {paper: self._after_merges(topics) for paper, topics in self._rows(query, first, last) if topics}

    def first_topic(self, paper_id: str) -> str | None:
        """The strongest of the topics that a paper came out with."""
        topics = self._value(f"SELECT ({FIRST_TOPICS}) FROM papers p WHERE id = ?", paper_id)
        return next(iter(self._after_merges(topics)), None)

    def places_by_topic(self, first: str, last: str) -> dict[str, set[int]]:
        """The papers that each topic has now, by their places among those of these editions."""
        listed = "FROM papers WHERE state = 'listed' AND edition BETWEEN ? AND ?"
        numbers = self._column(f"SELECT n {listed} ORDER BY edition, n", first, last)
        place_of = {number: place for place, number in enumerate(numbers)}
        places: defaultdict[str, set[int]] = defaultdict(set)
        topics = f"SELECT subject, paper FROM {_TOPICS} AND paper IN (SELECT n {listed})"
        for topic, paper in self._rows(topics, first, last):
            places[self._merge_targets[topic] or topic].add(place_of[paper])
        return places

    def memberships(self, from_number: int) -> list[list[Any]]:
        """In columns: papers, topics and strengths. Three rows of JSON are read twice as fast as a hundred thousand."""
        rows = f"SELECT * FROM {_TOPICS} AND paper >= ? ORDER BY paper"
        columns = "json_group_array(paper), json_group_array(subject), json_group_array(strength)"
        return list(map(json.loads, self._rows(f"SELECT {columns} FROM ({rows})", from_number)[0]))

    def movements(self, period: str) -> dict[str, Movement]:
        """The trends of an edition or a week, by subject."""
        rows = self._column("SELECT data FROM trends WHERE day = ?", period)
        return {subject: Movement(*movement) for data in rows for subject, movement in json.loads(data).items()}

    def lacking_trends(self) -> list[str]:
        """The editions whose papers have changed since their trends were marked."""
        return self._column("SELECT day FROM editions WHERE lacks_trends")

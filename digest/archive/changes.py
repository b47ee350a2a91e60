"""What a commit changed. Each thing gets the commit's stamp, and a page is rendered again when a thing it follows has.

So nothing has to go over the archive to learn what is new. The functions here give the things their names.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

# Changes with every other thing but RUNS.
ANYTHING = "anything"
RUNS = "runs"
# The label of a paper that a reader liked is no longer to be shown as it was.
LABELS = "labels"


def issue(key: str) -> str:
    """Whatever the page or the email of an edition shows. For a week, its trends."""
    return f"issue/{key}"


def papers(day: str) -> str:
    """The papers of an edition themselves."""
    return f"papers/{day}"


def topics(day: str) -> str:
    """The topics that the papers of an edition have now."""
    return f"topics/{day}"


def subject(subject_id: str) -> str:
    return f"subject/{subject_id}"


def feed(subject_id: str) -> str:
    return f"feed/{subject_id}"


def reader(name: str) -> str:
    return f"reader/{name}"


class Changes:
    """Gathers the changes of one or more commits. Each method that takes `chosen` takes a query for papers' numbers."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.stamp = ""  # of the commit that is being applied
        self.stamps: dict[str, str] = {}
        self.days_to_count: set[str] = set()
        self.texts_to_index: set[str] = set()

    def _column(self, statement: str, *values: Any) -> list[str]:
        return [row[0] for row in self._db.execute(statement, values) if row[0]]

    def mark(self, *things: str) -> None:
        for thing in things:
            self.stamps[thing] = self.stamp
            if thing != RUNS:
                self.stamps[ANYTHING] = self.stamp

    def mark_days(self, days: Iterable[str], *kinds: Callable[[str], str]) -> None:
        """Each kind is one of `issue`, `papers` and `topics`."""
        days = list(days)
        self.mark(*(kind(day) for day in days for kind in kinds))
        if papers in kinds or topics in kinds:
            self.days_to_count.update(days)

    def mark_papers(self, chosen: str, *values: Any) -> None:
        """Marks every place that shows these papers. Where they go somewhere else, call it before and after."""
        own = f"FROM papers WHERE n IN ({chosen})"
        days = self._column(f"SELECT DISTINCT edition {own}", *values)
        self.mark_days(days, issue, papers)
        elsewhere = (
            f"SELECT carried {own} UNION SELECT revised_on FROM versions WHERE paper IN (SELECT id {own}) "
            f"UNION SELECT day FROM features WHERE paper IN (SELECT id {own}) "
            f"UNION SELECT told_in FROM notices WHERE paper IN (SELECT id {own})"
        )
        self.mark_days(self._column(elsewhere, *values), issue)
        picking = f"SELECT DISTINCT reader FROM picks WHERE day IN (SELECT edition {own})"
        self.mark(*map(reader, self._column(picking, *values)))
        in_feeds = (
            f"SELECT feed_theme {own} UNION SELECT topic FROM topic_papers WHERE at_first AND paper IN ({chosen})"
        )
        self.mark(*map(feed, self._column(in_feeds, *values)))
        self.mark_subjects_of(chosen, *values)

    def mark_subjects_of(self, chosen: str, *values: Any) -> None:
        """Marks the pages of their themes and topics."""
        themes = f"SELECT theme FROM papers WHERE n IN ({chosen})"
        held = f"SELECT topic FROM topic_papers WHERE held AND paper IN ({chosen})"
        self.mark(*map(subject, self._column(f"{themes} UNION {held}", *values)))

    def mark_links_to(self, paper_id: str) -> None:
        """Marks the editions that name a paper as related to one of theirs."""
        self.mark_days(self._column("SELECT edition FROM related WHERE other = ?", paper_id), issue)

    def mark_edited(self, subject_id: str) -> None:
        """Marks every place that shows the name of a theme or topic, or leaves it out."""
        family = "SELECT id FROM standing WHERE ?1 IN (id, subject)"
        split_off = "SELECT id FROM subjects WHERE json_extract(data, '$.split_from') = ?1"
        self.mark(feed(subject_id), *map(subject, self._column(f"{family} UNION {split_off}", subject_id)))
        members = f"SELECT n FROM papers WHERE theme IN ({family})"
        members += f" UNION SELECT paper FROM topic_papers WHERE at_first AND topic IN ({family})"
        days = (
            f"SELECT edition FROM papers WHERE n IN ({members}) UNION SELECT carried FROM papers WHERE n IN ({members})"
        )
        ids = f"SELECT id FROM papers WHERE n IN ({members})"
        days += f" UNION SELECT revised_on FROM versions WHERE revised_on IS NOT NULL AND +paper IN ({ids})"
        days += " UNION SELECT day FROM trends WHERE instr(data, ?1)"
        self.mark_days(self._column(days, subject_id), issue)
        self.mark_days(
            self._column(f"SELECT DISTINCT edition FROM topic_papers WHERE topic IN ({family})", subject_id), topics
        )
        holders = f"SELECT paper FROM topic_papers WHERE held AND topic IN ({family})"
        self.mark(*map(subject, self._column(f"SELECT DISTINCT theme FROM papers WHERE n IN ({holders})", subject_id)))

    def mark_merged(self, subject_id: str) -> None:
        """Marks what holds the id of a theme or topic, whose papers count as another's from now on."""
        self.mark_papers("SELECT n FROM papers WHERE theme = ?1", subject_id)
        self.mark_edited(subject_id)

    def mark_charts(self, day: str) -> None:
        """An edition gains its first paper, or loses its last. The subjects that have a later one chart it."""
        if self._column("SELECT day FROM editions WHERE day > ? LIMIT 1", day):
            self.mark(*map(subject, self._column("SELECT id FROM subjects")))

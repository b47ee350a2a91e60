"""Questions about papers."""

import json
from collections import ChainMap
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from digest.archive.database import Database, unpacked
from digest.archive.full_text import cited_term, token
from digest.model import Json, Paper
from digest.text.search_terms import identifier

_SUBJECTS = (
    "SELECT group_concat(subject) FROM "
    "(SELECT subject FROM members m WHERE m.paper = p.n AND {} ORDER BY strength DESC, subject)"
)
_THEMES, _TOPICS = _SUBJECTS.format("level = 'theme'"), _SUBJECTS.format("level = 'topic' AND is_current")
# The topics that a paper came out with.
FIRST_TOPICS = _SUBJECTS.format(
    "level = 'topic' AND subject IN (SELECT feed FROM entries WHERE paper = p.n AND feed = subject)"
)
# Names the commit of a row `x` for a feed entry of its own. Format 1 had no such entries, and must gain none.
LATE_COMMIT = (
    "ifnull((SELECT substr(name, -18, 12) FROM commits c WHERE c.commit_no = x.commit_no "
    "AND c.commit_no > (SELECT value FROM meta WHERE key = 'first_reviewed')), '')"
)
_LATE = "SELECT paper FROM entries WHERE feed = 'late'"
_IS_SHOWN = "+state IN ('listed', 'revision')"
_EDITS = "SELECT group_concat(data) FROM (SELECT data FROM edits e WHERE e.paper = p.id ORDER BY rowid)"


class PaperQueries(Database):
    @cached_property
    def _merge_targets(self) -> dict[str | None, str | None]:
        """For each theme and topic, itself or the one that it was merged into."""
        return dict(self._rows("SELECT id, subject FROM merge_targets"))

    def _forget_merges(self) -> None:
        vars(self).pop("_merge_targets", None)

    def _select(self, condition: str, *values: Any, edited: bool = True) -> Iterator[Paper]:
        """Papers as they now stand, in the order of their editions and of their publication."""
        target = self._merge_targets
        condition = f"({condition}) AND v.draft IS NULL" if edited else condition
        rows = self._cursor(
            f"SELECT p.id, p.theme, ({_THEMES}), ({_TOPICS}), ({_EDITS}), v.data FROM papers p "
            f"CROSS JOIN versions v ON v.paper = p.id WHERE {condition} ORDER BY p.edition, p.n, v.n",
            *values,
        )
        for (_, theme, themes, topics, edits), versions in groupby(rows, key=lambda row: row[:5]):
            data: Json = {}
            for *_, stored in versions:
                data |= unpacked(stored)
            data |= {
                "theme": target.get(theme),
                "themes": self._after_merges(themes),
                "topics": self._after_merges(topics),
            }
            paper = Paper.from_json(data)
            if edits and edited:
                latest_first = reversed(json.loads(f"[{edits}]"))
                paper = paper.corrected(dict(ChainMap(*latest_first)))
            yield paper

    def _after_merges(self, subjects: str | None) -> list[str]:
        ids = subjects.split(",") if subjects else []
        return list(dict.fromkeys(self._merge_targets.get(subject) or subject for subject in ids))

    def listed(self, first: str = "", last: str = "9") -> Iterator[Paper]:
        return self._select("state = 'listed' AND edition BETWEEN ? AND ?", first, last)

    def by_id(self, ids: Iterable[str]) -> dict[str, Paper]:
        found = self._select("id IN ? AND +state = 'listed'", list(ids))
        return {paper.id: paper for paper in found}

    def in_any_state(self, ids: Iterable[str]) -> list[Paper]:
        return list(self._select("id IN ?", list(ids)))

    def paper(self, paper_id: str) -> Paper | None:
        """Whatever its state."""
        return next(self._select("id = ?", paper_id), None)

    def as_received(self, paper_id: str) -> Paper | None:
        """With any revision that waits, and without the operator's edits, to be compared with what a source brings."""
        return next(self._select("id = ?", paper_id, edited=False), None)

    def openings(self, day: str) -> dict[str, str]:
        """The writer's text by theme, and the edition's under "". Empty once a paper that it tells of is gone."""
        texts = {}
        for theme, text, papers in self._rows("SELECT theme, text, papers FROM openings WHERE day = ?", day):
            told_of = json.loads(papers)
            texts[theme] = text if len(self.by_id(told_of)) == len(told_of) else ""
        return texts

    def with_old_headlines(self) -> list[Paper]:
        outdated = "p.n IN (SELECT n FROM papers WHERE old_headline) AND +state != 'withdrawn'"
        return list(self._select(outdated, edited=False))

    def find(self, reference: str) -> Paper | None:
        """By id, permanent link, arXiv id, DOI, PubMed id or one of its links."""
        holders = "p.n IN (SELECT n FROM texts CROSS JOIN papers ON text_row = texts.rowid WHERE texts MATCH ?)"
        terms = (f"={identifier(reference)}", cited_term(reference))
        return next((paper for term in terms for paper in self._select(holders, f'"{token(term)}"')), None)

    def corrected(self) -> list[Paper]:
        """The published papers that the operator has edited."""
        return list(self.by_id(self._column("SELECT paper FROM edits")).values())

    def has_arxiv_papers(self) -> bool:
        return bool(self._rows("SELECT 1 FROM papers WHERE id_kind = 'arxiv' AND state = 'listed' LIMIT 1"))

    def is_withdrawn(self, paper_id: str) -> bool:
        return self._column("SELECT state FROM papers WHERE id = ?", paper_id) == ["withdrawn"]

    def carried_into(self, day: str) -> list[Paper]:
        """Late papers of earlier editions, which open this one's feed entry and email."""
        return list(self._select(f"p.n IN ({_LATE} AND edition = ?) AND +state = 'listed'", day))

    def added_later(self, day: str) -> list[Paper]:
        return list(self._select(f"state = 'listed' AND edition = ? AND p.n IN ({_LATE})", day))

    def revised_on(self, day: str) -> list[Paper]:
        revised = "SELECT paper FROM versions WHERE revised_on = ? AND draft IS NULL"
        return list(self._select(f"id IN ({revised}) AND {_IS_SHOWN}", day))

    def lacking(self, what: Literal["topics", "subjects"], *states: str) -> list[int]:
        """The numbers of the papers in these states that have not been given those yet, the oldest first."""
        query = f"SELECT n FROM papers WHERE lacks_{what} AND +state IN ? ORDER BY n"
        return self._column(query, states)

    def by_number(self, numbers: Iterable[int]) -> list[Paper]:
        return list(self._select("p.n IN ?", list(numbers)))

    def ids_of(self, numbers: Iterable[int]) -> dict[int, str]:
        query = "SELECT n, id FROM papers WHERE n IN ?"
        return dict(self._rows(query, list(numbers)))

    def known_ids(self, ids: Iterable[str]) -> set[str]:
        return set(self._column("SELECT id FROM papers WHERE id IN ?", [*ids]))

    def moved_by_hand(self) -> set[str]:
        return set(self._column("SELECT id FROM papers WHERE moved"))

    def arrivals(self, day: str) -> dict[str, str]:
        """When each paper of an edition was published, the first first."""
        query = "SELECT id, at FROM papers JOIN commits USING (commit_no) WHERE papers.state = 'listed' AND edition = ?"
        return dict(self._rows(f"{query} ORDER BY n", day))

    def in_papers_feed(self, day: str) -> list[Paper]:
        carried = "SELECT paper FROM entries WHERE feed = 'papers' AND edition = ?"
        return list(self._select(f"p.n IN ({carried}) AND +state = 'listed'", day))

    def last_news_of(self, ids: Iterable[str]) -> str | None:
        """When any of these papers was last published or changed."""
        query = "SELECT max(updated_at) FROM papers WHERE id IN ?"
        return self._value(query, list(ids)) or None

    def commits_carried_into(self, day: str) -> dict[str, int]:
        return dict(self._rows(f"SELECT id, commit_no FROM papers WHERE n IN ({_LATE} AND edition = ?)", day))

    def removed_from(self, day: str) -> list[tuple[str, str]]:
        """Each id that an edition once had, with the reason why it is gone."""
        is_back = f"SELECT 1 FROM papers WHERE id = r.id AND edition = r.edition AND {_IS_SHOWN}"
        gone = f"edition = ? AND reason != 'unpublished' AND NOT EXISTS ({is_back})"
        return self._rows(f"SELECT id, reason FROM removed r WHERE {gone} ORDER BY id", day)

    def count_from_dump(self, dump: str) -> int:
        query = "SELECT count(*) FROM papers WHERE source = ? AND state IN ('listed', 'held')"
        return int(self._value(query, dump))

    def to_look_up(self, lacking: str, most_tries: int, tried_by: str, limit: int) -> list[Paper]:
        """Papers that lack a "title" or an "abstract". Those never tried are chosen first, then the newest."""
        query = (
            "SELECT id FROM papers LEFT JOIN lookups ON paper = id WHERE state IN ('listed', 'held') "
            "AND lacks = ? AND (tries IS NULL OR (tries < ? AND day <= ?)) ORDER BY ifnull(tries, 0), n DESC LIMIT ?"
        )
        ids = self._column(query, lacking, most_tries, tried_by, limit)
        return list(filter(None, map(self.as_received, ids)))

    def to_check(self, id_kind: str, since: str, today: str, checked_by: str) -> list[str]:
        """Papers of earlier days that may have been retracted since. Those longest unheard of come first."""
        query = (
            "SELECT id FROM papers WHERE state = 'listed' AND edition >= ? AND edition < ? AND checked_on <= ? "
            "AND id_kind = ? AND id NOT IN (SELECT paper FROM notices WHERE notice != 'concern') "
            "ORDER BY max(checked_on, edition), n"
        )
        return self._column(query, since, today, checked_by, id_kind)

    def with_notices(self) -> list[Paper]:
        return list(self._select("id IN (SELECT paper FROM notices) AND +state = 'listed'"))

    def notices_told(self, first: str, last: str) -> list[Paper]:
        """The earlier papers whose notices these editions tell of."""
        told = "SELECT paper FROM entries WHERE feed = 'notices' AND edition BETWEEN ? AND ?"
        return list(self._select(f"p.n IN ({told}) AND +state = 'listed'", first, last))

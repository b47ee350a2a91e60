"""Checksums: small values that change whenever something that a page shows does. A build compares them.

After some commits they are worked out again, with the counts and the search index, for what those commits changed.
"""

import sqlite3
import zlib
from collections import defaultdict
from dataclasses import replace
from typing import Any

from digest.archive.database import Database
from digest.archive.full_text import columns_of
from digest.archive.papers import PaperQueries
from digest.model import Paper
from digest.text.abbreviations import defined_terms

# So many papers are in memory at a time.
AT_A_TIME = 2000

_COUNT = """
    INSERT INTO counts SELECT 'heading', ifnull(subject, ''), edition, count(*), sum(checksum)
    FROM papers LEFT JOIN merge_targets ON merge_targets.id = theme WHERE state = 'listed' AND edition = ?1 GROUP BY 2
    UNION ALL SELECT level, merge_targets.subject, ?1, count(DISTINCT n), sum(checksum)
    FROM papers p CROSS JOIN members m ON paper = n CROSS JOIN merge_targets ON merge_targets.id = m.subject
    WHERE state = 'listed' AND p.edition = ?1 AND is_current GROUP BY 1, 2
    UNION ALL SELECT 'feed', feed, ?1, count(*), sum(checksum)
    FROM papers p CROSS JOIN entries ON paper = n WHERE state = 'listed' AND p.edition = ?1 GROUP BY 2"""
# Each gives a day or a week, and something that its issue shows beside its own papers.
_SHOWN_IN_ISSUES = (
    "SELECT * FROM arrangements",
    "SELECT * FROM openings",
    "SELECT * FROM tops",
    "SELECT edition, id, reason FROM removed",
    "SELECT day, note, f.commit_no, checksum FROM features f JOIN papers ON id = paper",
    "SELECT e.edition, feed, checksum FROM entries e JOIN papers ON n = paper WHERE feed IN ('late', 'notices')",
    "SELECT revised_on, draft, checksum FROM versions JOIN papers ON id = paper WHERE revised_on IS NOT NULL",
    "SELECT r.edition, sum(link_checksum) FROM related r JOIN papers ON id = other GROUP BY 1",
)


def watch(db: sqlite3.Connection) -> None:
    """From now on the connection notes each paper and edition that a statement touches."""
    db.execute("CREATE TEMP TABLE IF NOT EXISTS changed (kind TEXT, key TEXT, UNIQUE (kind, key))")
    watched = (
        ("papers", "OF theme, state, commit_no, updated_at", "('paper', {0}.id), ('edition', {0}.edition)"),
        ("versions", "", "('paper', {0}.paper)"),
        ("edits", "", "('paper', {0}.paper)"),
        ("members", "", "('edition', {0}.edition)"),
        ("entries", "", "('edition', {0}.edition)"),
    )
    for table, columns, noted in watched:
        for change, row in (("INSERT", "new"), (f"UPDATE {columns}", "new"), ("DELETE", "old")):
            db.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_{change[:6]} AFTER {change} ON {table} "
                f"BEGIN INSERT INTO changed VALUES {noted.format(row)} ON CONFLICT DO NOTHING; END"
            )


def note_papers_of(db: sqlite3.Connection, subject: str) -> None:
    """For a change that touches none of their rows."""
    papers = "SELECT id FROM members JOIN papers ON n = paper WHERE subject = ?"
    db.execute(f"INSERT OR IGNORE INTO changed SELECT 'paper', id FROM ({papers})", (subject,))


def bring_up_to_date(db: sqlite3.Connection) -> None:
    ids = [paper for (paper,) in db.execute("SELECT key FROM changed WHERE kind = 'paper' ORDER BY key")]
    days = {day for (day,) in db.execute("SELECT key FROM changed WHERE kind = 'edition'")}
    queries = PaperQueries(db)
    for start in range(0, len(ids), AT_A_TIME):
        for paper in queries.in_any_state(ids[start : start + AT_A_TIME]):
            _describe(db, paper)
            days.add(paper.edition)
    for statement in ("DELETE FROM counts WHERE edition = ?", _COUNT):
        db.executemany(statement, [(day,) for day in days])
    db.execute("DELETE FROM changed")


def _describe(db: sqlite3.Connection, paper: Paper) -> None:
    stored = "SELECT state, commit_no, updated_at, search_key, text_row FROM papers WHERE id = ?"
    state, commit_no, updated_at, indexed, text_row = db.execute(stored, (paper.id,)).fetchone()
    ids = (paper.arxiv, paper.doi, paper.other_dois, paper.links, paper.venue, paper.kinds)
    search_key = _hash(paper.headline, paper.text, paper.authors, ids, state)
    if indexed != search_key:
        text_row = db.execute("INSERT INTO texts VALUES (?, ?, ?, ?)", columns_of(paper)).lastrowid
        db.execute("DELETE FROM definitions WHERE paper = ?", (paper.id,))
        defined = defined_terms(paper.text) if state == "listed" else []
        db.executemany("INSERT OR IGNORE INTO definitions VALUES (?, ?, ?)", [(paper.id, *pair) for pair in defined])
    link = (paper.edition, paper.headline, paper.is_derived, paper.key_phrase, paper.written_headline, paper.notice)
    values = {
        "lacks": _lacking(paper),
        "old_headline": not paper.title and paper.derived_headline is not None and paper.key_phrase is None,
        "id_kind": next((kind for kind in ("arxiv", "pmid", "doi") if getattr(paper, kind)), None),
        "text_key": paper.text_key,
        "search_key": search_key,
        "text_row": text_row,
        "checksum": _hash(replace(paper, topics=()).to_json(), state, commit_no, updated_at),
        "link_checksum": _hash(link, paper.edited, state),
    }
    columns = ", ".join(f"{name} = :{name}" for name in values)
    db.execute(f"UPDATE papers SET {columns} WHERE id = :id", values | {"id": paper.id})


def _lacking(paper: Paper) -> str | None:
    if not paper.abstract:
        return "abstract" if paper.doi else None
    return None if paper.title else "title"


def _hash(*values: object) -> int:
    return zlib.crc32(repr(values).encode())


class ChecksumQueries(Database):
    def checksums(self, level: str) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
        """For a level of the table `counts`: by edition, that of each subject's papers; and by subject, their sum."""
        by_edition: defaultdict[str, dict[str, int]] = defaultdict(dict)
        by_subject: defaultdict[str, int] = defaultdict(int)
        for day, subject, checksum in self._rows(
            "SELECT edition, subject, checksum FROM counts WHERE level = ?", level
        ):
            by_edition[day][subject] = checksum
            by_subject[subject] += checksum
        return by_edition, by_subject

    def shown_in_issues(self) -> dict[str, list[Any]]:
        shown = defaultdict(list)
        for query in _SHOWN_IN_ISSUES:
            for period, *values in sorted(self._rows(query), key=repr):
                shown[period].append(values)
        return shown

    def may_open_with_others(self, day: str) -> bool:
        """Whether an edition also lists papers of other days."""
        late = "SELECT 1 FROM entries WHERE feed = 'late' AND edition = ?1"
        return bool(self._rows(f"{late} UNION ALL SELECT 1 FROM versions WHERE revised_on = ?1 LIMIT 1", day))

"""Brings the counts, the full-text index and the stamps up to date with what some commits changed."""

import sqlite3

from digest.archive.changes import Changes
from digest.archive.full_text import columns_of
from digest.archive.papers import PaperQueries

# So many papers are in memory at a time.
BATCH = 2000
_COUNT_THEMES = """
    INSERT INTO counts SELECT 'theme', ifnull(subject, ''), edition, count(*)
    FROM papers LEFT JOIN standing ON standing.id = theme WHERE state = 'listed' AND edition = ? GROUP BY 2"""
_COUNT_TOPICS = """
    INSERT INTO counts SELECT 'topic', subject, p.edition, count(DISTINCT n)
    FROM papers p CROSS JOIN topic_papers ON paper = n CROSS JOIN standing ON standing.id = topic
    WHERE state = 'listed' AND p.edition = ? AND held GROUP BY 2"""


def settle(db: sqlite3.Connection, changes: Changes) -> None:
    db.executemany("INSERT OR REPLACE INTO stamps VALUES (?, ?)", changes.stamps.items())
    for statement in ("DELETE FROM counts WHERE edition = ?", _COUNT_THEMES, _COUNT_TOPICS):
        db.executemany(statement, [(day,) for day in changes.days_to_count])
    ids, queries = sorted(changes.texts_to_index), PaperQueries(db)
    for start in range(0, len(ids), BATCH):
        for paper in queries.in_any_state(ids[start : start + BATCH]):
            row = db.execute("INSERT INTO texts VALUES (?, ?, ?, ?)", columns_of(paper)).lastrowid
            db.execute("UPDATE papers SET text_row = ? WHERE id = ?", (row, paper.id))

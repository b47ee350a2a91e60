"""Small values that change whenever something that a page shows does. A build compares them, and reads no paper."""

from collections import defaultdict
from typing import Any

from digest.archive.database import Database

# Each gives a day or a week, and something that its issue shows beside its own papers.
_SHOWN_IN_ISSUES = (
    "SELECT * FROM arrangements",
    "SELECT * FROM openings",
    "SELECT * FROM tops",
    "SELECT edition, id, reason FROM removed",
    "SELECT day, note, f.batch, digest FROM features f JOIN papers ON id = paper",
    "SELECT e.edition, feed, digest FROM entries e JOIN papers ON n = paper WHERE feed IN ('late', 'notices')",
    "SELECT revised_on, draft, digest FROM versions JOIN papers ON id = paper WHERE revised_on IS NOT NULL",
    "SELECT r.edition, sum(link_digest) FROM related r JOIN papers ON id = other GROUP BY 1",
)


class DigestQueries(Database):
    def digests(self, level: str) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
        """For a level of the table `counts`: by edition, that of each subject's papers; and by subject, their sum."""
        by_edition: defaultdict[str, dict[str, int]] = defaultdict(dict)
        by_subject: defaultdict[str, int] = defaultdict(int)
        for day, subject, digest in self._rows("SELECT edition, subject, digest FROM counts WHERE level = ?", level):
            by_edition[day][subject] = digest
            by_subject[subject] += digest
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

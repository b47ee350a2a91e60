"""Questions that the stages ask of the archive, answered from its SQLite index."""

import json
from collections import defaultdict
from typing import NamedTuple

from digest.archive.checksums import ChecksumQueries
from digest.archive.derived import DerivedQueries
from digest.archive.drafts import DraftQueries
from digest.archive.events import DeliveryOutcome, RecipientsListed
from digest.archive.periods import Period, period_of
from digest.archive.readers import ReaderQueries
from digest.model import Run


class EditionRow(NamedTuple):
    day: str
    updated_at: str
    first_at: str | None  # None while the day has revisions only
    first_commit: int | None
    size: int
    repeats: int


class DumpRow(NamedTuple):
    hash: str
    name: str
    day: str
    commit_no: int
    last_paper: str | None
    last_place: int
    state: str


class Delivery(NamedTuple):
    outcome: DeliveryOutcome
    commit_no: int


class Index(DerivedQueries, ChecksumQueries, DraftQueries, ReaderQueries):
    def size(self) -> int:
        """How many papers were ever listed."""
        return int(self._value("SELECT total(size) FROM editions"))

    def editions(self) -> dict[str, EditionRow]:
        repeats = "SELECT ifnull(sum(repeats), 0) FROM dumps d WHERE d.day = e.day AND state != 'undone'"
        query = f"SELECT day, updated_at, first_at, first_commit, size, ({repeats}) FROM editions e ORDER BY day"
        return {row[0]: EditionRow(*row) for row in self._rows(query)}

    def dumps(self) -> dict[str, DumpRow]:
        rows = self._rows(f"SELECT {', '.join(DumpRow._fields)} FROM dumps ORDER BY commit_no, rowid")
        return {row[0]: DumpRow(*row) for row in rows}

    def arrival_days(self) -> dict[str, list[str]]:
        """By a dump's or source's name, the days on which it brought new papers."""
        query = "SELECT DISTINCT d.name, substr(at, 1, 10) FROM dumps d JOIN commits USING (commit_no) WHERE EXISTS"
        days = defaultdict(list)
        for name, day in self._rows(f"{query} (SELECT 1 FROM papers WHERE source = d.hash) ORDER BY 2"):
            days[name].append(day)
        return dict(days)

    def cursor(self, source: str) -> str | None:
        return self._value("SELECT cursor FROM cursors WHERE source = ?", source) or None

    def runs(self, limit: int) -> list[Run]:
        """Newest first."""
        stored = self._column("SELECT data FROM runs ORDER BY commit_no DESC LIMIT ?", limit)
        return [Run.from_json(json.loads(data)) for data in stored]

    def run_commits(self) -> list[int]:
        return self._column("SELECT commit_no FROM runs ORDER BY commit_no")

    def deliveries(self, recipient: str) -> dict[Period, Delivery]:
        rows = self._rows("SELECT issue, outcome, commit_no FROM deliveries WHERE recipient = ?", recipient)
        return {period_of(issue): Delivery(outcome, commit_no) for issue, outcome, commit_no in rows}

    def recipients(self) -> RecipientsListed | None:
        listed = self._column("SELECT value FROM meta WHERE key = 'recipients'")
        return RecipientsListed.from_json(json.loads(listed[0])) if listed else None

    def announced_in(self, commit: str) -> list[tuple[str, str]]:
        """The recipient and the issue of each message that this commit announced, and that has not been tried."""
        announced = "deliveries JOIN commits USING (commit_no) WHERE outcome = 'sending' AND name = ?"
        return self._rows(f"SELECT recipient, issue FROM {announced}", commit)

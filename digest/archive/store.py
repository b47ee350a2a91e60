"""Opens the archive under a lock, with an index that has caught up with it, and commits to both."""

import hashlib
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from digest import __version__
from digest.archive.events import Committed, Event
from digest.archive.index import Index
from digest.archive.log import CommitFile, Log
from digest.archive.replay import Replay
from digest.config.home import Home
from digest.errors import DigestError
from digest.runtime.bundle import PACKAGE
from digest.runtime.progress import track

T = TypeVar("T")

LOCK_WAIT_SECONDS = 30 * 60
# The index is rebuilt when any code that fills it changes.
_INDEX_CODE = (
    "archive/schema.sql", "archive/replay.py", "ingest/dedupe/*.py", "text/*.py",
    "themes/related.py", "themes/features.py",
)  # fmt: skip

logger = logging.getLogger(__name__)


class _StaleIndexError(Exception):
    pass


class Archive(Index):
    def __init__(self, db: sqlite3.Connection, log: Log, dry_run: bool) -> None:
        super().__init__(db)
        self.log, self.dry_run = log, dry_run
        self._number = 0
        self._path = self._rows("PRAGMA database_list")[0][2]

    def commit(self, kind: str, events: Sequence[Event], now: datetime, day: str | None = None) -> None:
        """Adds the events in one atomic step. In a dry run they reach only the index, until it closes."""
        at = now.astimezone(UTC).isoformat(timespec="seconds")
        events = [Committed(at), *events]
        self._number += 1
        if self.dry_run:
            self._apply(CommitFile(self._number, "", "", 0), events)
        else:
            self._apply(self.log.append(self._number, kind, day or at[:10], events), events)
            self._db.commit()

    def reconnect(self) -> None:
        """For a forked process, which must neither use nor close its parent's connection."""
        self._inherited = self._db
        self._db = sqlite3.connect(self._path)

    def catch_up(self) -> None:
        commits = self.log.commits()
        applied = self._rows("SELECT name, size FROM commits ORDER BY batch")
        if [name for name, _ in applied] != [commit.name for commit in commits[: len(applied)]]:
            raise _StaleIndexError  # a revert, or a pull that brought earlier commits
        for commit, (_, size) in zip(commits, applied, strict=False):
            if commit.size != size:
                self.log.read(commit)  # raises if it is damaged
        for commit in track(commits[len(applied) :], "Indexing the archive"):
            self._apply(commit, self.log.read(commit))
        self._db.commit()
        self._number = commits[-1].number if commits else 0

    def _apply(self, commit: CommitFile, events: list[Event]) -> None:
        batch, state = (self._rows("SELECT batch, state FROM commits ORDER BY batch DESC LIMIT 1") or [(0, "")])[0]
        state = hashlib.sha256(f"{state}{commit.name}".encode()).hexdigest()[:16]
        replay = Replay(self._db, batch + 1, state)
        for event in events:
            replay.apply(event)
        row = (batch + 1, commit.name, commit.size, state, replay.at)
        self._db.execute("INSERT INTO commits VALUES (?, ?, ?, ?, ?)", row)
        vars(self).pop("_standing_theme", None)  # the commit may have changed it


def with_archive(home: Home, action: Callable[[Archive], T], dry_run: bool = False) -> T:
    """Runs the action, and once more on a fresh index if the old one proves stale or damaged."""
    log = Log(home.archive)
    home.cache.mkdir(exist_ok=True)
    with _locked(home.cache / "lock"):
        log.digest_id()
        try:
            return _attempt(home, log, action, dry_run)
        except (_StaleIndexError, sqlite3.DatabaseError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise
            logger.info("The cache is stale or damaged; rebuilding it.")
            for path in home.cache.glob("*.sqlite*"):
                path.unlink()
            return _attempt(home, log, action, dry_run)


def _attempt(home: Home, log: Log, action: Callable[[Archive], T], dry_run: bool) -> T:
    code = b"".join(path.read_bytes() for pattern in _INDEX_CODE for path in sorted(PACKAGE.glob(pattern)))
    version = int(hashlib.sha256(__version__.encode() + code).hexdigest()[:7], 16)
    with closing(sqlite3.connect(home.cache / "index.sqlite")) as db:
        db.execute("PRAGMA synchronous = OFF")  # an index lost to a power cut is rebuilt
        db.execute("PRAGMA cache_size = -50000")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            schema = (PACKAGE / "archive/schema.sql").read_text()
            db.executescript(f"BEGIN; {schema} PRAGMA user_version = {version}; COMMIT;")
        if db.execute("PRAGMA user_version").fetchone() != (version,):
            raise _StaleIndexError
        archive = Archive(db, log, dry_run)
        archive.catch_up()
        result = action(archive)
        if not dry_run:
            db.commit()
        return result


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(timeout=0.2)
    except Timeout:
        logger.info("Another run is using this home; waiting for it.")
        try:
            lock.acquire(timeout=LOCK_WAIT_SECONDS)
        except Timeout:
            raise DigestError("Another run has held this home for 30 minutes. Stop it, or try again later.") from None
    try:
        yield
    finally:
        lock.release()

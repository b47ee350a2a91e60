"""Opens the archive, for writing or for reading, with an index that has caught up with it."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from filelock import FileLock, Timeout

from digest.archive import cache_files
from digest.archive.checksums import bring_up_to_date, watch
from digest.archive.events import Committed, Event, LossAccepted
from digest.archive.index import Index
from digest.archive.log import REPAIRS, CommitFile, Log
from digest.archive.replay import Replay
from digest.config.home import Home
from digest.errors import DigestError
from digest.runtime.progress import track

LOCK_WAIT_SECONDS = 30 * 60

logger = logging.getLogger(__name__)


class Archive(Index):
    def __init__(self, cache: Path, log: Log, dry_run: bool) -> None:
        self._file, self.log, self.dry_run = cache / cache_files.INDEX, log, dry_run
        self._number = 0
        super().__init__(cache_files.connect(self._file))

    def close(self) -> None:
        self._db.close()

    def commit(self, kind: str, events: Sequence[Event], now: datetime, day: str | None = None) -> None:
        """Adds the events in one atomic step. In a dry run they reach only the index, until it closes."""
        at = now.astimezone(UTC).isoformat(timespec="seconds")
        events = [Committed(at), *events]
        if self.dry_run:
            self._apply([(CommitFile(self._number, uuid4().hex, "", 0), events)])
        else:
            written = self.log.append(self._number + 1, kind, day or at[:10], events)
            self._number = written.number
            self._apply([(written, events)])
            self._db.commit()

    def reconnect(self) -> None:
        """For a forked process, which must neither use nor close its parent's connection."""
        self._inherited = self._db
        self._db = cache_files.connect(self._file)

    def _unapplied(self, commits: Sequence[CommitFile]) -> Sequence[CommitFile] | None:
        """None where the index cannot catch up: after an upgrade, a revert, or a pull that brought earlier commits."""
        self.log.digest_id()
        self.log.refuse_gaps(commits)
        if not cache_files.is_this_version(self._db):
            return None
        applied = self._rows("SELECT name, size FROM commits ORDER BY commit_no")
        if [name for name, _ in applied] != [commit.name for commit in commits[: len(applied)]]:
            return None
        for commit, (_, size) in zip(commits, applied, strict=False):
            if commit.size != size:
                self.log.read(commit)  # raises if it is damaged
        return commits[len(applied) :]

    def _catch_up(self) -> None:
        commits = self.log.commits()
        unapplied = self._unapplied(commits)
        if unapplied is None:
            self.close()
            self._db, unapplied = cache_files.made_anew(self._file), commits
        self._apply((commit, self.log.read(commit)) for commit in track(unapplied, "Indexing the archive"))
        self._db.commit()
        self._number = commits[-1].number if commits else 0

    def _apply(self, commits: Iterable[tuple[CommitFile, Sequence[Event]]]) -> None:
        (commit_no,) = self._column("SELECT count(*) FROM commits")
        watch(self._db)
        for number, (commit, events) in enumerate(commits, commit_no + 1):
            replay = Replay(self._db, number)
            for event in events:
                replay.apply(event)
            self._db.execute("INSERT INTO commits VALUES (?, ?, ?, ?)", (number, commit.name, commit.size, replay.at))
        bring_up_to_date(self._db)
        self._forget_merges()


@contextmanager
def writing(home: Home, dry_run: bool = False) -> Iterator[Archive]:
    """Holds the home's lock. A stale or damaged cache is rebuilt first."""
    with _locked(home), _explained(home), _up_to_date(home.cache, Log(home.archive), dry_run) as archive:
        yield archive


def accept_loss(home: Home, now: datetime) -> int:
    """Gives up the archive's missing files, and returns how many there were."""
    with _locked(home):
        commits = (log := Log(home.archive)).commits()
        if missing := log.missing(commits):
            at = now.astimezone(UTC).isoformat(timespec="seconds")
            log.append(commits[-1].number + 1, REPAIRS, at[:10], [Committed(at), LossAccepted(tuple(missing))])
        return len(missing)


@contextmanager
def reading(home: Home) -> Iterator[Archive]:
    """The archive as it is now, whatever a run does to it meanwhile. It waits for no lock, and holds none."""
    log = Log(home.archive)
    with _explained(home), ExitStack() as stack:
        archive = _snapshot(home, log, stack) if cache_files.is_sealed(home.cache) else None
        if not archive:
            with suppress(OSError), _locked(home, wait=False), _up_to_date(home.cache, log, dry_run=False):
                pass  # unless a run has the lock, or the home is read-only
        archive = archive or _snapshot(home, log, stack)
        if not archive:
            elsewhere = Path(stack.enter_context(TemporaryDirectory()))
            archive = stack.enter_context(_up_to_date(elsewhere, log, dry_run=True))
        yield archive


@contextmanager
def _up_to_date(cache: Path, log: Log, dry_run: bool) -> Iterator[Archive]:
    if cache_files.discard_damaged(cache):
        logger.info("The cache is damaged; rebuilding it.")
    with closing(Archive(cache, log, dry_run)) as archive:
        archive._catch_up()
        yield archive
        if not dry_run:
            archive._db.commit()
    cache_files.seal(cache)


def _snapshot(home: Home, log: Log, stack: ExitStack) -> Archive | None:
    """The home's own index, if it is up to date."""
    with suppress(sqlite3.Error), ExitStack() as opened:
        archive = opened.enter_context(closing(Archive(home.cache, log, dry_run=True)))
        archive._db.execute("BEGIN")
        if archive._unapplied(log.commits()) == []:
            stack.push(opened.pop_all())
            return archive
    return None


@contextmanager
def _explained(home: Home) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not cache_files.is_damage(error):
            remedy = "Free some space or check its permissions, then run again."
            raise DigestError(f"Cannot use .cache/: {error}. {remedy}") from None
        for file in list(home.cache.glob("*.sqlite")):
            cache_files.discard(file)
        raise DigestError(
            f"The cache broke while in use ({error}). Nothing is lost; run again to rebuild it."
        ) from None


def _locked(home: Home, wait: bool = True) -> AbstractContextManager[object]:
    home.cache.mkdir(exist_ok=True)
    lock = FileLock(home.cache / "lock")
    if not wait:
        return lock.acquire(timeout=0)
    with suppress(Timeout):
        return lock.acquire(timeout=0.2)
    logger.info("Another run is using this home; waiting for it.")
    with suppress(Timeout):
        return lock.acquire(timeout=LOCK_WAIT_SECONDS)
    raise DigestError("Another run has held this home for 30 minutes. Stop it, or try again later.")

"""The SQLite files in `.cache/`: made, checked before use, and thrown away when they cannot be trusted."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from digest.runtime.bundle import PACKAGE, code_hash

INDEX = "index.sqlite"


def _index_version() -> int:
    return int(code_hash()[:7], 16)


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=60)
    try:
        db.execute("PRAGMA synchronous = OFF")  # an index lost to a power cut is rebuilt
        db.execute("PRAGMA cache_size = -50000")
    except sqlite3.Error:
        db.close()
        raise
    return db


def made_anew(file: Path) -> sqlite3.Connection:
    discard(file)
    db = connect(file)
    db.execute("PRAGMA page_size = 16384")  # a paper is just over half of the usual page, and would waste the rest
    db.execute("PRAGMA journal_mode = WAL")  # so that a reader and a run never wait for each other
    schema = (PACKAGE / "archive/schema.sql").read_text()
    db.executescript(f"BEGIN; {schema} PRAGMA user_version = {_index_version()}; COMMIT;")
    return db


def is_this_version(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA user_version").fetchone() == (_index_version(),))


def seal(folder: Path) -> None:
    """To check every page takes a second on a year's index, so files that are as we left them are trusted."""
    (folder / "sqlite.seal").write_bytes(_sizes_and_times(folder))


def is_sealed(folder: Path) -> bool:
    with suppress(FileNotFoundError):
        return (folder / "sqlite.seal").read_bytes() == _sizes_and_times(folder)
    return False


def _sizes_and_times(folder: Path) -> bytes:
    files = sorted(folder.glob("*.sqlite"))
    return repr([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]).encode()


def discard_damaged(folder: Path) -> bool:
    damaged = [] if is_sealed(folder) else [file for file in folder.glob("*.sqlite") if not _is_whole(file)]
    for file in damaged:
        discard(file)
    return bool(damaged)


def _is_whole(file: Path) -> bool:
    try:
        with closing(connect(file)) as db:
            return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False


def is_damage(error: sqlite3.Error) -> bool:
    """Rather than a full or failing disk, which a new file would not cure."""
    lasting = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_BUSY")
    return not getattr(error, "sqlite_errorname", "").startswith(lasting)


def discard(file: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        file.with_name(file.name + suffix).unlink(missing_ok=True)

"""Keeps what is slow to make under its inputs: a paper's card, a feed's entry, a sentence vector."""

import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar, cast

from digest.archive import cache_files
from digest.model import content_hash

T = TypeVar("T")

# The oldest go first. One that is still in use is then rendered once more.
MOST_KEPT = 50_000


class Fragments:
    def __init__(self, file: Path, build_key: str) -> None:
        self._file, self._build_key = file, build_key
        self._made: dict[str, bytes] = {}
        self.reconnect()
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS fragments (key TEXT UNIQUE, data BLOB)")

    def reconnect(self) -> None:
        """For a forked process, which must neither use nor close its parent's connection."""
        self._inherited: sqlite3.Connection | None = vars(self).get("_db")
        self._db = cache_files.connect(self._file)

    def get(self, inputs: object, make: Callable[[], T]) -> T:
        """The repr of `inputs` must change whenever anything that `make` reads does. Its result must suit JSON."""
        key = content_hash(f"{self._build_key}{inputs!r}".encode())
        for (data,) in self._db.execute("SELECT data FROM fragments WHERE key = ?", (key,)):
            with suppress(zlib.error):  # it has a checksum
                return cast(T, json.loads(zlib.decompress(data)))
        self._made[key] = zlib.compress(json.dumps(made := make()).encode(), 1)
        return made

    def save(self) -> None:
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO fragments VALUES (?, ?)", self._made.items())
        self._made.clear()

    def close(self) -> None:
        self.save()
        with closing(self._db), self._db:
            self._db.execute(f"DELETE FROM fragments WHERE rowid <= (SELECT max(rowid) FROM fragments) - {MOST_KEPT}")

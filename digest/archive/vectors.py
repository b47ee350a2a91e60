"""Keeps each text's sentence vector, which is slow to make."""

import json
from collections.abc import Callable
from pathlib import Path

from digest.archive import cache_files
from digest.model import content_hash

# The oldest go first. One that is still in use is then made once more.
MOST_KEPT = 50_000


class VectorCache:
    def __init__(self, file: Path, model: str) -> None:
        self._model = model
        self._db = cache_files.connect(file)
        self._db.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT UNIQUE, vector TEXT)")

    def get(self, text: str, embed: Callable[[str], list[float]]) -> list[float]:
        key = content_hash(f"{self._model} {text}".encode())
        for (stored,) in self._db.execute("SELECT vector FROM vectors WHERE key = ?", (key,)):
            return list(json.loads(stored))
        vector = embed(text)
        self._db.execute("INSERT INTO vectors VALUES (?, ?)", (key, json.dumps(vector)))
        return vector

    def close(self) -> None:
        self._db.execute("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", (MOST_KEPT,))
        self._db.commit()
        self._db.close()

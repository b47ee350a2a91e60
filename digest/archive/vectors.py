"""Sentence vectors. They have a file of their own, since they are slow to make and outlast any index."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path


def kept_vectors(cache: Path, model: str, texts: Iterable[str], embed: Callable[[str], bytes]) -> dict[str, bytes]:
    vectors = {}
    with closing(sqlite3.connect(cache / "vectors.sqlite")) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        for text in texts:
            key = hashlib.sha256(f"{model}\n{text}".encode()).digest()[:16]
            row = db.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone()
            vectors[text] = row[0] if row else embed(text)
            db.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (key, vectors[text]))
    return vectors

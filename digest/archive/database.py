"""The connection to the index, which no other package sees."""

import sqlite3
from typing import Any


class Database:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _rows(self, statement: str, *values: Any) -> list[Any]:
        return self._db.execute(statement, values).fetchall()

    def _column(self, statement: str, *values: Any) -> list[Any]:
        return [row[0] for row in self._db.execute(statement, values)]

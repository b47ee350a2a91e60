"""The connection to the index, which no other package sees."""

import json
import sqlite3
import zlib
from typing import Any, cast

from digest.model import Json

_DECODER = json.JSONDecoder()


def packed(data: Json) -> bytes:
    """Papers are over half of the index, and so take half the room."""
    return zlib.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), level=3)


def unpacked(data: bytes) -> Json:
    try:
        return cast(Json, _DECODER.decode(zlib.decompress(data).decode()))
    except zlib.error as error:
        raise sqlite3.DatabaseError(error) from None


class Database:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _rows(self, statement: str, *values: Any) -> list[Any]:
        return self._cursor(statement, *values).fetchall()

    def _column(self, statement: str, *values: Any) -> list[Any]:
        return [row[0] for row in self._cursor(statement, *values)]

    def _value(self, statement: str, *values: Any) -> Any:
        """The first of the first row; None if there is no row."""
        return next(iter(self._column(statement, *values)), None)

    def _cursor(self, statement: str, *values: Any) -> sqlite3.Cursor:
        """A list or a dict is bound as JSON, and `IN ?` takes a list."""
        bound = [json.dumps(value) if isinstance(value, list | tuple | dict) else value for value in values]
        return self._db.execute(statement.replace("IN ?", "IN (SELECT value FROM json_each(?))"), bound)

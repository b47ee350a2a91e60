"""Keeps the fragments of a target from one build to the next.

A feed or a subject's page changes every day, but only by gaining one day and losing another. With the rest
kept, a build renders the day's papers and not the weeks around them.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from digest.publish.incremental.keys import hashed
from digest.publish.incremental.packed import read_packed, write_packed

T = TypeVar("T")


class CacheFolder(NamedTuple):
    path: Path
    build_key: str


class FragmentCache(Generic[T]):
    """Only those that a build asks for are kept for the next, so they never pile up."""

    def __init__(self, folder: CacheFolder, name: str, kind: type[T]) -> None:
        self._file = folder.path / "fragments" / name
        self._build_key, self._format = folder.build_key, _format(cast(Hashable, kind))
        self._kept: dict[str, T] = {}
        self._used: dict[str, T] = {}

    def __enter__(self) -> Self:
        with suppress(ValidationError):
            self._kept = self._format.validate_json(read_packed(self._file) or b"{}")
        return self

    def get(self, key: object, make: Callable[[], T]) -> T:
        """The repr of `key` must change whenever anything that `make` reads does."""
        name = hashed(self._build_key, key)
        self._used[name] = self._kept[name] if name in self._kept else make()
        return self._used[name]

    def __exit__(self, error: object, *_: object) -> None:
        if not error and self._used.keys() != self._kept.keys():
            write_packed(self._file, self._format.dump_json(self._used))


@cache
def _format(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(dict[str, kind])

"""What a build makes."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class File:
    path: str
    data: bytes


@dataclass(frozen=True)
class Target:
    name: str
    follows: Sequence[str]  # things that `archive/changes.py` names; it is made again when one of them changes
    make: Callable[[], Iterable[File]]

    @classmethod
    def of_one(cls, name: str, follows: Sequence[str], make: Callable[[], File]) -> Self:
        return cls(name, follows, lambda: [make()])


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

"""What a build makes. A target is remade only when its key changes, so a day renders only what it touched."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class File:
    path: str
    data: bytes


@dataclass(frozen=True)
class Target:
    name: str
    key: object  # its repr must change whenever anything that `make` reads does
    make: Callable[[], Iterable[File]]

    @classmethod
    def of_one(cls, name: str, key: object, make: Callable[[], File]) -> Self:
        return cls(name, key, lambda: [make()])


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

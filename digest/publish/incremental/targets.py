"""What a build makes."""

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
    inputs: object  # it is made again when their repr changes
    make: Callable[[], Iterable[File]]

    @classmethod
    def of_one(cls, name: str, inputs: object, make: Callable[[], File]) -> Self:
        return cls(name, inputs, lambda: [make()])


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

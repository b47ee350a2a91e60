"""What a build makes."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    path: str
    data: bytes


@dataclass(frozen=True)
class Target:
    name: str
    inputs: object  # it is made again when their repr changes
    make: Callable[[], File | Iterable[File]]

    def files(self) -> Iterable[File]:
        return [made] if isinstance(made := self.make(), File) else made


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

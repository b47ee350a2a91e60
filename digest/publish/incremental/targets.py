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
class Page:
    """The pieces of HTML that MkDocs sets into the Material theme."""

    path: str  # of its file, such as "themes/index.html"
    head: str
    header: str
    body: str
    footer: str


Output = File | Page


@dataclass(frozen=True)
class Target:
    name: str
    key: object  # its repr must change whenever anything that `make` reads does
    make: Callable[[], Iterable[Output]]
    has_pages: bool = True

    @classmethod
    def of_page(cls, name: str, key: object, make: Callable[[], Page]) -> Self:
        return cls(name, key, lambda: [make()])

    @classmethod
    def of_files(cls, name: str, key: object, make: Callable[[], Iterable[File]]) -> Self:
        return cls(name, key, make, has_pages=False)


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

"""Keeps each target's files from one build to the next, and puts them into the next site.

They are packed in `.cache/`, under the target's key. Where they still lie in `public/` as they were made, the next site
links to those instead.
"""

import io
import json
import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from digest.publish.incremental.packed import read_packed, write_packed
from digest.publish.incremental.targets import File

# By a file's path in the site, its size and its time of change.
States = dict[str, tuple[int, int]]

_MANIFEST = TypeAdapter(dict[str, States])


class MadeTwiceError(Exception):
    """Its argument is a path that two targets have, as a file or a folder."""


class FileCache:
    def __init__(self, cache: Path, public: Path) -> None:
        self._packs, self._manifest_file = cache / "site", cache / "public.json.zst"
        self._public = self._staged = public
        self._asked_for: set[str] = set()
        self._published: dict[str, States] = {}
        self._folders: set[str] = set()
        with suppress(ValidationError):
            self._published = _MANIFEST.validate_json(read_packed(self._manifest_file) or b"{}")

    def published_keys(self) -> set[str]:
        return set(self._published) if self._public.exists() else set()

    def start(self, staged: Path, keys: Collection[str]) -> set[str]:
        """Begins a site in an empty folder. Returns those of its keys that are in the cache."""
        self._staged, self._folders = staged, set()
        self._asked_for.update(keys)
        self._packs.mkdir(exist_ok=True)
        return set(os.listdir(self._packs)).intersection(keys)

    def put(self, key: str, made: Iterable[File]) -> States:
        files = list(made)
        contents = json.dumps([(file.path, len(file.data)) for file in files]).encode()
        write_packed(self._packs / key, b"".join([contents, b"\n", *(file.data for file in files)]))
        return {file.path: self._stage(file.path, file.data) for file in files}

    def restore(self, key: str) -> States | None:
        """None if the files must be made again."""
        if (states := self._published.get(key)) and all(map(self._is_intact, states.items())):
            return {path: self._link(path) or state for path, state in states.items()}
        if (pack := read_packed(self._packs / key)) is None:
            return None
        stream = io.BytesIO(pack)
        return {path: self._stage(path, stream.read(size)) for path, size in json.loads(stream.readline())}

    def note_published(self, states: Mapping[str, States]) -> None:
        write_packed(self._manifest_file, json.dumps(states).encode())
        for stale in (self._packs / name for name in os.listdir(self._packs) if name not in self._asked_for):
            shutil.rmtree(stale) if stale.is_dir() else stale.unlink()

    def _is_intact(self, file: tuple[str, tuple[int, int]]) -> bool:
        try:
            return _state(f"{self._public}/{file[0]}") == file[1]
        except OSError:
            return False

    def _link(self, path: str) -> tuple[int, int] | None:
        """The new state, if the file had to be copied."""
        try:
            os.link(f"{self._public}/{path}", self._place(path))
        except OSError:  # a file system without hard links
            return self._stage(path, (self._public / path).read_bytes())
        return None

    def _stage(self, path: str, data: bytes) -> tuple[int, int]:
        try:
            with open(place := self._place(path), "xb") as file:
                file.write(data)
        except (FileExistsError, NotADirectoryError):
            raise MadeTwiceError(path) from None
        return _state(place)

    def _place(self, path: str) -> str:
        if (folder := path.rpartition("/")[0]) not in self._folders:
            os.makedirs(f"{self._staged}/{folder}", exist_ok=True)
            self._folders.add(folder)
        return f"{self._staged}/{path}"


def _state(file: str) -> tuple[int, int]:
    stat = os.stat(file)
    return stat.st_size, stat.st_mtime_ns

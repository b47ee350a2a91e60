"""Carries the files of unchanged targets over from `public/` into the next site, as hard links."""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from digest.publish.incremental.targets import File

# By a file's path in the site: its size, its time of change and its checksum.
States = dict[str, list[int]]


class MadeTwiceError(Exception):
    """Its argument is a path that two targets have, as a file or a folder."""


class FileCache:
    def __init__(self, cache: Path, public: Path, staged: Path) -> None:
        self._manifest, self._public, self._staged = cache / "public.json.gz", public, staged
        self._published: dict[str, States] = {}
        with suppress(OSError, zlib.error):
            self._published = json.loads(zlib.decompress(self._manifest.read_bytes()))

    def has(self, key: str) -> bool:
        """Whether `public/` holds a target's files as they were made."""
        with suppress(OSError, KeyError):
            return all(self._is_intact(path, *state) for path, state in self._published[key].items())
        return False

    def _is_intact(self, path: str, size: int, changed: int, checksum: int) -> bool:
        """A copy of the home has other times."""
        stat = os.stat(file := f"{self._public}/{path}")
        return stat.st_size == size and (stat.st_mtime_ns == changed or zlib.crc32(Path(file).read_bytes()) == checksum)

    def carry_over(self, key: str) -> States:
        for path, state in self._published[key].items():
            try:
                os.link(f"{self._public}/{path}", self._place(path))
                state[1] = os.stat(f"{self._staged}/{path}").st_mtime_ns
            except OSError:  # a file system without hard links
                state[:] = self.put([File(path, (self._public / path).read_bytes())])[path]
        return self._published[key]

    def put(self, files: Iterable[File]) -> States:
        states = {}
        for file in files:
            try:
                with open(place := self._place(file.path), "xb") as opened:
                    opened.write(file.data)
            except (FileExistsError, NotADirectoryError):
                raise MadeTwiceError(file.path) from None
            states[file.path] = [len(file.data), os.stat(place).st_mtime_ns, zlib.crc32(file.data)]
        return states

    def note_published(self, states: Mapping[str, States]) -> None:
        self._manifest.write_bytes(zlib.compress(json.dumps(states).encode(), 1))

    def _place(self, path: str) -> str:
        folder = os.path.dirname(place := f"{self._staged}/{path}")
        if not os.path.isdir(folder):
            os.makedirs(folder, exist_ok=True)
        return place

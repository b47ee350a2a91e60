"""The rendered files in `.cache/`, with a manifest of which target made which file."""

import json
import os
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from digest.publish.incremental.targets import File

# Size, time of change and checksum.
FileState = tuple[int, int, int]
Manifest = dict[str, tuple[str, dict[str, FileState]]]


class FileCache:
    def __init__(self, cache: Path) -> None:
        self.folder = cache / "site"
        self._manifest_file = cache / "site.json"
        try:
            self._manifest = TypeAdapter(Manifest).validate_json(self._manifest_file.read_bytes())
        except (FileNotFoundError, ValidationError):
            self._manifest = {}

    def holds(self, target: str, key: str) -> bool:
        held_key, files = self._manifest.get(target, ("", {}))
        return held_key == key and all(self._is_intact(path, files) for path in files)

    def _is_intact(self, path: str, files: dict[str, FileState]) -> bool:
        size, changed, checksum = files[path]
        try:
            stat = os.stat(f"{self.folder}/{path}")
            if (stat.st_size, stat.st_mtime_ns) == (size, changed):
                return True
            files[path] = (size, stat.st_mtime_ns, checksum)  # a restored cache has new times
            return zlib.crc32((self.folder / path).read_bytes()) == checksum
        except OSError:
            return False

    def keep_only(self, targets: Collection[str]) -> None:
        """Saved before any file changes, so that a killed build leaves no wrong claim behind."""
        self._manifest = {target: held for target, held in self._manifest.items() if target in targets}
        self.save()

    def put(self, target: str, key: str, files: Iterable[File]) -> None:
        states = {}
        for made in files:
            file = self.folder / made.path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink(missing_ok=True)  # `public/` holds a hard link to the old file
            file.write_bytes(made.data)
            states[made.path] = (len(made.data), file.stat().st_mtime_ns, zlib.crc32(made.data))
        self._manifest[target] = (key, states)

    def made_twice(self) -> str | None:
        """A path that two targets have."""
        makers = Counter(path for _, files in self._manifest.values() for path in files)
        return next((path for path, count in makers.items() if count > 1), None)

    def forget(self, path: str) -> None:
        """Whichever targets made it."""
        self.keep_only([target for target, (_, files) in self._manifest.items() if path not in files])

    def sizes(self) -> dict[str, int]:
        return {path: state[0] for _, files in self._manifest.values() for path, state in files.items()}

    def save(self) -> None:
        self._manifest_file.write_text(json.dumps(self._manifest))

    def sweep(self) -> None:
        for path in files_under(self.folder) - self.sizes().keys():
            (self.folder / path).unlink()


def files_under(folder: Path) -> set[str]:
    found: set[str] = set()
    for parent, _, names in os.walk(folder):
        prefix = Path(parent).relative_to(folder).as_posix()
        found.update(name if prefix == "." else f"{prefix}/{name}" for name in names)
    return found

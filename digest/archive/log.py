"""The archive's files: numbered commits of JSON events, each written once. docs/archive.md gives the format."""

import hashlib
import json
import os
import re
import uuid
from dataclasses import dataclass
from pathlib import Path

from digest.archive.events import Event, from_line, to_line
from digest.errors import DigestError

FORMAT = 1
_COMMIT_NAME = re.compile(r"(\d{6,})-.*-([0-9a-f]{12})\.jsonl")
_RESTORE = "Restore it from git or a backup; nothing was changed."


@dataclass(frozen=True)
class CommitFile:
    number: int
    name: str
    path: str
    size: int


class Log:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._identity = folder / "digest.json"

    def digest_id(self) -> str | None:
        """The random id that this digest got with its first commit."""
        if not self._identity.exists():
            if self.commits():
                raise DigestError(f"archive/digest.json is missing. {_RESTORE}")
            return None
        try:
            identity = json.loads(self._identity.read_bytes())
            if identity["format"] > FORMAT:
                raise DigestError(
                    f"archive/digest.json: the archive has format {identity['format']}, newer than format {FORMAT} "
                    "that this version reads. Upgrade Digest."
                )
            return str(uuid.UUID(identity["id"]))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise DigestError(f"archive/digest.json is damaged. {_RESTORE}") from None

    def commits(self) -> list[CommitFile]:
        found = []
        for folder, _, names in os.walk(self.folder):
            for name in names:
                if match := _COMMIT_NAME.fullmatch(name):
                    path = os.path.join(folder, name)
                    found.append(CommitFile(int(match[1]), name, path, os.path.getsize(path)))
        return sorted(found, key=lambda commit: (commit.number, commit.name))

    def read(self, commit: CommitFile) -> list[Event]:
        data = Path(commit.path).read_bytes().replace(b"\r\n", b"\n")  # git on Windows rewrites line ends
        if not commit.name.endswith(f"-{_checksum(data)}.jsonl"):
            conflict = re.search(rb"^<{7}", data, re.M)
            cause = "was cut short or edited"
            if conflict:
                line = data.count(b"\n", 0, conflict.start()) + 1
                cause = f"has git conflict markers at line {line}"
            name = Path(commit.path).relative_to(self.folder.parent).as_posix()
            raise DigestError(f"{name} is damaged: it {cause}. {_RESTORE}")
        return [from_line(json.loads(line)) for line in data.splitlines()]

    def append(self, number: int, kind: str, day: str, events: list[Event]) -> CommitFile:
        if self.digest_id() is None:
            self._write(self._identity, json.dumps({"format": FORMAT, "id": str(uuid.uuid4())}).encode() + b"\n")
        lines = (json.dumps(to_line(event), ensure_ascii=False, separators=(",", ":")) for event in events)
        data = "".join(f"{line}\n" for line in lines).encode()
        path = self.folder / kind / day[:7] / f"{number:06}-{day}-{_checksum(data)}.jsonl"
        self._write(path, data)
        return CommitFile(number, path.name, str(path), len(data))

    def _write(self, path: Path, data: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        pending = self.folder / ".pending"
        try:
            with pending.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            pending.replace(path)
        finally:
            pending.unlink(missing_ok=True)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]

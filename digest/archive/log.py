"""The archive's files: numbered commits of JSON events, each written once. docs/archive.md gives the format."""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from digest.archive.events import Event, LossAccepted, from_line, to_line
from digest.errors import DigestError

FORMAT = 1
REPAIRS = "repairs"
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
            # A merge of two clones that each made the first run leaves two. Either clone must take the same.
            text = re.sub(r"(?m)^[<=>|]{7}.*", "", self._identity.read_text("utf-8"))
            identity = min(json.loads("[" + re.sub(r"}\s*{", "},{", text) + "]"), key=lambda each: str(each.get("id")))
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

    def missing(self, commits: Sequence[CommitFile]) -> list[int]:
        """The numbers that no file has, and whose loss the operator has not accepted."""
        numbers = {commit.number for commit in commits}
        gaps = set(range(1, max(numbers, default=0))) - numbers
        if not gaps:
            return []
        repairs = (event for c in commits if Path(c.path).parts[-3] == REPAIRS for event in self.read(c))
        return sorted(gaps.difference(*(event.numbers for event in repairs if isinstance(event, LossAccepted))))

    def refuse_gaps(self, commits: Sequence[CommitFile]) -> None:
        if missing := self.missing(commits):
            after = next(commit for commit in commits if commit.number > missing[0])
            more = f" and {len(missing) - 1} more" if missing[1:] else ""
            raise DigestError(
                f"archive/ lacks its file {missing[0]:06}-*.jsonl{more}, which came before {after.name}. The site was "
                "left as it is. Restore it from git (`git log --diff-filter=D --name-only -- archive` finds it) or a "
                "backup; or give up what it held with `digest accept-loss`."
            )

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

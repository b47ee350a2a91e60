"""A digest's home: the folder that holds one operator's data."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from digest.config.file import load_config, load_reader, load_subjects
from digest.config.settings import Config, SourceKinds
from digest.config.subjects import SubjectsFile
from digest.errors import UsageError, describe
from digest.runtime.github import is_public_repository


@dataclass(frozen=True)
class Home:
    root: Path
    config: Config
    problems: tuple[str, ...] = ()  # with readers' files, which stop nothing else
    subjects: SubjectsFile | None = None  # the operator's own
    passed_over: int = 0  # private readers, whose picks a public repository would show

    @classmethod
    def open(cls, root: Path, source_kinds: SourceKinds) -> Self:
        root.mkdir(parents=True, exist_ok=True)
        config, problems = load_config(root / "digest.toml", source_kinds), []
        readers, is_public = {reader.name: reader for reader in config.readers}, is_public_repository()
        for path in sorted(root.glob("readers/[!.]*.[tT][oO][mM][lL]")):
            try:
                reader = load_reader(path)
                if readers.setdefault(reader.name, reader) is not reader:
                    raise UsageError(
                        f'readers/{path.name}: there is a reader "{reader.name}" already; rename the file.'
                    )
            except (UsageError, OSError) as error:
                cause = "is not valid. `digest doctor` on your own machine says why."
                problems.append(f"A reader's file {cause}" if is_public else f"Reader file {describe(error, root)}")
        private = {name for name, reader in readers.items() if is_public and not reader.public}
        served = {
            "readers": tuple(reader for reader in readers.values() if reader.name not in private),
            "chats": tuple(chat for chat in config.chats if chat.reader not in private),
        }
        subjects = load_subjects(root / "subjects.toml")
        return cls(root, config.model_copy(update=served), tuple(problems), subjects, len(private))

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def archive(self) -> Path:
        return self.root / "archive"

    @property
    def drafts(self) -> Path:
        return self.root / "drafts"

    @property
    def public(self) -> Path:
        return self.root / "public"

    @property
    def cache(self) -> Path:
        return self.root / ".cache"

    def today(self, now: datetime) -> str:
        return now.astimezone(ZoneInfo(self.config.timezone)).date().isoformat()

    def local_time(self, at: str) -> datetime:
        return datetime.fromisoformat(at).astimezone(ZoneInfo(self.config.timezone))

"""A digest's home: the folder that holds one operator's data."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from digest.config.file import load_config
from digest.config.settings import Config, SourceKinds


@dataclass(frozen=True)
class Home:
    root: Path
    config: Config

    @classmethod
    def open(cls, root: Path, source_kinds: SourceKinds) -> Self:
        root.mkdir(parents=True, exist_ok=True)
        return cls(root, load_config(root / "digest.toml", source_kinds))

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def archive(self) -> Path:
        return self.root / "archive"

    @property
    def public(self) -> Path:
        return self.root / "public"

    @property
    def cache(self) -> Path:
        return self.root / ".cache"

    def today(self, now: datetime) -> str:
        return now.astimezone(ZoneInfo(self.config.timezone)).date().isoformat()

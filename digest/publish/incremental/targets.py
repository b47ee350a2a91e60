"""What a build makes, and the hashes that tell whether it must be made again."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from digest.config.home import Home
from digest.runtime.bundle import RESOURCES, code_hash

_LIBRARIES = ("mkdocs", "mkdocs-material", "feedgen", "jinja2", "css-inline", "latex2mathml", "pylatexenc")
version = cache(metadata.version)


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
        made = self.make()
        return [made] if isinstance(made, File) else made


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def build_key(home: Home, *more: object) -> str:
    """A hash of everything but the archive that a page depends on: code, templates, libraries and settings."""
    site = home.config.site.model_dump(exclude={"full_days", "max_mb", "stale_after_hours"})  # few targets read these
    urls = (home.config.site_url, home.config.mail.subscribe_url, home.config.mail.unsubscribe_url)
    settings = (code_hash(), site, urls, home.config.mail.length, more, [version(name) for name in _LIBRARIES])
    found = hashlib.sha256(repr(settings).encode() + (RESOURCES / "mkdocs.yml").read_bytes())
    found.update((home.root / "mkdocs.yml").read_bytes() if (home.root / "mkdocs.yml").is_file() else b"")
    for folder in (RESOURCES / "templates", RESOURCES / "site/overrides", home.root / "templates"):
        for path in filter(Path.is_file, sorted(folder.rglob("*.*"))):
            found.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return found.hexdigest()


def hashed(*key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()

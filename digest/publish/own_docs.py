"""What the home's `docs/` holds, and which of its pages join the navigation."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from digest.config.home import Home
from digest.model import Json
from digest.runtime.bundle import RESOURCES
from digest.text.decode import decode
from digest.text.words import capitalised, clean

MARKDOWN = (".md", ".markdown")


def read_docs(home: Home) -> dict[str, bytes]:
    """Markdown is in UTF-8 here. A clone of Digest that is its own home does not publish Digest's manual."""
    folder = home.root / "docs"
    paths = sorted(folder.rglob("*")) if home.root.resolve() != RESOURCES.resolve() else []
    files = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    shown = {
        name: path.read_bytes()
        for name, path in files.items()
        if not re.search(r"(?:^|/)\.(?!well-known/|nojekyll)", name)
    }
    return {name: decode(data).encode() if is_page(name) else data for name, data in shown.items()}


def is_page(name: str) -> bool:
    return name.endswith(MARKDOWN)


def folder_of(page: str) -> str:
    """`about.md` is `about/`, and so is `about/index.md`."""
    path = PurePosixPath(page)
    folder = path.parent if path.stem in ("index", "README") else path.with_suffix("")
    return "" if folder == PurePosixPath() else f"{folder}/"


def title_of(name: str, source: bytes) -> str:
    text = source.decode()
    title = re.match(r"---\n(?:.*\n)*?title: *[\"']?(.+?)[\"']?\n(?:.*\n)*?---", text) or re.search(
        r"^# +(.+?)[ #]*$", text, re.M
    )
    return (
        clean(title[1]) if title else capitalised(re.sub("[-_]", " ", folder_of(name).rstrip("/").rpartition("/")[2]))
    )


def navigation(docs: dict[str, bytes], settings: Json) -> list[tuple[str, str]]:
    """Names and links: those of `nav`, or else every page."""

    def entries(item: Any, name: str = "") -> Iterator[tuple[str, str]]:
        if isinstance(item, list):
            for inner in item:
                yield from entries(inner)
        elif isinstance(item, dict):
            for label, inner in item.items():
                yield from entries(inner, str(label))
        elif item in docs and is_page(item):
            yield name or title_of(item, docs[item]), folder_of(item)
        elif name and isinstance(item, str) and not is_page(item):
            yield name, item

    return list(entries(settings.get("nav") or [*filter(is_page, docs)]))

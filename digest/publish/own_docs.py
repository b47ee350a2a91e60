"""What the home's `docs/` holds, and which of its pages join the navigation."""

import html
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from digest.config.home import Home
from digest.model import Json
from digest.publish import builders
from digest.runtime.bundle import RESOURCES
from digest.text.decode import decode
from digest.text.words import clean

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
    return {name: decode(data).text.encode() if is_page(name) else data for name, data in shown.items()}


def is_page(name: str) -> bool:
    return name.endswith(MARKDOWN)


def folder_of(page: str) -> str:
    """`about.md` is `about/`, and so is `about/index.md`."""
    path = PurePosixPath(page)
    folder = path.parent if path.stem in ("index", "README") else path.with_suffix("")
    return "" if folder == PurePosixPath() else f"{folder}/"


def built_path(name: str) -> str:
    return f"{folder_of(name)}index.html" if is_page(name) else name


def build_pages(home: Home, site_url: str, docs: dict[str, bytes]) -> dict[str, str]:
    """The builder's HTML for each Markdown file, by its name. `exclude_docs` may leave one out."""
    built = builders.build(home, site_url, docs, is_whole=True)
    return {name: built[built_path(name)].decode() for name in docs if is_page(name) and built_path(name) in built}


def title_of(built: str) -> str:
    """As the builder names the page, which `site/overrides/main.html` notes in it."""
    noted = re.search(r'(?s)<meta name="digest-title" content="(.*?)">', built)
    return clean(html.unescape(re.sub("<[^>]*>", "", html.unescape(noted[1])))) if noted else ""


def navigation(pages: dict[str, str], settings: Json) -> list[tuple[str, str]]:
    """Names and links: those of `nav`, or else every page."""

    def entries(item: Any, name: str = "") -> Iterator[tuple[str, str]]:
        if isinstance(item, list):
            for inner in item:
                yield from entries(inner)
        elif isinstance(item, dict):
            for label, inner in item.items():
                yield from entries(inner, str(label))
        elif item in pages:
            yield name or title_of(pages[item]), quote(folder_of(item))
        elif name and isinstance(item, str) and not is_page(item):
            yield name, item

    return list(entries(settings.get("nav") or list(pages)))

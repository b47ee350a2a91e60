"""Puts a page's body into the site's frame."""

from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from digest.publish.frames import NOT_FOUND, PIECES
from digest.publish.incremental.targets import File
from digest.publish.publication import Publication


def page(
    publication: Publication, path: str, template: str, title: str, description: str = "", feed: str = "", **values: Any
) -> File:
    """`path` is a folder, or "404.html". `feed` names the page's own feeds, which lie in the folder `feed_path`."""
    # A 404 is served at any depth, so its links cannot be relative.
    root = urlsplit(publication.url).path if path == NOT_FOUND else "../" * path.count("/") or "./"
    values = {"feed_path": path, **values, "root": root, "path": path, "title": title, "feed": feed}
    values |= {"description": description or publication.site.description, "logo": logo_path(publication)}
    names = ("layout/head", "layout/header", f"pages/{template}", "layout/footer")
    pieces = {
        piece: publication.templates.render(f"{name}.html", **values) for piece, name in zip(PIECES, names, strict=True)
    }
    return File(path if path == NOT_FOUND else f"{path}index.html", publication.frames.around(path, pieces))


def logo_path(publication: Publication) -> str:
    return f"assets/logo{PurePath(publication.site.logo).suffix.lower() or '.svg'}"

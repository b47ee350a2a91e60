"""Puts a page's body into the site's frame."""

from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from digest.publish.incremental.targets import Page
from digest.publish.publication import Publication


def page(
    publication: Publication, path: str, template: str, title: str, description: str = "", feed: str = "", **values: Any
) -> Page:
    """`path` is a folder, or "404.html". `feed` names the page's own feeds, which lie in the folder `feed_path`."""
    # A 404 is served at any depth, so its links cannot be relative.
    root = urlsplit(publication.url).path if path == "404.html" else "../" * path.count("/") or "./"
    values = {"feed_path": path, **values, "root": root, "path": path, "title": title, "feed": feed}
    values |= {"description": description or publication.site.description, "logo": logo_path(publication)}
    pieces = ("layout/head", "layout/header", f"pages/{template}", "layout/footer")
    rendered = (publication.templates.render(f"{piece}.html", **values) for piece in pieces)
    return Page(path if path == "404.html" else f"{path}index.html", *rendered)


def logo_path(publication: Publication) -> str:
    return f"assets/logo{PurePath(publication.site.logo).suffix.lower() or '.svg'}"

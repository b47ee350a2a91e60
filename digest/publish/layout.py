"""Puts a page's body into the site's frame."""

from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from digest.publish.builders import NOT_FOUND
from digest.publish.incremental.targets import File
from digest.publish.publication import Publication


def page(
    publication: Publication, path: str, template: str, title: str, description: str = "", feed: str = "", **values: Any
) -> File:
    """`path` is a folder, or "404.html". `feed` names the page's own feeds, which lie in the folder `feed_path`."""
    around = pieces(publication, path, template, title, description, feed, **values)
    return File(path if path == NOT_FOUND else f"{path}index.html", publication.frames.around(path, around))


def pieces(
    publication: Publication,
    path: str,
    template: str | None,
    title: str,
    description: str,
    feed: str = "",
    **values: Any,
) -> dict[str, str]:
    # A 404 is served at any depth, so its links cannot be relative.
    root = urlsplit(publication.url).path if path == NOT_FOUND else "../" * path.count("/") or "./"
    values = {"feed_path": path, **values, "root": root, "path": path, "title": title, "feed": feed}
    values |= {"description": description or publication.site.description, "logo": _logo(publication)}
    values |= {"own_pages": publication.own_navigation, "icon": _from_theme(publication, "favicon")}
    names = {"head": "layout/head", "header": "layout/header", "footer": "layout/footer"}
    names |= {"body": f"pages/{template}"} if template else {}
    return {"body": ""} | {
        piece: publication.templates.render(f"{name}.html", **values) for piece, name in names.items()
    }


def logo_path(publication: Publication) -> str:
    return f"assets/logo{PurePath(publication.site.logo).suffix.lower() or '.svg'}"


def _logo(publication: Publication) -> str:
    return (not publication.site.logo and _from_theme(publication, "logo")) or logo_path(publication)


def _from_theme(publication: Publication, key: str) -> str:
    """A picture in `docs/` that the home's `mkdocs.yml` names."""
    name = str(publication.own_settings.get("theme", {}).get(key))
    return name if name in publication.own_docs else ""

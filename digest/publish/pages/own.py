"""The operator's own pages and files, and the sitemap."""

import html
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from digest.errors import UsageError
from digest.publish.builders import filled
from digest.publish.incremental.targets import File, Target
from digest.publish.layout import pieces
from digest.publish.own_docs import built_path, folder_of, is_page, title_of
from digest.publish.publication import Publication
from digest.text.words import clean

FIXED_PAGES = ("", "archive/", "themes/", "topics/", "trends/", "weeks/", "papers/", "subscribe/", "search/")


def targets(publication: Publication) -> Iterator[Target]:
    docs = publication.own_docs_hash
    if publication.own_docs:
        yield Target(f"docs {docs}", [], partial(_docs, publication))
    name = f"sitemap {docs} {publication.public_readers}"
    yield Target(name, publication.inputs.anything, partial(_sitemap, publication))


def _sitemap(publication: Publication) -> File:
    pages = [
        *((path, None) for path in (*FIXED_PAGES, *map(folder_of, publication.own_pages))),
        *((f"editions/{day}/", publication.editions[day].updated_at[:10]) for day in publication.days),
        *((f"archive/{month}/", None) for month in dict.fromkeys(day[:7] for day in publication.days)),
        *((week.path, None) for week in publication.weeks),
        *((subject.path, None) for level in ("theme", "topic") for subject, _ in publication.listed(level)),
        *((f"readers/{name}/", None) for name in publication.public_readers),
    ]
    return File("sitemap.xml", publication.templates.render("feeds/sitemap.xml", pages=pages).encode())


def hiding(publication: Publication, path: str) -> UsageError:
    made = ((name, f"{built}/") for name in publication.own_docs for built in (name, built_path(name)))
    source = next((name for name, built in made if built.startswith(f"{path}/") or path.startswith(built)), path)
    return UsageError(f"docs/{source} would hide Digest's own {path}. Give it another name.")


def _docs(publication: Publication) -> Iterator[File]:
    docs = publication.own_docs
    yield from (File(name, data) for name, data in docs.items() if not is_page(name))
    for name, frame in publication.own_pages.items():
        around = pieces(publication, quote(folder_of(name)), None, title_of(frame), _description(docs[name], frame))
        # A table that scrolls sideways must be reachable by keyboard.
        yield File(built_path(name), filled(frame.replace("<table>", '<table tabindex="0">'), around))


def _description(source: bytes, frame: str) -> str:
    given = re.match(r"---\n(?:.*\n)*?description: *[\"']?(.+?)[\"']?\n(?:.*\n)*?---", source.decode())
    opening = re.search(r'(?s)class="prose".*?<p>(.*?)</p>', frame)
    text = given[1] if given else html.unescape(re.sub("<[^>]*>", "", opening[1])) if opening else ""
    return textwrap.shorten(clean(text), 200, placeholder="…")

"""Writes a list of items as RSS 2.0 and Atom."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from feedgen.feed import FeedGenerator

from digest.publish.incremental.targets import File
from digest.publish.issue import Issue
from digest.publish.publication import Publication

MOST_ENTRIES = 20
MOST_BYTES = 800_000
ENTRY_BYTES = 120_000
# An entry has the abstracts of so many papers, and the summaries of so many.
ABSTRACTS_UP_TO, SUMMARIES_UP_TO = 10, 150


class Item(NamedTuple):
    key: str  # what its id is made from: never a name or a URL
    title: str
    path: str
    body: str
    published: str
    updated: str
    categories: Sequence[str] = ()
    authors: Sequence[str] = ()


def issue_item(publication: Publication, issue: Issue, key: str, title: str) -> Item:
    forms = issue.abridgements(summaries_up_to=SUMMARIES_UP_TO, most_papers=500)
    if issue.total <= ABSTRACTS_UP_TO:
        forms = chain([replace(issue, detail="abstracts")], forms)
    bodies = (publication.templates.render("feeds/issue.html", issue=form) for form in forms)
    body = next((body for body in bodies if _escaped_size(body) <= ENTRY_BYTES), "")
    published = publication.published(publication.days_in(issue.period)[-1])
    names = [section.name for section in issue.themes[:12]]
    return Item(
        key, title, issue.path, body, published.isoformat(), publication.updated(issue.period).isoformat(), names
    )


def selection_item(publication: Publication, issue: Issue, key: str, title: str) -> Item:
    """For some of an edition's papers. A change to its other papers is no news to this entry."""
    item = issue_item(publication, issue, key, title)
    at = publication.archive.last_news_of(card.paper.id for section in issue.told for card in section.cards)
    return item._replace(updated=at or item.published)


def feed_files(
    publication: Publication,
    folder: str,
    title: str,
    items: Iterable[Item],
    most_entries: int = MOST_ENTRIES,
    most_bytes: int = MOST_BYTES,
) -> Iterator[File]:
    """`items` come newest first, and are made only as far as the limits reach."""
    kept: list[Item] = []
    size = 0
    for item in items:
        size += _escaped_size(item.body) + 700
        if kept and size > most_bytes:
            break
        kept.append(item)
        if len(kept) == most_entries:
            break
    yield File(f"{folder}atom.xml", _feed(publication, folder, "atom", title, kept).atom_str())
    yield File(f"{folder}rss.xml", _feed(publication, folder, "rss", title, kept).rss_str())


def _feed(publication: Publication, folder: str, kind: str, title: str, items: list[Item]) -> FeedGenerator:
    feed = FeedGenerator()
    feed.load_extension("dc", atom=False)
    feed.id(publication.feed_id(f"feed/{folder}"))
    feed.title(title)
    feed.subtitle(publication.site.description or title)
    feed.author(name=publication.site.title)
    feed.generator("Digest")
    feed.link(href=f"{publication.url}{folder}{kind}.xml", rel="self", type=f"application/{kind}+xml")
    feed.link(href=publication.url + folder, rel="alternate", type="text/html")  # RSS takes the last link
    feed.updated(max((item.updated for item in items), default="2000-01-01T00:00:00+00:00"))
    for item in items:
        entry = feed.add_entry(order="append")
        entry.guid(publication.feed_id(item.key), permalink=False)
        # RSS has no way to say that a title is plain text, and readers take one with tags for HTML.
        entry.title(html.escape(item.title) if kind == "rss" and re.search(r"</\w|&#?\w+;", item.title) else item.title)
        entry.link(href=publication.url + item.path, rel="alternate")
        entry.content(item.body, type="html")
        entry.published(datetime.fromisoformat(item.published))
        entry.updated(datetime.fromisoformat(item.updated))
        entry.category([{"term": category} for category in item.categories])
        if item.authors and kind == "rss":  # its own author element wants an address
            entry.dc.dc_creator(", ".join(item.authors))
        elif item.authors:
            entry.author([{"name": name} for name in item.authors])
    return feed


def _escaped_size(body: str) -> int:
    return len(html.escape(body, quote=False).encode())

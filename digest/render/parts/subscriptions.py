"""The main feeds, the feeds with an entry a paper, and the page and OPML file that list every feed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from digest.render.feeds import MOST_ENTRIES, Item, feed_files, issue_item
from digest.render.layout import page
from digest.render.products import File, Part, Product
from digest.render.publication import Publication
from digest.render.templating import counted, short_date
from digest.render.views import Card

PAPER_ENTRIES = 700
PAPER_FEED_BYTES = 2_000_000


def parts(publication: Publication) -> Iterator[Part]:
    title = publication.site.title
    recent = publication.days[::-1][:MOST_ENTRIES]
    key = [publication.fingerprint(day) for day in recent]
    yield Part("feeds", key, partial(feed_files, publication, "", title, _edition_items(publication, recent)))
    yield Part("papers", key, partial(_papers, publication, recent))
    themes = sorted(
        (t.name, f"themes/{t.id}/") for t in publication.themes.values() if not t.merged_into and not t.muted
    )
    feeds = {
        "Everything": [("Daily editions", ""), ("Weekly roll-up", "weeks/"), ("Every paper", "papers/")],
        "Readers": [(f"Picks for {r.name}", f"readers/{r.name}/") for r in publication.home.config.readers if r.public],
        "Themes": themes,
    }
    yield Part("subscribe", feeds, partial(_subscribe, publication, feeds))


def _edition_items(publication: Publication, days: list[str]) -> Iterator[Item]:
    for issue in map(publication.issue, days):
        title = f"{short_date(issue.key)}: {counted(issue.total, 'paper')}" + (
            f". {issue.main_themes}" if issue.themes else ""
        )
        # A later dump of nothing but repeats must change no byte of a feed.
        yield issue_item(publication, replace(issue, repeats=0), f"edition/{issue.key}", title)


def _papers(publication: Publication, days: list[str]) -> Iterator[Product]:
    title = f"{publication.site.title}, every paper"
    yield page(publication, "papers/", "papers", "Every paper", feed=title)
    yield from feed_files(
        publication, "papers/", title, _paper_items(publication, days), PAPER_ENTRIES, PAPER_FEED_BYTES
    )


def _paper_items(publication: Publication, days: list[str]) -> Iterator[Item]:
    arrived = "SELECT id, at FROM papers JOIN commits USING (batch) WHERE papers.state = 'listed' AND edition = ?"
    for day in days:
        times = dict(publication.archive.rows(arrived, day))
        for paper in reversed(list(publication.archive.listed(day, day))):
            if not publication.is_muted(paper):
                card, time = Card(paper), publication.published(day, times[paper.id])
                body = publication.templates.render("feeds/paper.html", card=card)
                categories = [publication.themes[paper.theme].name] if paper.theme else ["Other"]
                title = card.headline + " †" * card.derived
                yield Item(f"paper/{paper.id}", title, card.path, body, time, time, categories, paper.authors[:10])


def _subscribe(publication: Publication, feeds: dict[str, list[tuple[str, str]]]) -> Iterator[Product]:
    yield page(publication, "subscribe/", "subscribe", "Subscribe", feeds=feeds)
    yield File("feeds.opml", publication.templates.render("feeds/all.opml", feeds=feeds).encode())

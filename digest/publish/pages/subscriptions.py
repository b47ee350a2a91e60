"""The main feeds, the feeds with an entry a paper, and the page and OPML file that list every feed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from digest.archive.periods import Day
from digest.publish.feeds import MOST_ENTRIES, Item, feed_files, issue_item
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import issue_of
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.templating import counted, short_date
from digest.publish.views import Card
from digest.text.latex import plain

PAPER_ENTRIES = 700
PAPER_FEED_BYTES = 2_000_000


def targets(publication: Publication) -> Iterator[Target]:
    recent = publication.days[::-1][:MOST_ENTRIES]
    yield Target(
        "feeds", [publication.inputs.issue(Day(day)) for day in recent], partial(_editions, publication, recent)
    )
    yield Target("papers", publication.inputs.anything, partial(_papers, publication, recent))
    yield Target(
        f"subscribe {publication.public_readers}", publication.inputs.anything, partial(_subscribe, publication)
    )


def _all_feeds(publication: Publication) -> dict[str, list[tuple[str, str]]]:
    themes, topics = (
        sorted((subject.name, subject.path) for subject, _ in publication.listed(level) if not subject.muted)
        for level in ("theme", "topic")
    )
    return {
        "Everything": [("Daily editions", ""), ("Weekly roll-up", "weeks/"), ("Every paper", "papers/")],
        "Readers": [(f"Picks for {name}", f"readers/{name}/") for name in publication.public_readers],
        "Themes": themes,
        "Topics": topics,
    }


def _editions(publication: Publication, days: list[str]) -> Iterator[File]:
    return feed_files(publication, "", publication.site.title, (_edition_item(publication, day) for day in days))


def _edition_item(publication: Publication, day: str) -> Item:
    issue = issue_of(publication, Day(day))
    about = issue.editors_title or issue.main_themes
    title = f"{short_date(day)}: {counted(issue.total, 'paper')}" + (f". {about}" if about else "")
    # A later dump of nothing but repeats must change no byte of a feed.
    return issue_item(publication, replace(issue, repeats=0), f"edition/{day}", title)


def _papers(publication: Publication, days: list[str]) -> Iterator[File]:
    title, items = _papers_title(publication), _paper_items(publication, days)
    yield from feed_files(publication, "papers/", title, items, PAPER_ENTRIES, PAPER_FEED_BYTES)


def _papers_title(publication: Publication) -> str:
    return f"{publication.site.title}, every paper"


def _paper_items(publication: Publication, days: list[str]) -> Iterator[Item]:
    """So that no edit brings a backlog, a mute makes no room for older papers, and one that came muted never enters."""
    room = PAPER_ENTRIES
    for day in days:
        times, papers = publication.archive.arrivals(day), publication.archive.in_papers_feed(day)[::-1][:room]
        for paper in (paper for paper in papers if not publication.is_muted(paper)):
            card, time = Card(paper), publication.published(day, times[paper.id]).isoformat()
            body = publication.templates.render("feeds/paper.html", card=card)
            categories = [publication.themes[paper.theme].name] if paper.theme else ["Other"]
            title = f"{card.headline} {card.sign}".strip()
            yield Item(
                f"paper/{paper.id}",
                title,
                card.path,
                body,
                time,
                time,
                categories,
                list(map(plain, paper.authors[:10])),
            )
        room = room - len(papers)
        if not room:
            return


def _subscribe(publication: Publication) -> Iterator[File]:
    feeds = _all_feeds(publication)
    yield page(publication, "subscribe/", "subscribe", "Subscribe", feeds=feeds)
    yield page(publication, "papers/", "papers", "Every paper", feed=_papers_title(publication))
    yield File("feeds.opml", publication.templates.render("feeds/all.opml", feeds=feeds).encode())

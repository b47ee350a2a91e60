"""The feeds of each theme and topic, with an entry for each edition that it was in."""

from collections.abc import Iterator
from functools import partial

from digest.archive.periods import Day
from digest.archive.subjects import Member
from digest.model import Theme
from digest.publish.feeds import Item, feed_files, selection_item
from digest.publish.incremental.targets import File, Target
from digest.publish.issue import Issue
from digest.publish.publication import Publication
from digest.publish.templating import counted, long_date, short_date
from digest.publish.views import Card, Section
from digest.ranking.order import best_first

FEED_ENTRIES = 10
FEED_BYTES = 100_000


def targets(publication: Publication) -> Iterator[Target]:
    for subject in publication.with_pages.values():
        inputs = publication.inputs.of_feed.get(subject.id), publication.merge_target(subject).name, subject.merged_into
        yield Target(f"{subject.path}feeds", inputs, partial(_feeds, publication, subject))


def feed_title(publication: Publication, theme: Theme) -> str:
    return f"{publication.site.title}: {theme.name}"


def _feeds(publication: Publication, subject: Theme) -> Iterator[File]:
    """A merged subject's feed keeps its own entries, and goes on with the other's. So nobody gets a backlog."""
    standing = publication.merge_target(subject)
    items = (
        publication.kept(
            (standing.id, standing.name, entry, papers), partial(_item, publication, entry, papers, standing)
        )
        for entry, papers in publication.archive.feed_entries(subject.id, FEED_ENTRIES).items()
    )
    title = feed_title(publication, standing)
    return feed_files(publication, subject.path, title, map(Item._make, items), FEED_ENTRIES, FEED_BYTES)


def _item(publication: Publication, entry: tuple[str, str, str], members: list[Member], standing: Theme) -> Item:
    day, member, late = entry
    papers = publication.archive.by_number(each.number for each in members)
    cards = list(map(Card, best_first(papers)))
    section = Section(type(standing)(id=standing.id, name=standing.name), cards, len(cards))
    is_theme = standing.noun == "theme"
    # An edition has no place for a topic, nor for a theme whose papers stand under other headings.
    has_section = all(paper.theme == standing.id for paper in papers)
    path = f"editions/{day}/#{standing.id}" if has_section else cards[0].path
    issue = Issue(Day(day), long_date(day), path, [section], len(cards))
    title = f"{standing.name}: {counted(len(cards), 'more paper' if late else 'paper')}, {short_date(day)}"
    # With abstracts, hundreds of topics would double the size of the site.
    key = f"{standing.noun}/{member}/{day}/{late}".rstrip("/")
    return selection_item(publication, issue, key, title, with_abstracts=is_theme)

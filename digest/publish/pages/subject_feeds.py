"""The feeds of each theme and topic, with an entry for each edition that it was in."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from digest.archive import changes
from digest.archive.periods import Day
from digest.model import Theme
from digest.publish.feeds import Item, feed_files, selection_item
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import File, Target
from digest.publish.leads import rank_with_reasons
from digest.publish.publication import Publication
from digest.publish.templating import counted, long_date, short_date
from digest.publish.views import Card, Issue, Section

FEED_ENTRIES = 10
FEED_BYTES = 100_000


class Entry(NamedTuple):
    day: str
    late: str  # names the commit, for papers that were added to the edition later
    member: str


def targets(publication: Publication) -> Iterator[Target]:
    for subject in publication.with_pages:
        follows = [changes.feed(subject.id), changes.feed(publication.standing(subject).id)]
        yield Target(f"{subject.path}feeds", follows, partial(_feeds, publication, subject))


def feed_title(publication: Publication, theme: Theme) -> str:
    return f"{publication.site.title}: {theme.name}"


def _feeds(publication: Publication, subject: Theme) -> Iterator[File]:
    standing = publication.standing(subject)
    with FragmentCache(publication.cache, f"{subject.path}feed", Item) as kept:

        def item(entry: Entry) -> Item:
            key = (standing.id, standing.name, entry, publication.stamps([changes.papers(entry.day)]))
            return kept.get(key, partial(_item, publication, entry, standing))

        items = map(item, _entries(publication, subject))
        title = feed_title(publication, standing)
        yield from feed_files(publication, subject.path, title, items, FEED_ENTRIES, FEED_BYTES)


def _entries(publication: Publication, subject: Theme) -> list[Entry]:
    """A merged subject's feed keeps its own entries, and goes on with those that the other gets after the merge.

    So a merge sends no subscriber of either a backlog.
    """
    parts, standing = publication.archive.feed_parts, publication.standing(subject)
    entries = [Entry(*part, subject.id) for part in parts(subject, FEED_ENTRIES)]
    if subject.merged_into:
        entries += [Entry(*part, standing.id) for part in parts(standing, FEED_ENTRIES, since_merge_of=subject.id)]
    entries.sort(key=lambda entry: entry.member)
    entries.sort(key=lambda entry: entry.day, reverse=True)
    return entries[:FEED_ENTRIES]


def _item(publication: Publication, entry: Entry, standing: Theme) -> Item:
    day, late, member = entry
    papers = publication.archive.feed_papers(publication.subjects[member], day, late)
    cards = [Card(*ranked) for ranked in rank_with_reasons(papers)]
    section = Section(type(standing)(id=standing.id, name=standing.name), cards, len(cards))
    is_theme = standing.noun == "theme"
    # An edition has no place for a topic, nor for a theme whose papers have gone to others.
    has_section = any(paper.theme == standing.id for paper in papers)
    path = f"editions/{day}/#{standing.id}" if has_section else cards[0].path
    issue = Issue(Day(day), long_date(day), path, [section], len(cards))
    title = f"{standing.name}: {counted(len(cards), 'more paper' if late else 'paper')}, {short_date(day)}"
    # With abstracts, hundreds of topics would double the size of the site.
    key = f"{standing.noun}/{member}/{day}/{late}".rstrip("/")
    return selection_item(publication, issue, key, title, with_abstracts=is_theme)

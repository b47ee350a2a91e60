"""Each theme's feeds, with an entry for each edition that it was in."""

from collections.abc import Iterator
from functools import partial

from digest.model import Theme
from digest.period import Day
from digest.publish.feeds import Item, feed_files, issue_item
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import File, Target
from digest.publish.leads import rank_with_reasons
from digest.publish.publication import Publication
from digest.publish.templating import counted, long_date, short_date
from digest.publish.views import Card, Issue, Section

FEED_ENTRIES = 10
FEED_BYTES = 100_000


def targets(publication: Publication) -> Iterator[Target]:
    for theme in publication.themes.values():
        standing = publication.standing(theme)
        entries = _entries(publication, theme, standing)
        key = (standing.id, standing.name, entries, [publication.editions[day].stamp for day, _ in entries])
        yield Target.of_files(f"themes/{theme.id}/feeds", key, partial(_feeds, publication, theme, standing, entries))


def feed_title(publication: Publication, theme: Theme) -> str:
    return f"{publication.site.title}: {theme.name}"


def _feeds(publication: Publication, theme: Theme, standing: Theme, entries: list[tuple[str, str]]) -> Iterator[File]:
    path, title = f"themes/{theme.id}/", feed_title(publication, standing)
    with FragmentCache(publication, f"{path}feed", Item) as kept:
        items = (
            kept.get((publication.fingerprint(Day(day)), member), partial(_item, publication, day, member, standing))
            for day, member in entries
        )
        yield from feed_files(publication, path, title, items, FEED_ENTRIES, FEED_BYTES)


def _entries(publication: Publication, theme: Theme, standing: Theme) -> list[tuple[str, str]]:
    """A merged theme's feed keeps its own entries, and goes on with those that the other gets after the merge.

    So a merge sends no subscriber of either a backlog.
    """
    latest = publication.archive.latest_editions_of
    entries = [(day, theme.id) for day in latest(theme.id, FEED_ENTRIES)]
    if theme.merged_into:
        entries += [(day, standing.id) for day in latest(standing.id, FEED_ENTRIES, since_merge_of=theme.id)]
    return sorted(sorted(entries), key=lambda entry: entry[0], reverse=True)[:FEED_ENTRIES]


def _item(publication: Publication, day: str, member: str, standing: Theme) -> Item:
    papers = publication.archive.filed_under(member, day)
    cards = [Card(*ranked) for ranked in rank_with_reasons(papers)]
    section = Section(Theme(id=standing.id, name=standing.name), cards, len(cards))
    issue = Issue(Day(day), long_date(day), f"editions/{day}/#{standing.id}", [section], len(cards))
    title = f"{standing.name}: {counted(len(cards), 'paper')}, {short_date(day)}"
    return issue_item(publication, issue, f"theme/{member}/{day}", title)

"""The feeds of each theme and topic, with an entry for each edition that it was in."""

from collections.abc import Iterator
from functools import partial

from digest.archive.subjects import FeedEntry
from digest.model import Theme
from digest.publish.feeds import Item, feed_files
from digest.publish.incremental.targets import File, Target
from digest.publish.publication import Publication
from digest.publish.templating import counted, short_date
from digest.publish.views import Card, Section
from digest.ranking.order import best_first

# A feed has the entries of so many editions, which is a week or more.
EDITIONS = 7
# An entry has the summaries of so many papers. A larger one gives so many of its best titles.
SUMMARIES_UP_TO, BEST_TITLES = 3, 8


def targets(publication: Publication) -> Iterator[Target]:
    for subject in publication.with_pages.values():
        inputs = publication.inputs.of_feed.get(subject.id), publication.merge_target(subject).name, subject.merged_into
        yield Target(f"{subject.path}feeds", inputs, partial(_feeds, publication, subject))


def feed_title(publication: Publication, theme: Theme) -> str:
    return f"{publication.site.title}: {theme.name}"


def _feeds(publication: Publication, subject: Theme) -> Iterator[File]:
    """A merged subject's feed keeps its own entries, and goes on with the other's. So nobody gets a backlog."""
    target = publication.merge_target(subject)
    entries = publication.archive.feed_entries(subject.id, EDITIONS)
    items = [_item(publication, entry, numbers, target) for entry, numbers in entries.items()]
    return feed_files(publication, subject.path, feed_title(publication, target), items, most_entries=len(items))


def _item(publication: Publication, entry: FeedEntry, numbers: list[int], subject: Theme) -> Item:
    papers = best_first(publication.archive.by_number(numbers))
    cards = list(map(Card, papers[:BEST_TITLES]))
    section = Section(type(subject)(id=subject.id, name=subject.name), cards, len(papers))
    day = entry.edition
    if all(paper.theme == subject.id for paper in papers):
        path = f"editions/{day}/#{subject.id}"
    elif section.left_out:  # an edition has no place for a topic, nor for papers that stand under other headings
        path = f"search/?{subject.noun}={subject.id}&since={day}&until={day}"
    else:
        path = cards[0].path
    body = publication.templates.render(
        "feeds/subject.html", section=section, path=path, is_brief=len(papers) > SUMMARIES_UP_TO
    )
    published = publication.published(day).isoformat()
    count = counted(len(papers), "more paper" if entry.late_commit else "paper")
    return Item(
        key=f"{subject.noun}/{entry.subject}/{day}/{entry.late_commit}".rstrip("/"),
        title=f"{subject.name}: {count}, {short_date(day)}",
        path=path,
        body=body,
        published=published,
        updated=publication.archive.last_news_of(paper.id for paper in papers) or published,
        categories=[subject.name],
    )

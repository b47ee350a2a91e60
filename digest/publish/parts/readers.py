"""The page and feeds of each reader who chose to have them public."""

from collections.abc import Iterator
from functools import partial

from digest.config.settings import Reader
from digest.publish.feeds import feed_files, issue_item
from digest.publish.layout import page
from digest.publish.products import Part, Product
from digest.publish.publication import Publication, picks_section, title_of, week_of
from digest.publish.templating import counted
from digest.publish.views import Issue

RECENT_EDITIONS = 14


def parts(publication: Publication) -> Iterator[Part]:
    days = publication.days[::-1][: RECENT_EDITIONS * 4]
    for reader in publication.home.config.readers:
        if reader.public:
            picked = [publication.archive.picks(reader.name, day, day) for day in days]
            key = (reader.rhythm, reader.picks, picked, [publication.editions[day].stamp for day in days])
            yield Part(f"readers/{reader.name}", key, partial(_reader, publication, reader, days))


def _reader(publication: Publication, reader: Reader, days: list[str]) -> Iterator[Product]:
    weekly = reader.rhythm == "weekly"
    path, title = f"readers/{reader.name}/", f"Picks for {reader.name}"
    keys = list(dict.fromkeys(map(week_of, days)))[:7] if weekly else days[:RECENT_EDITIONS]
    issues = [issue for key in keys if (issue := _picks_issue(publication, reader, key)).total]
    feed = f"{publication.site.title}: {title}"
    yield page(publication, path, "reader", title, feed=feed, issues=issues)
    items = (
        issue_item(publication, i, f"reader/{reader.name}/{i.key}", f"{i.title}: {counted(i.total, 'pick')}")
        for i in issues
        if not weekly or i.key in publication.finished_weeks
    )
    yield from feed_files(publication, path, feed, items)


def _picks_issue(publication: Publication, reader: Reader, key: str) -> Issue:
    cards = publication.picks(reader, key)
    return Issue(key, title_of(key), f"readers/{reader.name}/#{key}", [], len(cards), [picks_section(cards)])

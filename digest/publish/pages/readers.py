"""The page and feeds of each reader who chose to have them public."""

from collections.abc import Iterator
from functools import partial

from digest.config.settings import Reader
from digest.period import Day, Period, week_of
from digest.publish.feeds import feed_files, issue_item
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import picks_of, picks_section, title_of
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import Issue

RECENT_EDITIONS = 14


def targets(publication: Publication) -> Iterator[Target]:
    days = publication.days[::-1][: RECENT_EDITIONS * 4]
    for reader in publication.home.config.readers:
        if reader.public:
            picked = [publication.archive.picks(reader.name, day, day) for day in days]
            key = (reader.rhythm, reader.picks, picked, [publication.editions[day].stamp for day in days])
            yield Target(f"readers/{reader.name}", key, partial(_reader, publication, reader, days))


def _reader(publication: Publication, reader: Reader, days: list[str]) -> Iterator[File]:
    weekly = reader.rhythm == "weekly"
    path, title = f"readers/{reader.name}/", f"Picks for {reader.name}"
    periods = [*dict.fromkeys(map(week_of, days))][:7] if weekly else [*map(Day, days[:RECENT_EDITIONS])]
    issues = [issue for period in periods if (issue := _picks_issue(publication, reader, period)).total]
    feed = f"{publication.site.title}: {title}"
    yield page(publication, path, "reader", title, feed=feed, issues=issues)
    items = (
        issue_item(publication, i, f"reader/{reader.name}/{i.key}", f"{i.title}: {counted(i.total, 'pick')}")
        for i in issues
        if not weekly or i.period in publication.finished_weeks
    )
    yield from feed_files(publication, path, feed, items)


def _picks_issue(publication: Publication, reader: Reader, period: Period) -> Issue:
    cards = picks_of(publication, reader, period)
    return Issue(
        period, title_of(period), f"readers/{reader.name}/#{period.key}", [], len(cards), [picks_section(cards)]
    )

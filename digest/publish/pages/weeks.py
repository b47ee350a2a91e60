"""The weekly roll-ups."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from digest.archive.periods import Day, Week
from digest.publish.feeds import Item, feed_files, issue_item
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import issue_of, movers_of
from digest.publish.layout import page
from digest.publish.pages.editions import describe, email_files
from digest.publish.publication import Publication

WEEKS_IN_FEED = 8


def targets(publication: Publication) -> Iterator[Target]:
    keys = [week.key for week in publication.weeks]
    for before, week, after in zip([None, *keys], publication.weeks, [*keys[1:], None], strict=False):
        slim = publication.is_slim(publication.weeks[week][-1])
        name = f"weeks/{week.key}/{'slim' if slim else 'full'} {before} {after}"
        yield Target(
            name,
            (_inputs(publication, week), _movers(publication, week)),
            partial(_week, publication, week, slim, before, after),
        )
    recent = publication.finished_weeks[::-1][:WEEKS_IN_FEED]
    yield Target("weeks/feeds", [_inputs(publication, week) for week in recent], partial(_feeds, publication, recent))
    weeks = [(week.key, week.first) for week in reversed(publication.weeks)]
    index = partial(page, publication, "weeks/", "weeks", "Weeks", feed=_feed_title(publication), weeks=weeks)
    yield Target("weeks", publication.inputs.anything, index)


def _inputs(publication: Publication, week: Week) -> list[str]:
    return list(map(publication.inputs.issue, [week, *map(Day, publication.weeks[week])]))


def _movers(publication: Publication, week: Week) -> list[object]:
    """The checksums of the papers that its movers have now."""
    inputs, marked = publication.inputs, publication.movements_in(week)
    return [(inputs.themes[day] | inputs.topics[day]).get(each) for day in publication.weeks[week] for each in marked]


def _feed_title(publication: Publication) -> str:
    return f"{publication.site.title}, weekly"


def _week(publication: Publication, week: Week, slim: bool, before: str | None, after: str | None) -> Iterator[File]:
    issue, days, feed = issue_of(publication, week), publication.weeks[week], _feed_title(publication)
    issue = replace(issue, movers=movers_of(publication, week))
    values = {"feed_path": "weeks/", "issue": issue, "days": days, "before": before, "after": after}
    yield page(publication, issue.path, "week", issue.title, describe(issue), feed, **values)
    yield from email_files(publication, week, slim)


def _feeds(publication: Publication, weeks: list[Week]) -> Iterator[File]:
    items = (_item(publication, week) for week in weeks)
    return feed_files(publication, "weeks/", _feed_title(publication), items)


def _item(publication: Publication, week: Week) -> Item:
    issue = issue_of(publication, week)
    return issue_item(
        publication, issue, f"week/{week.key}", ": ".join(filter(None, (issue.title, issue.editors_title)))
    )

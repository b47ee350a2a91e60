"""The weekly roll-ups."""

from collections.abc import Iterator
from functools import partial

from digest.archive import changes
from digest.archive.periods import Week
from digest.publish.feeds import Item, feed_files, issue_item
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import issue_of
from digest.publish.layout import page
from digest.publish.pages.editions import describe, email_files
from digest.publish.publication import Publication

WEEKS_IN_FEED = 8


def targets(publication: Publication) -> Iterator[Target]:
    keys = [week.key for week in publication.weeks]
    for before, week, after in zip([None, *keys], publication.weeks, [*keys[1:], None], strict=False):
        slim = publication.is_slim(publication.weeks[week][-1])
        name = f"weeks/{week.key}/{'slim' if slim else 'full'} {before} {after}"
        yield Target(name, publication.shown_in(week), partial(_week, publication, week, slim, before, after))
    recent = publication.finished_weeks[::-1][:WEEKS_IN_FEED]
    follows = [thing for week in recent for thing in publication.shown_in(week)]
    yield Target("weeks/feeds", follows, partial(_feeds, publication, recent))
    weeks = [(week.key, week.first) for week in reversed(publication.weeks)]
    index = partial(page, publication, "weeks/", "weeks", "Weeks", feed=_feed_title(publication), weeks=weeks)
    yield Target.of_one("weeks", [changes.ANYTHING], index)


def _feed_title(publication: Publication) -> str:
    return f"{publication.site.title}, weekly"


def _week(publication: Publication, week: Week, slim: bool, before: str | None, after: str | None) -> Iterator[File]:
    issue, days, feed = issue_of(publication, week), publication.weeks[week], _feed_title(publication)
    activity = {section.id: publication.activity(section.id) for section in issue.shown}
    days_of = {theme: [(day, counts[day]) for day in days if day in counts] for theme, counts in activity.items()}
    values = {"feed_path": "weeks/", "issue": issue, "days": days, "days_of": days_of, "before": before, "after": after}
    yield page(publication, issue.path, "week", issue.title, describe(issue), feed, **values)
    yield from email_files(publication, week, slim)


def _feeds(publication: Publication, weeks: list[Week]) -> Iterator[File]:
    with FragmentCache(publication.cache, "weeks", Item) as kept:
        keys = {week: publication.stamps(publication.shown_in(week)) for week in weeks}
        items = (kept.get(keys[week], partial(_item, publication, week)) for week in weeks)
        yield from feed_files(publication, "weeks/", _feed_title(publication), items)


def _item(publication: Publication, week: Week) -> Item:
    issue = issue_of(publication, week)
    return issue_item(publication, issue, f"week/{week.key}", issue.title)

"""The weekly roll-ups."""

from collections.abc import Iterator
from functools import partial

from digest.archive.periods import Week
from digest.publish.feeds import Item, feed_files, issue_item
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import issue_of
from digest.publish.layout import page
from digest.publish.pages.editions import describe, email_files, is_slim
from digest.publish.publication import Publication

WEEKS_IN_FEED = 8


def targets(publication: Publication) -> Iterator[Target]:
    for week, days in publication.weeks.items():
        slim = is_slim(publication, days[-1])
        key = (publication.fingerprint(week), days, slim)
        yield Target(f"weeks/{week.key}", key, partial(_week, publication, week, slim))
    recent = {week: publication.fingerprint(week) for week in publication.finished_weeks[::-1][:WEEKS_IN_FEED]}
    yield Target("weeks/feeds", recent, partial(_feeds, publication, recent))
    weeks = [(week.key, week.first) for week in reversed(publication.weeks)]
    index = partial(page, publication, "weeks/", "weeks", "Weeks", feed=_feed_title(publication), weeks=weeks)
    yield Target.of_one("weeks", weeks, index)


def _feed_title(publication: Publication) -> str:
    return f"{publication.site.title}, weekly"


def _week(publication: Publication, week: Week, slim: bool) -> Iterator[File]:
    issue, days, feed = issue_of(publication, week), publication.weeks[week], _feed_title(publication)
    activity = {section.id: publication.activity[section.id if section.theme else None] for section in issue.shown}
    days_of = {theme: [(day, counts[day]) for day in days if day in counts] for theme, counts in activity.items()}
    values = {"feed_path": "weeks/", "issue": issue, "days": days, "days_of": days_of}
    yield page(publication, issue.path, "week", issue.title, describe(issue), feed, **values)
    yield from email_files(publication, week, slim)


def _feeds(publication: Publication, fingerprints: dict[Week, str]) -> Iterator[File]:
    with FragmentCache(publication.cache, "weeks", Item) as kept:
        items = (kept.get(key, partial(_item, publication, week)) for week, key in fingerprints.items())
        yield from feed_files(publication, "weeks/", _feed_title(publication), items)


def _item(publication: Publication, week: Week) -> Item:
    issue = issue_of(publication, week)
    return issue_item(publication, issue, f"week/{week.key}", issue.title)

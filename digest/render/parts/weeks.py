"""The weekly roll-ups."""

from collections.abc import Iterator
from functools import partial

from digest.render.feeds import feed_files, issue_item
from digest.render.layout import page
from digest.render.parts.editions import describe, email_file, is_slim
from digest.render.products import Part, Product
from digest.render.publication import Publication, days_of

WEEKS_IN_FEED = 8


def parts(publication: Publication) -> Iterator[Part]:
    keys = {week: publication.fingerprint(week) for week in publication.weeks}
    for week, days in publication.weeks.items():
        slim = is_slim(publication, days[-1])
        yield Part(f"weeks/{week}", (keys[week], days, slim), partial(_week, publication, week, slim))
    recent = publication.finished_weeks[::-1][:WEEKS_IN_FEED]
    items = (issue_item(publication, i, f"week/{i.key}", i.title) for i in map(publication.issue, recent))
    title = f"{publication.site.title}, weekly"
    yield Part("weeks/feeds", [keys[week] for week in recent], partial(feed_files, publication, "weeks/", title, items))
    weeks = [(week, days_of(week)[0]) for week in reversed(publication.weeks)]
    yield Part.of_one("weeks", weeks, partial(page, publication, "weeks/", "weeks", "Weeks", feed=title, weeks=weeks))


def _week(publication: Publication, week: str, slim: bool) -> Iterator[Product]:
    issue = publication.issue(week)
    feed = f"{publication.site.title}, weekly"
    days = publication.weeks[week]
    yield page(
        publication, issue.path, "week", issue.title, describe(issue), feed, feed_path="weeks/", issue=issue, days=days
    )
    yield email_file(publication, issue, slim)

"""The trends page: what moved as of the latest edition, and the papers behind it."""

from collections.abc import Iterator
from functools import partial

from digest.archive import changes
from digest.archive.periods import Day
from digest.publish.incremental.targets import File, Target
from digest.publish.layout import page
from digest.publish.pages.subjects import theme_rows
from digest.publish.publication import Publication
from digest.publish.views import Card, Mover

PAPERS_SHOWN = 5


def targets(publication: Publication) -> Iterator[Target]:
    yield Target.of_one("trends", [changes.ANYTHING], partial(_trends, publication))


def _trends(publication: Publication) -> File:
    movers = []
    for subject, mark in publication.moved(Day(publication.days[-1])) if publication.days else ():
        latest = publication.archive.latest_papers(publication.family(subject), PAPERS_SHOWN, since=mark.since)
        papers = [] if mark.trend == "falling" else publication.archive.by_number(latest)
        movers.append(Mover(subject, mark, [Card(paper) for paper in reversed(papers)]))
    rows, span = theme_rows(publication), len(publication.days) - publication.recent_start
    return page(publication, "trends/", "trends", "Trends", movers=movers, rows=rows, span=span)

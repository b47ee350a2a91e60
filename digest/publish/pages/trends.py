"""The trends page: what moved as of the latest edition, and the papers behind it."""

from collections.abc import Iterator
from functools import partial

from digest.archive.periods import Day
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import movers_of
from digest.publish.layout import page
from digest.publish.pages.subjects import theme_rows
from digest.publish.publication import Publication


def targets(publication: Publication) -> Iterator[Target]:
    yield Target("trends", publication.inputs.anything, partial(_trends, publication))


def _trends(publication: Publication) -> File:
    movers = movers_of(publication, Day(publication.days[-1])) if publication.days else []
    rows, span = theme_rows(publication), len(publication.days) - publication.recent_start
    return page(publication, "trends/", "trends", "Trends", movers=movers, rows=rows, span=span)

"""The targets of a build, one module to an area."""

from collections.abc import Iterator

from digest.publish.incremental.targets import Target
from digest.publish.pages import editions, front, readers, search, subject_feeds, subjects, subscriptions, trends, weeks
from digest.publish.publication import Publication


def all_targets(publication: Publication) -> Iterator[Target]:
    # The large ones lead, so that no core ends with one.
    for area in (search, subscriptions, editions, weeks, readers, subjects, subject_feeds, trends, front):
        yield from area.targets(publication)

"""The targets of a build, one module to an area."""

from collections.abc import Iterator

from digest.publish.incremental.targets import Target
from digest.publish.pages import editions, front, readers, search, subscriptions, theme_feeds, themes, weeks
from digest.publish.publication import Publication


def all_targets(publication: Publication) -> Iterator[Target]:
    # A build takes those with pages first. Within each kind the large ones lead, so that no core ends with one.
    for area in (search, subscriptions, editions, weeks, readers, themes, theme_feeds, front):
        yield from area.targets(publication)

"""The parts of the site, one module to an area."""

from collections.abc import Iterator

from digest.publish.parts import editions, front, readers, search, subscriptions, theme_feeds, themes, weeks
from digest.publish.products import Part
from digest.publish.publication import Publication


def all_parts(publication: Publication) -> Iterator[Part]:
    # A build takes those with pages first. Within each kind the large ones lead, so that no core ends with one.
    for area in (search, subscriptions, editions, weeks, readers, themes, theme_feeds, front):
        yield from area.parts(publication)

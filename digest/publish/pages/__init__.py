"""The targets of a build, one module to an area."""

from collections.abc import Iterator

from digest.publish.incremental.targets import Target
from digest.publish.pages import (
    editions,
    for_you,
    front,
    own,
    readers,
    search,
    status,
    subject_feeds,
    subjects,
    subscriptions,
    weeks,
)
from digest.publish.publication import Publication


def all_targets(publication: Publication) -> Iterator[Target]:
    large = (search, subscriptions, editions, weeks, readers, for_you)  # these lead, so that no core ends with one
    for area in (*large, subjects, subject_feeds, front, status, own):
        yield from area.targets(publication)

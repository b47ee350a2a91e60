"""Compares papers with all readers' likes and dislikes in one call, so that a second core can make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from digest.model import Work

if TYPE_CHECKING:
    from digest.enrich.readers.likeness import Likeness
    from digest.themes.features import Weights


@dataclass(frozen=True)
class Taste:
    likes: Sequence[Work]
    dislikes: Sequence[Work]
    papers: Sequence[str]  # to be compared with them


@dataclass(frozen=True)
class Comparison:
    alike: dict[str, tuple[float, Work]] = field(default_factory=dict)  # by paper: its score, and the nearest like
    unwanted: set[str] = field(default_factory=set)


def compare(tastes: Mapping[str, Taste], pool: Mapping[str, "Weights"]) -> dict[str, Comparison]:
    """`tastes` are by reader, and `pool` by paper. Loads scikit-learn only in the process that calls it."""
    from threadpoolctl import threadpool_limits

    from digest.enrich.readers.likeness import Space
    from digest.themes.features import weigh

    def likeness(works: Sequence[Work]) -> "Likeness | None":
        return space.likeness([weigh(work.text) for work in works]) if works else None

    rows = {paper: row for row, paper in enumerate(pool)}
    comparisons = {reader: Comparison() for reader in tastes}
    with threadpool_limits(1):  # the other core is busy with keywords
        space = Space(list(pool.values()))
        for reader, taste in tastes.items():
            liked, disliked, found = likeness(taste.likes), likeness(taste.dislikes), comparisons[reader]
            for paper in taste.papers:
                row = rows[paper]
                if liked and liked.is_alike[row]:
                    found.alike[paper] = float(liked.scores[row]), taste.likes[liked.nearest[row]]
                if disliked and disliked.closeness[row] >= max(1, liked.closeness[row] if liked else 0):
                    found.unwanted.add(paper)
    return comparisons

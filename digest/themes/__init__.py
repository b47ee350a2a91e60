"""Themes, topics, their names and trends, related papers, and the operator's edits to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from digest.model import Paper, Theme

if TYPE_CHECKING:
    from digest.themes.features import Features


@dataclass(frozen=True)
class Grouping:
    papers: list[Paper]
    themes: list[Theme]  # those that were founded or changed


def load_grouping() -> None:
    import_module("digest.themes.assign")


def assign_themes(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], features: "Features", day: str
) -> Grouping:
    """The way in, which loads scikit-learn only in the process that calls it."""
    from threadpoolctl import threadpool_limits

    from digest.themes.assign import group

    with threadpool_limits(1):  # more threads gain nothing here, and their number would change the last digits
        return group(new, context, themes, features, day)

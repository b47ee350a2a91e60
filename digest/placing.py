"""Gives an edition's new papers their themes, related papers and summaries.

Loading scikit-learn and grouping take about as long as all else that an edition needs, so a second core does them.
Nothing is imported before a dump has records, which keeps a quiet run quick.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from digest.archive.index import Index
from digest.config.home import Home
from digest.enrich.summaries import summarise
from digest.model import Paper, Theme
from digest.runtime.cores import SecondCore, usable_cores

if TYPE_CHECKING:
    from digest.themes.features import Features


def warm_up(second_core: SecondCore, index: Index) -> None:
    if usable_cores(index.size()) > 1:
        second_core.start(_load_grouping)


def place(
    new: Sequence[Paper], day: str, index: Index, home: Home, second_core: SecondCore
) -> tuple[list[Paper], list[Theme]]:
    """The finished papers, and the themes that they founded."""
    from digest.themes.features import Features, kept_weights
    from digest.themes.related import add_related
    from digest.themes.semantic import SentenceEncoder

    context, settings = index.context(), home.config.themes
    texts = [paper.text for paper in (*new, *context)]
    vectors = SentenceEncoder(settings.model, home.root, home.cache)(texts) if settings.method == "semantic" else {}
    features = Features(kept_weights(index, texts), vectors)
    grouping = second_core.submit(partial(_group, new, context, index.themes(), features))
    finished = {paper.id: summarise(paper) for paper in add_related(new, index, day, features.weights)}
    grouped, founded = grouping()
    return [replace(finished[p.id], theme=p.theme, near_theme=p.near_theme, fit=p.fit) for p in grouped], founded


def _load_grouping() -> None:
    import_module("digest.themes.assign")


def _group(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], features: "Features"
) -> tuple[list[Paper], list[Theme]]:
    from digest.themes.assign import assign_themes

    return assign_themes(new, context, themes, features)

"""Gives an edition's new papers their themes, related papers and summaries.

Loading scikit-learn and grouping take about as long as all else that an edition needs, so a second core does them.
Nothing is imported before a dump has records, which keeps a quiet run quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from digest.archive.events import Event, PaperAdded, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.enrich.summaries import summarise
from digest.model import Paper
from digest.runtime.cores import SecondCore, usable_cores
from digest.themes import assign_themes, load_grouping


def warm_up(second_core: SecondCore, index: Index) -> None:
    if usable_cores(index.size()) > 1:
        second_core.start(load_grouping)


def place(new: Sequence[Paper], day: str, index: Index, home: Home, second_core: SecondCore) -> list[Event]:
    """The themes that the papers founded or changed, and the finished papers."""
    from digest.themes.features import features_of
    from digest.themes.related import add_related

    context, themes = index.context(), index.themes()
    features = features_of(new, context, index, home)
    later = second_core.submit(partial(assign_themes, new, context, themes, features, day))
    finished = {paper.id: summarise(paper) for paper in add_related(new, index, day, features.weights)}
    grouping = later()
    papers = (replace(finished[p.id], theme=p.theme, near_theme=p.near_theme, fit=p.fit) for p in grouping.papers)
    return [*changing(themes, grouping.themes), *map(PaperAdded, papers)]

"""Gives an edition's new papers their themes, related papers and summaries.

Loading scikit-learn and grouping take as long as all else that an edition needs. So for a large edition a worker does
them, while this process drops the repeats and writes the summaries.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from digest.archive.events import Event, PaperAdded, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.enrich.summaries import summarise
from digest.model import Paper, Theme
from digest.runtime.cores import usable_cores, workers


class Placer(ExitStack):
    """Serves all editions of a run, so that a backfill loads scikit-learn once."""

    def __init__(self, index: Index, home: Home) -> None:
        super().__init__()
        self._index, self._home = index, home
        self._worker: Executor | None = None

    def expect(self, records: int) -> None:
        if not self._worker and usable_cores(records) > 1:
            self._worker = self.enter_context(workers(1))
            self._worker.submit(_load_grouping)

    def place(self, new: Sequence[Paper], day: str) -> list[Event]:
        """The themes that the papers found, and the finished papers."""
        if not new:
            return []
        from digest.themes.features import features_of  # here, so that a quiet run does not load numpy
        from digest.themes.related import add_related

        context, themes = self._index.context(), self._index.themes()
        features = features_of(new, context, self._index, self._home)
        group = partial(_grouped, new, context, themes, features, day)
        grouping = self._worker.submit(group).result if self._worker else group
        finished = {paper.id: summarise(paper) for paper in add_related(new, self._index, day, features.weights)}
        grouped, founded = grouping()
        papers = (replace(finished[p.id], theme=p.theme, near_theme=p.near_theme, fit=p.fit) for p in grouped)
        return [*changing(themes, founded), *map(PaperAdded, papers)]


def _load_grouping() -> None:
    import digest.themes.assign  # noqa: F401


def _grouped(*arguments: Any) -> tuple[list[Paper], list[Theme]]:
    from digest.themes.assign import assign_themes

    grouping = assign_themes(*arguments)
    return grouping.papers, grouping.themes

"""Gives an edition's new papers their themes, related papers and summaries.

What depends on a paper's own text alone is worked out by other cores, a day ahead. Meanwhile this process drops the
repeats and groups, since each day's themes depend on the day before.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from dataclasses import replace

from digest.archive.events import Event, PaperAdded, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.config.subjects import SubjectsFile
from digest.enrich.summaries import SUMMARY_FIELDS, summarise
from digest.model import Dump, Json, Paper, Record, Work
from digest.runtime.cores import usable_cores, workers

Analysed = dict[int, tuple[dict[str, bytes], Json]]  # by a text's key: its analysis, and its summary
WORKS_A_TASK = 25


class Placer(ExitStack):
    """Serves all editions of a run."""

    def __init__(self, index: Index, home: Home) -> None:
        super().__init__()
        self._index, self._home = index, home
        self._workers: Executor | None = None
        self._coming: dict[int, Future[Analysed]] = {}

    def expect(self, dumps: Iterable[Dump]) -> None:
        works = {entry.text_key: entry for dump in dumps for entry in dump.entries if isinstance(entry, Record)}
        known = self._index.analysed("strongest", works).keys() | self._coming.keys()
        unknown = [work for key, work in works.items() if key not in known]
        if not self._workers and (cores := usable_cores(len(unknown))) > 1:
            self._workers = self.enter_context(workers(cores - 1))  # this process keeps a core busy too
        for start in range(0, len(unknown), WORKS_A_TASK):
            if self._workers:
                some = unknown[start : start + WORKS_A_TASK]
                task = self._workers.submit(_analysed, some, self._home.subjects)
                self._coming |= {work.text_key: task for work in some}

    def place(self, new: Sequence[Paper], day: str) -> list[Event]:
        """The themes that the papers found, and the finished papers."""
        if not new:
            return []
        from digest.themes.assign import assign_themes  # here, so that a quiet run does not load scikit-learn
        from digest.themes.related import add_related

        summarised = []
        for paper in new:
            task = self._coming.pop(key := paper.text_key, None)
            analysis, summary = (task.result() if task else _analysed([paper], self._home.subjects))[key]
            self._index.keep_analysis(key, analysis)
            summarised.append(replace(paper, **summary))
        themes, papers = self._index.themes(), add_related(summarised, self._index, day)
        grouping = assign_themes(papers, self._index.context(), themes, self._index, self._home, day)
        return [*changing(themes, grouping.themes), *map(PaperAdded, grouping.papers)]


def _analysed(works: Sequence[Work], subjects: SubjectsFile | None) -> Analysed:
    from digest.themes.analysis import analyse
    from digest.themes.outline import load_outline

    found = {}
    for work in works:
        paper = summarise(Paper(id="", edition="", source="", title=work.title, abstract=work.abstract))
        summary = {name: vars(paper)[name] for name in SUMMARY_FIELDS}
        found[work.text_key] = analyse(work, load_outline(subjects)), summary
    return found

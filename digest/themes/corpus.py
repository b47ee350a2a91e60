"""The phrases of the archive's papers, as far back as names and topics look."""

from collections.abc import Iterable, Sequence

import numpy as np

from digest.archive.index import Index
from digest.model import Paper
from digest.text.abbreviations import Glossary
from digest.themes.names import SPELLING_SAMPLE, spelling
from digest.themes.usage import Rows, Usage, Use, cells_of, phrase_row

# This bounds a day's time and memory.
REACH = 60_000


class Corpus:
    """A paper is known here by its row; the oldest has row 0."""

    def __init__(self, index: Index) -> None:
        self._index = index
        index.index_phrases(phrase_row)
        found = index.phrase_rows(REACH)
        self.numbers = np.array([row[0] for row in found], np.intp)
        self.ids: list[str] = [row[1] for row in found]
        self.editions = np.array([row[2] for row in found], "U10")
        self._cells = cells_of(row[3] for row in found)
        self.glossary = Glossary(index.definitions())

    def usage(self, wanted: Iterable[str]) -> Usage:
        return Usage(self._cells, self.glossary, wanted)

    def usage_among(self, rows: Rows) -> Usage:
        """Of every phrase, with rows of its own."""
        return Usage(self._cells[rows], self.glossary)

    def rows_of(self, numbers: Iterable[int]) -> Rows:
        return np.intersect1d(self.numbers, np.fromiter(numbers, np.intp), True, return_indices=True)[1]

    def papers(self, rows: Sequence[int] | Rows) -> list[Paper]:
        return self._index.by_number(self.numbers[rows].tolist())

    def spelled(self, key: str, use: Use) -> str:
        return spelling(key, self.papers(use.likeliest_first[:SPELLING_SAMPLE]), self.glossary)

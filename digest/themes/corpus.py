"""The phrases of the archive's papers, as far back as names and topics look."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from digest.archive.index import Index
from digest.model import Paper
from digest.text.abbreviations import Glossary
from digest.themes.names import SPELLING_SAMPLE, spelling
from digest.themes.usage import Rows, Usage, phrase_row

# This bounds a day's time and memory.
REACH = 60_000
RECENT_PAPERS = 3000


class Corpus:
    """A paper is known here by its row; the oldest has row 0."""

    def __init__(self, index: Index) -> None:
        self._index = index
        index.index_phrases(phrase_row)
        numbers, rows = index.phrase_rows(REACH)
        self.numbers, self.size = np.array(numbers, np.intp), len(numbers)
        self.glossary = Glossary(index.definitions())
        self.usage, self.recent_usage = Usage(rows, self.glossary), Usage(rows[-RECENT_PAPERS:], self.glossary)

    def rows_of(self, numbers: Iterable[int]) -> Rows:
        wanted = np.unique(np.fromiter(numbers, np.intp))
        rows = self.numbers.searchsorted(wanted).clip(max=self.size - 1)
        return np.asarray(rows[self.numbers[rows] == wanted])

    def later_than(self, day: str) -> NDArray[np.bool_]:
        """For each paper, whether its edition is."""
        return np.isin(self.numbers, self._index.numbers_after(day))

    def ids(self, rows: Rows) -> dict[int, str]:
        by_number = self._index.ids_of(self.numbers[rows].tolist())
        return {row: by_number[number] for row, number in zip(rows.tolist(), self.numbers[rows].tolist(), strict=True)}

    def papers(self, rows: Sequence[int] | Rows) -> list[Paper]:
        return self._index.by_number(self.numbers[rows].tolist())

    def spelled(self, key: str) -> str:
        return spelling(key, self.papers(self.usage.of(key).likeliest_first[:SPELLING_SAMPLE]), self.glossary)

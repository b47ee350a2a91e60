"""Which papers use a phrase, and how likely each is to be about it."""

import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from digest.model import Work
from digest.text.abbreviations import Glossary
from digest.text.phrases import phrases

Rows = NDArray[np.intp]
Cells = NDArray[np.void]
Values = NDArray[np.float64]

# A paper's other phrases are mentions in passing, and would triple what a day must load.
PHRASES_KEPT = 64
# From this chance on, a paper counts as being about a phrase.
ABOUT = 0.2

_CELL = np.dtype([("key", "<u4"), ("chance", "u1"), ("ends", "u1"), ("starts", "u1")])
_SIEVE = 2**22


def code_of(key: str) -> int:
    """Without the spaces, so that "fine-tuning" is "finetuning"."""
    return zlib.crc32(key.replace(" ", "").encode())


def phrase_row(work: Work) -> bytes:
    likeliest = sorted(phrases(work.title, work.abstract).items(), key=lambda item: -item[1].chance)[:PHRASES_KEPT]
    cells = [
        (
            code_of(key),
            math.ceil(255 * p.chance),
            255 * p.ends_run // len(p.places),
            255 * p.starts_run // len(p.places),
        )
        for key, p in likeliest
    ]
    return np.array(cells + [(0, 0, 0, 0)] * (PHRASES_KEPT - len(cells)), _CELL).tobytes()


def cells_of(rows: Iterable[bytes]) -> Cells:
    return np.frombuffer(b"".join(rows), _CELL).reshape(-1, PHRASES_KEPT)


@dataclass(frozen=True)
class Use:
    """The papers that use one phrase."""

    rows: Rows
    chances: Values
    ends_run: float
    starts_run: float

    @cached_property
    def about(self) -> Rows:
        return self.rows[self.chances >= ABOUT]

    @cached_property
    def keyness(self) -> float:
        """How often a paper that uses the phrase is about it: high for "watermarking", low for "accuracy"."""
        return float(self.chances.mean()) if len(self.rows) else 0.0

    @property
    def likeliest_first(self) -> Rows:
        return self.rows[np.argsort(-self.chances, kind="stable")]

    def among(self, rows: Rows) -> Values:
        """The chance for each of these papers."""
        places = self.rows.searchsorted(rows).clip(max=len(self.rows) - 1)
        return np.where(self.rows[places] == rows, self.chances[places], 0) if len(self.rows) else np.zeros(len(rows))

    def dense(self, count: int) -> Values:
        chances = np.zeros(count)
        chances[self.rows] = self.chances
        return chances


class Usage:
    """Of many papers' phrase rows, an index to all phrases or to the `wanted` ones."""

    def __init__(self, cells: Cells, glossary: Glossary, wanted: Iterable[str] | None = None) -> None:
        self.count, self.glossary = len(cells), glossary
        self._cells = cells.ravel()
        self.of = cache(self._of)
        codes = self._cells["key"]
        sieve = np.full(_SIEVE, wanted is None)
        sieve[[code % _SIEVE for code in self._codes_of(wanted or ())]] = True
        places = np.flatnonzero(sieve[codes % _SIEVE])
        self._places = places[np.argsort(codes[places], kind="stable")]
        self._codes = codes[self._places]

    def _codes_of(self, keys: Iterable[str]) -> set[int]:
        return {code_of(spelling) for key in keys for spelling in self.glossary.spellings(key)}

    def _of(self, *keys: str) -> Use:
        """The use of any of these phrases, spelled out or abbreviated."""
        codes = np.array(sorted(self._codes_of(keys)), np.uint32)
        spans = zip(self._codes.searchsorted(codes), self._codes.searchsorted(codes, "right"), strict=True)
        places = np.concatenate([self._places[:0], *(self._places[start:end] for start, end in spans)])
        cells = self._cells[places]
        if not len(cells):
            return Use(places, np.zeros(0), 0, 0)
        rows, chances = places // PHRASES_KEPT, cells["chance"] / 255
        if (np.diff(rows) <= 0).any():  # of several spellings in one paper, the likeliest counts
            likeliest_first = np.argsort(-chances, kind="stable")
            rows, first = np.unique(rows[likeliest_first], return_index=True)
            chances = chances[likeliest_first[first]]
        return Use(
            rows, chances, int(cells["ends"].sum()) / 255 / len(cells), int(cells["starts"].sum()) / 255 / len(cells)
        )


def candidates(works: Iterable[Work], glossary: Glossary) -> list[str]:
    """The phrases that any of these papers is about."""
    keys = {key for work in works for key, p in phrases(work.title, work.abstract).items() if p.chance >= ABOUT}
    return sorted({code_of(key): key for key in sorted(map(glossary.spelled_out, keys))}.values())

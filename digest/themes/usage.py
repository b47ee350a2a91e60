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
Values = NDArray[np.float64]

# A paper's other phrases are mentions in passing, and would triple what a day must load.
PHRASES_KEPT = 64
# From this chance on, a paper counts as being about a phrase.
ABOUT = 0.2

# One paper's phrases. The last three are in 255ths.
_ROW = np.dtype(
    [(name, kind, PHRASES_KEPT) for name, kind in (("code", "<u4"), ("chance", "u1"), ("ends", "u1"), ("starts", "u1"))]
)


def code_of(key: str) -> int:
    """Without the spaces, so that "fine-tuning" is "finetuning"."""
    return zlib.crc32(key.replace(" ", "").encode())


def phrase_row(work: Work) -> bytes:
    found = phrases(work.title, work.abstract)
    likeliest = sorted(found, key=lambda key: found[key].chance, reverse=True)[:PHRASES_KEPT]
    kept, row = [found[key] for key in likeliest], np.zeros((), _ROW)
    row["code"][: len(kept)] = list(map(code_of, likeliest))
    row["chance"][: len(kept)] = [math.ceil(255 * phrase.chance) for phrase in kept]
    row["ends"][: len(kept)] = [255 * phrase.ends_run // len(phrase.places) for phrase in kept]
    row["starts"][: len(kept)] = [255 * phrase.starts_run // len(phrase.places) for phrase in kept]
    return row.tobytes()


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

    def dense(self, count: int) -> Values:
        chances = np.zeros(count)
        chances[self.rows] = self.chances
        return chances


class Usage:
    """An index to the phrases of many papers. Phrase n of row r has the place r * PHRASES_KEPT + n."""

    def __init__(self, rows: Iterable[bytes], glossary: Glossary) -> None:
        table = np.frombuffer(b"".join(rows), _ROW)
        self.count, self.glossary = len(table), glossary
        self._chances, self._ends, self._starts = (table[name].ravel() for name in ("chance", "ends", "starts"))
        # Each code with its place in one number, since numpy sorts those ten times as fast as it finds their order.
        pairs = np.empty((table["code"].size, 2), "<u4")
        pairs[:, 0], pairs[:, 1] = np.arange(len(pairs), dtype="<u4"), table["code"].ravel()
        self._sorted, self._places = pairs.view("<u8").ravel(), pairs[:, 0]
        self._sorted.sort()
        self.of = cache(self._of)

    def _places_of(self, code: int) -> Rows:
        start, end = self._sorted.searchsorted(np.array([code << 32, code << 32 | 0xFFFFFFFF], "<u8")).tolist()
        return self._places[start:end].astype(np.intp)

    def _of(self, *keys: str) -> Use:
        """The use of any of these phrases, spelled out or abbreviated."""
        codes = {code_of(spelling) for key in keys for spelling in self.glossary.spellings(key)}
        places = np.concatenate([*map(self._places_of, sorted(codes))] or [np.zeros(0, np.intp)])
        if not len(places):
            return Use(places, np.zeros(0), 0, 0)
        ends, starts = (int(shares[places].sum()) / 255 / len(places) for shares in (self._ends, self._starts))
        if len(codes) > 1:
            places.sort()
        rows = places // PHRASES_KEPT
        is_repeat = rows[1:] == rows[:-1]
        if is_repeat.any():  # of several spellings in a paper, the first is the likeliest
            is_first = np.append(True, ~is_repeat)
            places, rows = places[is_first], rows[is_first]
        return Use(rows, self._chances[places] / 255, ends, starts)

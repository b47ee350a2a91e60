"""Which themes and topics are new, back, rising or falling as of an edition. Every page shows these same marks."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from digest.archive.subjects import Activity
from digest.model import Level, Mark, Trend
from digest.period import PAST_EDITIONS, is_dormant, recent_start

# Many subjects are tested each day, so the bar is high: at most this, and a false alarm in about ten days.
SIGNIFICANCE, FALSE_ALARMS = 0.002, 0.1
LEAST_PAPERS = 5
LEAST_RATIO = 1.5


def find_marks(themes: Activity, topics: Activity, days: Iterable[str]) -> dict[str, dict[str, Mark]]:
    sizes = Counter[str]()
    for counts in themes.values():
        sizes.update(counts)
    editions = sorted(sizes)
    totals = np.cumsum([0, *(sizes[day] for day in editions)])
    levels = _Sums("theme", editions, themes, totals), _Sums("topic", editions, topics, totals)
    return {day: levels[0].marks(day) | levels[1].marks(day) for day in days}


class _Sums:
    """Each subject's papers before each edition."""

    def __init__(self, level: Level, days: Sequence[str], activity: Activity, totals: NDArray[np.int64]) -> None:
        self._level, self._days, self._totals = level, days, totals
        self._subjects = sorted(filter(None, activity))
        rows = {day: row for row, day in enumerate(days, 1)}
        table = np.zeros((len(days) + 1, len(self._subjects)), np.int64)
        for column, subject in enumerate(self._subjects):
            table[list(map(rows.__getitem__, activity[subject])), column] = list(activity[subject].values())
        self._sums = table.cumsum(axis=0)

    def marks(self, day: str) -> dict[str, Mark]:
        """The last week decides; where it says nothing, the day by itself."""
        end = bisect_right(self._days, day)
        if end < 2:
            return {}
        week = recent_start(self._days[:end])
        marks = self._changes(end - 1, end, falling_too=False) | self._changes(week, end, falling_too=True)
        return marks | self._arrivals(week, end) if self._level == "theme" else marks

    def _past(self, start: int) -> NDArray[np.intp]:
        """For each subject, the edition from which its past counts. A theme has no share before it was founded."""
        first = (self._sums > 0).argmax(axis=0) - 1 if self._level == "theme" else np.zeros(len(self._subjects), int)
        return np.asarray(first.clip(max(0, start - PAST_EDITIONS), start))

    def _figures(self, start: int, end: int) -> NDArray[np.int64]:
        past, now = self._past(start), self._sums[end] - self._sums[start]
        before = self._sums[start] - self._sums[past, np.arange(len(past))]
        total = np.full(len(now), self._totals[end] - self._totals[start])
        return np.array([now, total, before, self._totals[start] - self._totals[past]])

    def _changes(self, start: int, end: int, falling_too: bool) -> dict[str, Mark]:
        figures = self._figures(start, end)
        level = min(SIGNIFICANCE, FALSE_ALARMS / max(1, len(self._subjects)))
        marks: dict[str, Mark] = {}
        for column in np.flatnonzero(is_larger(figures, level)):
            marks |= self._mark("rising" if self._sums[start, column] else "new", column, start, figures)
        for column in np.flatnonzero(is_larger(figures[[2, 3, 0, 1]], level) & falling_too):
            marks |= self._mark("falling", column, start, figures)
        return marks

    def _arrivals(self, start: int, end: int) -> dict[str, Mark]:
        figures = self._figures(start, end)
        marks: dict[str, Mark] = {}
        for column in np.flatnonzero(figures[0]):
            sums = self._sums[:, column]
            last_before, first_since = (int(sums.searchsorted(sums[start] + more)) - 1 for more in (0, 1))
            if not sums[start]:
                marks |= self._mark("new", column, start, figures)
            elif is_dormant(self._days[last_before], self._days[first_since - 1]):
                marks |= self._mark("back", column, start, figures)
        return marks

    def _mark(self, trend: Trend, column: np.integer, start: int, figures: NDArray[np.int64]) -> dict[str, Mark]:
        return {self._subjects[column]: Mark(trend, self._days[start], *figures[:, column].tolist())}


def is_larger(figures: NDArray[np.int64], level: float) -> NDArray[np.bool_]:
    """For columns of count, total, other count and other total: Fisher's exact test, one-sided."""
    from scipy.stats import hypergeom  # it takes half a second to load, which the second core has already spent

    count, total, other, other_total = figures
    larger = (count >= LEAST_PAPERS) & (other_total > 0) & (count * other_total >= LEAST_RATIO * other * total)
    count, total, other, other_total = figures[:, larger]
    larger[larger] = hypergeom.sf(count - 1, total + other_total, total, count + other) < level
    return np.asarray(larger)

"""Whether a theme is new, back or rising, from its counts alone."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import accumulate
from typing import Literal

Trend = Literal["new", "back", "rising", "steady"]
Counts = Mapping[str, Counter[str | None]]

DORMANT_AFTER_DAYS = 30
PAST_EDITIONS = 30
# Some forty themes are tested each day, so the bar is high: about one false alarm in two weeks.
SIGNIFICANCE = 0.002
LEAST_PAPERS = 5
LEAST_RATIO = 1.5


class Trends:
    """Running sums make each edition's marks cheap, since a build asks for all of them."""

    def __init__(self, counts: Counts) -> None:
        self._counts, self._days = counts, list(counts)
        self._totals = [0, *accumulate(day.total() for day in counts.values())]
        self._active: defaultdict[str | None, list[int]] = defaultdict(list)  # the editions that a theme was in
        self._sums: defaultdict[str | None, list[int]] = defaultdict(lambda: [0])
        for position, day in enumerate(counts.values()):
            for theme, count in day.items():
                self._active[theme].append(position)
                self._sums[theme].append(self._sums[theme][-1] + count)

    def active_days(self, theme: str) -> list[str]:
        return [self._days[position] for position in self._active[theme]]

    def marks(self, first: str, last: str) -> dict[str | None, Trend]:
        """For each theme with papers in the editions from `first` to `last`."""
        start, end = bisect_left(self._days, first), bisect_right(self._days, last)
        now: Counter[str | None] = Counter()
        for day in self._days[start:end]:
            now.update(self._counts[day])
        total = now.total()
        return {theme: self._mark(theme, n, total, start) if theme and start else "steady" for theme, n in now.items()}

    def _mark(self, theme: str, count: int, total: int, start: int) -> Trend:
        active, sums = self._active[theme], self._sums[theme]
        before = bisect_left(active, start)
        if not before:
            return "new"
        if is_dormant(self._days[active[before - 1]], self._days[start - 1]):
            return "back"
        since = max(active[0], start - PAST_EDITIONS)
        past = sums[before] - sums[bisect_left(active, since)]
        return "rising" if is_rising(count, total, past, self._totals[start] - self._totals[since]) else "steady"


def is_dormant(last_active: str, latest_edition: str) -> bool:
    return date.fromisoformat(latest_edition) - date.fromisoformat(last_active) > timedelta(DORMANT_AFTER_DAYS)


def is_rising(count: int, total: int, past_count: int, past_total: int) -> bool:
    """Fisher's exact test, one-sided."""
    if count < LEAST_PAPERS or not past_total or count * past_total < LEAST_RATIO * past_count * total:
        return False
    from scipy.stats import hypergeom  # here, so that only a build with a candidate loads it

    return bool(hypergeom.sf(count - 1, total + past_total, total, count + past_count) < SIGNIFICANCE)

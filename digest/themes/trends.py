"""Which themes and topics are new, back, rising or falling, as of an edition or a week. All pages agree on it.

They count the papers that a subject's page lists.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence

from digest.archive.index import Index
from digest.archive.periods import PAST_EDITIONS, Day, Period, Week, is_dormant, recent_start, week_of
from digest.model import Movement, Trend

# Many subjects are tested each day, so the bar is high: at most this, and a false alarm in about ten days.
SIGNIFICANCE, FALSE_ALARMS = 0.002, 0.1
LEAST_PAPERS = 5
LEAST_RATIO = 1.5


def find_movements(index: Index, changed: Collection[str]) -> dict[str, dict[str, Movement]]:
    """For these editions and their weeks."""
    sizes, with_pages = {day: counts.total() for day, counts in index.counts().items()}, index.with_pages()
    subjects = [each for each in (index.themes() | index.topics()).values() if each.is_shown and each.id in with_pages]
    activity = {subject.id: index.activity(subject) for subject in subjects}
    counts = {subject: [by_day.get(day, 0) for day in sizes] for subject, by_day in activity.items()}
    trends = Trends(list(sizes), list(sizes.values()), counts)
    periods: list[Period] = [*map(Day, changed), *sorted(set(map(week_of, changed)))]
    return {period.key: trends.movements(period, index.themes()) for period in periods}


class Trends:
    """`totals` and each subject's `counts` are by edition."""

    def __init__(self, days: Sequence[str], totals: Sequence[int], counts: Mapping[str, Sequence[int]]) -> None:
        self._days, self._totals, self._counts = days, totals, counts
        self._level = min(SIGNIFICANCE, FALSE_ALARMS / max(1, len(counts)))

    def movements(self, period: Period, themes: Collection[str]) -> dict[str, Movement]:
        """A week is judged by its own days. A day is by the last seven; where they say nothing, by itself."""
        end = bisect_left(self._days, f"{period.last}~")
        start = bisect_left(self._days, period.first) if isinstance(period, Week) else recent_start(self._days[:end])
        found = {}
        for subject in sorted(self._counts) if 0 < start < end else ():
            movement = self._movement(subject, start, end, subject in themes)
            if not movement and isinstance(period, Day):
                movement = self._movement(subject, end - 1, end, is_theme=False, may_fall=False)
            if movement:
                found[subject] = movement
        return found

    def _movement(self, subject: str, start: int, end: int, is_theme: bool, may_fall: bool = True) -> Movement | None:
        counts, past = self._counts[subject], max(0, start - PAST_EDITIONS)
        now, before = ((sum(counts[a:b]), sum(self._totals[a:b])) for a, b in ((start, end), (past, start)))
        has_grown = is_larger(now, before, self._level)
        trend: Trend
        if now[0] and not any(counts[:start]):
            trend, holds = "new", is_theme or has_grown
        elif now[0] and is_theme and self._was_dormant(counts, start):
            trend, holds = "back", True
        elif has_grown:
            trend, holds = "rising", True
        else:
            trend, holds = "falling", may_fall and is_larger(before, now, self._level)
        return Movement(trend, self._days[start], *now, *before) if holds else None

    def _was_dormant(self, counts: Sequence[int], start: int) -> bool:
        last_before = next((place for place in reversed(range(start)) if counts[place]), 0)
        first_since = next(place for place in range(start, len(counts)) if counts[place])
        return is_dormant(self._days[last_before], self._days[first_since - 1])


def is_larger(one: tuple[int, int], other: tuple[int, int], level: float) -> bool:
    """For two counts, each with its total: Fisher's exact test, one-sided. SciPy's takes a second to load."""
    (count, total), (other_count, other_total) = one, other
    if count < LEAST_PAPERS or not other_total or count * other_total < LEAST_RATIO * other_count * total:
        return False
    both = count + other_count
    all_ways = _log_ways(total + other_total, both)
    ways = (_log_ways(total, n) + _log_ways(other_total, both - n) for n in range(count, min(total, both) + 1))
    return sum(math.exp(each - all_ways) for each in ways) < level


def _log_ways(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)

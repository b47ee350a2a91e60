"""Whether a theme is new, back or rising, from its counts alone."""

import math
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal

Trend = Literal["new", "back", "rising", "steady"]
Counts = Mapping[str, Counter[str | None]]

DORMANT_AFTER_DAYS = 30
PAST_EDITIONS = 30
# Some forty themes are tested each day, so the bar is high: about one false alarm in two weeks.
SIGNIFICANCE = 0.002
LEAST_PAPERS = 5
LEAST_RATIO = 1.5


def trends(counts: Counts, first: str, last: str) -> dict[str | None, Trend]:
    """For each theme with papers in the editions from `first` to `last`."""
    now = sum((counts[day] for day in counts if first <= day <= last), Counter[str | None]())
    earlier = [day for day in counts if day < first]
    totals = {day: counts[day].total() for day in earlier[-PAST_EDITIONS:]}
    found: dict[str | None, Trend] = dict.fromkeys(now, "steady")
    for theme in filter(None, now if earlier else ()):
        active = [day for day in earlier if theme in counts[day]]
        if not active:
            found[theme] = "new"
        elif is_dormant(active[-1], earlier[-1]):
            found[theme] = "back"
        else:
            past = [day for day in totals if day >= active[0]]
            if is_rising(
                now[theme], now.total(), sum(counts[day][theme] for day in past), sum(map(totals.__getitem__, past))
            ):
                found[theme] = "rising"
    return found


def is_dormant(last_active: str, latest_edition: str) -> bool:
    return date.fromisoformat(latest_edition) - date.fromisoformat(last_active) > timedelta(DORMANT_AFTER_DAYS)


def is_rising(count: int, total: int, past_count: int, past_total: int) -> bool:
    """Fisher's exact test, one-sided."""
    if count < LEAST_PAPERS or not past_total or count * past_total < LEAST_RATIO * past_count * total:
        return False
    both = count + past_count
    chance = sum(
        math.exp(_log_choose(total, k) + _log_choose(past_total, both - k) - _log_choose(total + past_total, both))
        for k in range(count, min(both, total) + 1)
    )
    return chance < SIGNIFICANCE


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

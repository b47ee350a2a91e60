"""A day or a week: what a page, a feed entry or a message covers."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

DORMANT_AFTER_DAYS = 30
# A trend compares the last so many days with so many editions before them.
RECENT_DAYS, PAST_EDITIONS = 7, 30


@dataclass(frozen=True, order=True)
class Day:
    key: str  # 2026-01-05

    @property
    def first(self) -> str:
        return self.key

    @property
    def last(self) -> str:
        return self.key

    @property
    def path(self) -> str:
        return f"editions/{self.key}/"


@dataclass(frozen=True, order=True)
class Week:
    key: str  # 2026-W02

    @property
    def first(self) -> str:
        return date.fromisoformat(f"{self.key}-1").isoformat()

    @property
    def last(self) -> str:
        return days_after(self.first, 6)

    @property
    def path(self) -> str:
        return f"weeks/{self.key}/"


Period = Day | Week


@cache
def week_of(day: str) -> Week:
    year, week, _ = date.fromisoformat(day).isocalendar()
    return Week(f"{year}-W{week:02}")


def period_of(key: str) -> Period:
    """Reads a key such as "2026-01-05" or "2026-W02"."""
    return Week(key) if "W" in key else Day(key)


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def is_dormant(last_active: str, latest_edition: str) -> bool:
    return days_after(last_active, DORMANT_AFTER_DAYS) < latest_edition


def recent_start(days: Sequence[str]) -> int:
    """Where the recent editions begin among these. In a young digest they are the later half."""
    return max(bisect_right(days, days_after(days[-1], -RECENT_DAYS)), len(days) // 2) if days else 0


def is_too_far_ahead(day: str, today: str) -> bool:
    """Time zones and a dump made for tomorrow need two days. A later edition would stand as the latest for good."""
    return day > days_after(today, 2)

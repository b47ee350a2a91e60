"""Which days a live source still has to be asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from digest.errors import InputError
from digest.model import Entry

MOST_PAGES = 200


@dataclass(frozen=True)
class Page:
    entries: Sequence[Entry]
    complete_to: date | None = None
    note: str = ""


@dataclass(frozen=True)
class Window:
    first_run: date
    read_to: date | None
    today: date

    @classmethod
    def from_cursor(cls, cursor: str | None, today: date) -> Self:
        first_run, _, read_to = (cursor or today.isoformat()).partition("/")
        return cls(date.fromisoformat(first_run), date.fromisoformat(read_to) if read_to else None, today)

    @property
    def cursor(self) -> str:
        return f"{self.first_run}/{self.read_to or ''}"

    def reaching(self, day: date | None) -> Self:
        return replace(self, read_to=max(day, self.read_to or day)) if day else self

    def days(self, overlap: int, at_first: int) -> list[date]:
        """From `overlap` days before the last one read, but never from more than `at_first` before the first run."""
        start = self.first_run - timedelta(at_first)
        if self.read_to:
            start = max(start, self.read_to - timedelta(overlap))
        start = min(start, self.today)
        return [start + timedelta(n) for n in range((self.today - start).days + 1)]

    def spans(self, overlap: int, at_first: int, longest: int = 10) -> list[tuple[date, date]]:
        """The same days as first and last of each few, so that a long catch-up keeps what it has read."""
        days = self.days(overlap, at_first)
        return [(days[start], days[start : start + longest][-1]) for start in range(0, len(days), longest)]


def halves(first: date, last: date, matches: int) -> list[tuple[date, date]]:
    """Splits a span of days that has more papers than a service gives for one query."""
    if first == last:
        raise InputError(f"matches {matches:,} papers on one day, more than the service gives; narrow it")
    middle = first + (last - first) // 2
    return [(first, middle), (middle + timedelta(1), last)]

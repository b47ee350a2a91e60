"""What all live sources share: their shape, the days that they are asked for, and how their replies are read."""

import json
import os
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Annotated, Any, Self, TypeVar
from urllib.parse import quote

from pydantic import Field

from digest.config.settings import Fields, Source
from digest.errors import InputError
from digest.ingest.formats.json_dialects import in_plain_fields
from digest.ingest.formats.records import make_record
from digest.ingest.sources.web import Web
from digest.model import Entry, Json

MOST_PAGES = 200
Pause = Annotated[float, Field(ge=0)]
T = TypeVar("T")

SHORTEST_SECRET = 6
_SECRET_NAME = re.compile("TOKEN|KEY|SECRET|PASS|AUTH|WEBHOOK|CHAT", re.I)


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


class LiveSource(Source):
    @abstractmethod
    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        """Raises `InputError` where it cannot go on; the pages before that are kept."""


def from_json(take: Callable[[Any], T]) -> Callable[[bytes], T]:
    """A reply in which `take` does not find what it looks for is a login page, an error or the like."""

    def read(body: bytes) -> T:
        try:
            return take(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError("is not the list of papers that the service should send") from None

    return read


def works_as_entries(works: Iterable[Json], place: str) -> list[Entry]:
    return [make_record(f"{place} record {n}", in_plain_fields(work), Fields()) for n, work in enumerate(works, 1)]


def holds_secret(text: str, url: str) -> bool:
    """Ours are the secret variables that start with DIGEST_, and those that the source's url names."""
    names = (
        name
        for name in os.environ
        if (name.startswith("DIGEST_") or f"${{{name}}}" in url) and _SECRET_NAME.search(name)
    )
    secrets = [secret for name in names if len(secret := os.environ[name].strip()) >= SHORTEST_SECRET]
    return any(
        form.lower() in text.lower()
        for secret in secrets
        for form in (secret, quote(secret, safe=""), repr(secret)[1:-1])
    )

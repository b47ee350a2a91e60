"""Any URL that serves a feed or a dump. `{date}` in it stands for each day, and `${NAME}` for a secret."""

import os
import re
from collections.abc import Iterator
from datetime import date
from typing import Self

from pydantic import model_validator

from digest.config.settings import Fields
from digest.errors import InputError, NotFoundError
from digest.ingest.formats import read_dump
from digest.ingest.sources.base import LiveSource, Page, Window
from digest.ingest.sources.web import Web
from digest.model import Entry, Reference

_DATE = re.compile(r"\{date(?::([^{}]+))?\}")
# A dated file may be missing over a weekend or a holiday. Longer than this, the source has moved.
LONGEST_GAP = 7
MOST_DAYS = 120


class AnyUrl(LiveSource):
    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.url:
            raise ValueError("needs a url")
        return self

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        def get(url: str) -> list[Entry]:
            name = url.split("?")[0]
            return web.get(url, lambda body: _papers(body, name, fields), min(self.pause, 1), self.timeout)

        pattern = re.sub(r"\$\{(\w+)\}", _secret, self.url)
        if not _DATE.search(pattern):
            yield Page(get(pattern), window.today)
            return
        found = window.read_to
        days = window.days(overlap=1, at_first=1)[-MOST_DAYS:]
        for url, day in {_dated(pattern, day): day for day in days}.items():
            try:
                yield Page(get(url), day)
                found = day
            except NotFoundError:
                continue
        if found is None or (window.today - found).days > LONGEST_GAP:
            raise InputError(f"answered HTTP 404 for every day since {found or days[0]}; check its url in digest.toml")


def _papers(body: bytes, name: str, fields: Fields) -> list[Entry]:
    entries = read_dump(body, name, fields)[0]
    if any(isinstance(entry, Reference) for entry in entries):
        raise InputError("is a list of ids, not of papers; save it in inbox/ to have them fetched")
    return entries


def _dated(pattern: str, day: date) -> str:
    return _DATE.sub(lambda match: day.strftime(match[1] or "%Y-%m-%d"), pattern)


def _secret(match: re.Match[str]) -> str:
    if not os.environ.get(match[1]):
        raise InputError(f"its url needs the environment variable {match[1]}")
    return os.environ[match[1]]

"""bioRxiv and medRxiv, by category."""

import re
from collections.abc import Iterator
from itertools import chain

from digest.config.settings import Fields, Texts
from digest.errors import InputError
from digest.ingest.formats.records import Found
from digest.ingest.sources.base import LiveSource, Page, Pause, Window, from_json
from digest.ingest.sources.web import Web
from digest.model import Entry, Json

API = "https://api.biorxiv.org/details"


class Rxiv(LiveSource):
    categories: Texts = ()  # with none, every subject
    pause: Pause = 1

    @property
    def default_name(self) -> str:
        return f"{self.type.replace('rxiv', 'Rxiv')} {', '.join(self.categories)}".strip()

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        for first, last in window.spans(overlap=3, at_first=2):
            url = f"{(self.url or API).rstrip('/')}/{self.type}/{first}/{last}"
            yield from chain.from_iterable(self._pages(url, category, web) for category in self.categories or [""])
            yield Page([], last)

    def _pages(self, url: str, category: str, web: Web) -> Iterator[Page]:
        offset, total = 0, 1
        query = {"category": _key(category)} if category else None
        while offset < total:
            rows, total = web.get(f"{url}/{offset}/json", from_json(_rows_and_total), self.pause, self.timeout, query)
            if not rows and offset < total:
                raise InputError("sent an empty page before the last result; the next run catches up")
            # The service answers an unknown category with every subject.
            subjects = {str(row.get("category")) for row in rows}
            if category and set(map(_key, subjects)) - {_key(category)}:
                known = ", ".join(sorted(subjects)[:5])
                raise InputError(f'has no category "{category}"; check digest.toml. Among those it has: {known}')
            yield Page([_entry(row, f"record {offset + n}") for n, row in enumerate(rows, 1)])
            offset += len(rows)  # pages are shorter than its manual says


def _key(category: str) -> str:
    return re.sub(r"[ _/-]+", "_", category.strip().lower())


def _rows_and_total(reply: Json) -> tuple[list[Json], int]:
    message = reply["messages"][0]
    if message["status"].lower() == "no posts found":
        return [], 0
    return list(map(dict, reply["collection"])), int(message["total"])


def _entry(row: Json, place: str) -> Entry:
    given = {name: row.get(name) for name in ("title", "abstract", "date", "doi", "category", "server")}
    given |= {"authors": f"{row.get('authors') or ''};", "other_dois": row.get("published"), "kinds": "preprint"}
    given["notice"] = "withdrawn" if "withdrawn" in str(row.get("type")).lower() else None
    return Found(place, given, replacement=str(row.get("version", 1)) != "1").entry(Fields())

"""Hugging Face Daily Papers."""

from collections.abc import Iterator
from dataclasses import replace

from digest.config.settings import Fields
from digest.errors import InputError, RefusedError
from digest.ingest.formats import json_records
from digest.ingest.formats.records import Found
from digest.ingest.sources.base import LiveSource, Page, Window
from digest.ingest.sources.web import Web
from digest.model import Entry

API = "https://huggingface.co/api/daily_papers"
PAGE_SIZE = 100
MOST_PAGES = 50


class HuggingFace(LiveSource):
    @property
    def default_name(self) -> str:
        return "Hugging Face"

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        for day in window.days(overlap=2, at_first=1):  # a day's list keeps growing
            for page in range(MOST_PAGES):
                query: dict[str, str | int] = {"date": day.isoformat(), "p": page, "limit": PAGE_SIZE}
                try:
                    entries = web.get(self.url or API, read_papers, min(self.pause, 1), self.timeout, query)
                except RefusedError as refusal:
                    if refusal.status != 400:
                        raise
                    break  # the day has no list yet
                last = len(entries) < PAGE_SIZE
                yield Page([replace(e, place=f"{day} page {page} {e.place}") for e in entries], day if last else None)
                if last:
                    break
            else:
                raise InputError(f"sent more than {MOST_PAGES} pages for {day}")


def read_papers(body: bytes) -> list[Entry]:
    if not body.lstrip().startswith(b"["):
        raise InputError("is not a list of papers")
    listed = json_records.read(body.decode(errors="replace"), Fields())
    return [each.entry(Fields()) if isinstance(each, Found) else each for each in listed]

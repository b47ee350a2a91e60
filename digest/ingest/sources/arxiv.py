"""arXiv's API, by category or query. Its RSS holds one day only, and so cannot catch up."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from pydantic import model_validator

from digest.config.settings import ARXIV_API, Fields, Texts
from digest.errors import InputError
from digest.ingest.formats import feeds
from digest.ingest.sources.kind import LiveSource
from digest.ingest.sources.web import Web
from digest.ingest.sources.window import Page, Window
from digest.model import Entry

PAGE_SIZE = 500
MOST_RESULTS = 30_000
DAYS_A_QUERY = 10


class Arxiv(LiveSource):
    categories: Texts = ()
    query: str = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.categories or self.query):
            raise ValueError('needs categories, such as ["cs.CL"], or a query')
        return self

    @property
    def default_name(self) -> str:
        return " ".join(("arXiv", *self.categories, self.query)).strip()

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        # A paper is announced up to three days after it is submitted, and later if it is held for moderation.
        days = window.days(overlap=7, at_first=4)
        subjects = filter(None, (" OR ".join(f"cat:{category}" for category in self.categories), self.query))
        wanted = " AND ".join(f"({subject})" for subject in subjects)
        for first in range(0, len(days), DAYS_A_QUERY):
            span = days[first : first + DAYS_A_QUERY]
            search = f"{wanted} AND submittedDate:[{span[0]:%Y%m%d}0000 TO {span[-1]:%Y%m%d}2359]"
            start, total = 0, 0
            while True:
                query: dict[str, str | int] = {"search_query": search, "start": start, "max_results": PAGE_SIZE}
                query |= {"sortBy": "submittedDate", "sortOrder": "ascending"}
                read = partial(read_results, start=start, promised=total)
                entries, total = web.get(self.url or ARXIV_API, read, self.pause, self.timeout, query)
                if total > MOST_RESULTS:
                    raise InputError(f"matches {total:,} papers in {len(span)} days, more than arXiv serves; narrow it")
                start += len(entries)
                yield Page(entries, span[-1] if start >= total else None)
                if start >= total:
                    break


def read_results(body: bytes, start: int = 0, promised: int = 0) -> tuple[list[Entry], int]:
    feed = feeds.parse(body.decode(errors="replace"))
    total = feed.feed.get("opensearch_totalresults", "")
    if not total.isdigit():
        raise InputError("does not say how many papers match")
    if not feed.entries and start < max(int(total), promised):
        raise InputError("is empty before the last result")
    return list(feeds.entries_of(feed, Fields(), start + 1)), int(total)

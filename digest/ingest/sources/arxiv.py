"""arXiv's API, by category or query. Its RSS holds one day only, so it stands in only while the API is down."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Self

from pydantic import model_validator

from digest.config.settings import ARXIV_API, Fields, Texts, Url
from digest.errors import InputError, RefusedError, UnreachableError
from digest.ingest.formats import feeds
from digest.ingest.sources.base import LiveSource, Page, Window, halves
from digest.ingest.sources.web import Web
from digest.model import Entry
from digest.runtime.github import quoted

RSS = "https://rss.arxiv.org/rss"
PAGE_SIZE = 500
MOST_RESULTS = 10_000
# The archives that have categories in them. The API finds nothing under their bare names.
DIVIDED = ("astro-ph", "cond-mat", "cs", "econ", "eess", "math", "nlin", "physics", "q-bio", "q-fin", "stat")


class Arxiv(LiveSource):
    categories: Texts = ()
    query: str = ""
    rss_url: Url = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.categories or self.query):
            raise ValueError('needs categories, such as ["cs.CL"], or a query')
        return self

    @property
    def default_name(self) -> str:
        return " ".join(("arXiv", *self.categories, self.query)).strip()

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        try:
            # A paper is announced up to three days after it is submitted, and later if it is held for moderation.
            for span in window.spans(overlap=7, at_first=4):
                yield from self._pages(*span, web)
        except RefusedError as refusal:
            raise _explained(refusal) from None
        except UnreachableError as failure:
            yield self._todays_feed(failure, web)

    def _pages(self, first: date, last: date, web: Web) -> Iterator[Page]:
        categories = (f"cat:{name}.*" if name in DIVIDED else f"cat:{name}" for name in self.categories)
        words = self.query
        if not re.search(r"\w:|\b(?:AND|OR|ANDNOT)\b", words):  # arXiv would find a paper with any one of plain words
            words = " AND ".join(f"all:{word}" for word in re.findall(r'"[^"]+"|[^\s,]+', words))
        wanted = " AND ".join(f"({subject})" for subject in (" OR ".join(categories), words) if subject)
        search = f"{wanted} AND submittedDate:[{first:%Y%m%d}0000 TO {last:%Y%m%d}2359]"
        start, total = 0, 0
        while True:
            query: dict[str, str | int] = {"search_query": search, "start": start, "max_results": PAGE_SIZE}
            query |= {"sortBy": "submittedDate", "sortOrder": "ascending"}
            read = partial(read_results, start=start, promised=total)
            entries, total = web.get(self.url or ARXIV_API, read, self.pause, self.timeout, query)
            if total > MOST_RESULTS:
                for half in halves(first, last, total):
                    yield from self._pages(*half, web)
                return
            start += len(entries)
            yield Page(entries, last if start >= total else None)
            if start >= total:
                return

    def _todays_feed(self, failure: UnreachableError, web: Web) -> Page:
        """The feed knows no query, and arXiv's own does not stand in for another server."""
        if self.query or (self.url and not self.rss_url):
            raise failure
        url = f"{(self.rss_url or RSS).rstrip('/')}/{'+'.join(name.removesuffix('.*') for name in self.categories)}"
        try:
            entries = web.get(
                url, lambda body: feeds.entries_of(feeds.parse(body.decode(errors="replace"))), self.pause, self.timeout
            )
        except InputError:
            raise failure from None
        return Page(entries, note=f"its API: {failure}. Today's papers came from its RSS")


def _explained(refusal: RefusedError) -> InputError:
    """The body of a 400 says what is wrong with the query."""
    try:
        feeds.parse(refusal.body.decode(errors="replace"))
    except InputError as error:
        if "from arXiv" in str(error):
            return InputError(f"{error}; check its query in digest.toml")
    said = refusal.body.decode(errors="replace").strip() if refusal.status == 400 else ""
    return InputError(f"{refusal}{quoted(said)}") if 0 < len(said) < 200 and "<" not in said else refusal


def read_results(body: bytes, start: int = 0, promised: int = 0) -> tuple[list[Entry], int]:
    feed = feeds.parse(body.decode(errors="replace"))
    total = feed.feed.get("opensearch_totalresults", "")
    if not total.isdigit():
        raise InputError("does not say how many papers match")
    if not feed.entries and start < max(int(total), promised):
        raise InputError("is empty before the last result")
    return feeds.entries_of(feed, start + 1), int(total)

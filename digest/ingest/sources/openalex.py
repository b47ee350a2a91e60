"""OpenAlex by query."""

import os
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from digest.config.settings import OPENALEX_API, Fields, Text
from digest.errors import InputError
from digest.ingest.sources.base import MOST_PAGES, LiveSource, Page, Pause, Window, from_json, works_as_entries
from digest.ingest.sources.web import Web
from digest.model import Json

PAGE_SIZE = 100


class OpenAlex(LiveSource):
    query: Annotated[Text, Field(min_length=1)]
    pause: Pause = 0.2

    @property
    def default_name(self) -> str:
        return f"OpenAlex {self.query}"

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        # To ask by the day that a work was added needs a paid plan, and works are added well after they appear.
        for first, last in window.spans(overlap=14, at_first=7, longest=30):
            query: dict[str, str | int] = {"per_page": PAGE_SIZE, "cursor": "*", **key_query()}
            query["search.title_and_abstract"] = self.query
            query["filter"] = f"from_publication_date:{first},to_publication_date:{last}"
            for page in range(1, MOST_PAGES):
                url = f"{(self.url or OPENALEX_API).rstrip('/')}/works"
                works, query["cursor"] = web.get(url, from_json(_page), self.pause, self.timeout, query)
                is_last = not (works and query["cursor"])
                papers = (work for work in works if not work.get("is_paratext"))
                yield Page(works_as_entries(papers, f"page {page}"), last if is_last else None)
                if is_last:
                    break
            else:
                raise InputError(f"sent more than {MOST_PAGES} pages; narrow its query")


def key_query() -> dict[str, str | int]:
    """Without a key, an address gets about a hundred searches a day."""
    key = os.environ.get("DIGEST_OPENALEX_KEY", "").strip()
    return {"api_key": key} if key else {}


def _page(reply: Json) -> tuple[list[Json], str]:
    return list(map(dict, reply["results"])), reply["meta"].get("next_cursor") or ""

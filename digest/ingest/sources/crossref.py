"""Journals by ISSN, through Crossref."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from digest.config.settings import CROSSREF_API, Fields, Text, Texts
from digest.errors import InputError, NotFoundError
from digest.ingest.sources.base import MOST_PAGES, LiveSource, Page, Pause, Window, from_json, works_as_entries
from digest.ingest.sources.web import Web
from digest.model import Json

PAGE_SIZE = 200
NO_PAPERS = ("journal", "journal-issue", "journal-volume", "component", "peer-review")


def _issns(given: tuple[str, ...]) -> tuple[str, ...]:
    found = [re.fullmatch(r"(\d{4})[ –-]?(\d{3}[\dX])", issn.upper()) for issn in given]
    if not all(found):
        raise ValueError('should be ISSNs such as "1234-567X"')
    return tuple(f"{match[1]}-{match[2]}" for match in found if match)


class Crossref(LiveSource):
    issn: Annotated[Texts, Field(min_length=1), AfterValidator(_issns)]
    mailto: Text = ""
    pause: Pause = 1

    @property
    def default_name(self) -> str:
        return f"Crossref {', '.join(self.issn)}"

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        for first, last in window.spans(overlap=3, at_first=7):
            for issn in self.issn:
                try:
                    yield from self._pages(issn, f"from-created-date:{first},until-created-date:{last}", web)
                except NotFoundError:
                    raise InputError(f"knows no journal with the ISSN {issn}; check digest.toml") from None
            yield Page([], last)

    def _pages(self, issn: str, days: str, web: Web) -> Iterator[Page]:
        url, cursor, count = f"{(self.url or CROSSREF_API).rstrip('/')}/journals/{issn}/works", "*", 0
        for page in range(1, MOST_PAGES):
            query: dict[str, str | int] = {"filter": days, "rows": PAGE_SIZE, "cursor": cursor}
            query |= {"mailto": self.mailto} if self.mailto else {}
            works, cursor, total = web.get(url, from_json(_page), self.pause, self.timeout, query)
            yield Page(
                works_as_entries((work for work in works if work.get("type") not in NO_PAPERS), f"{issn} page {page}")
            )
            count += len(works)
            if not works or not cursor or count >= total:  # the last page has a cursor too
                return
        raise InputError(f"sent more than {MOST_PAGES} pages")


def _page(reply: Json) -> tuple[list[Json], str, int]:
    message = reply["message"]
    return list(map(dict, message["items"])), message.get("next-cursor", ""), int(message["total-results"])

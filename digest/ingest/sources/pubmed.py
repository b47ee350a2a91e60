"""PubMed by query, through NCBI's E-utilities."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Annotated

from pydantic import Field

from digest.config.settings import PUBMED_API, Fields, Text
from digest.errors import InputError
from digest.ingest.formats import xml_records
from digest.ingest.sources.base import LiveSource, Page, Pause, Window, from_json, halves
from digest.ingest.sources.web import Web
from digest.model import Entry, Json

MOST_RESULTS = 9999
PAGE_SIZE = 200


class PubMed(LiveSource):
    query: Annotated[Text, Field(min_length=1)]
    pause: Pause = 0.4

    @property
    def default_name(self) -> str:
        return f"PubMed {self.query}"

    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        for span in window.spans(overlap=2, at_first=2):
            yield from self._pages(*span, web)

    def _pages(self, first: date, last: date, web: Web) -> Iterator[Page]:
        api = (self.url or PUBMED_API).rstrip("/")
        query: dict[str, str | int] = {"db": "pubmed", "term": self.query, "retmode": "json", "retmax": MOST_RESULTS}
        query |= {"datetype": "edat", "mindate": f"{first:%Y/%m/%d}", "maxdate": f"{last:%Y/%m/%d}"}
        ids: list[str] = []
        while True:
            more, total = web.get(
                f"{api}/esearch.fcgi",
                from_json(_ids_and_total),
                self.pause,
                self.timeout,
                query | {"retstart": len(ids)},
            )
            ids += more
            if total > MOST_RESULTS or len(ids) >= total or not more:
                break
        if total > MOST_RESULTS:
            for half in halves(first, last, total):
                yield from self._pages(*half, web)
            return
        for start in range(0, len(ids), PAGE_SIZE):
            yield Page(fetch_articles(ids[start : start + PAGE_SIZE], api, web, self.pause, self.timeout))
        yield Page([], last)


def _ids_and_total(reply: Json) -> tuple[list[str], int]:
    if problem := reply.get("error") or reply["esearchresult"].get("ERROR"):
        raise InputError(f"is an error from PubMed: {str(problem)[:200]}")
    return list(reply["esearchresult"]["idlist"]), int(reply["esearchresult"]["count"])


def fetch_articles(ids: Sequence[str], api: str, web: Web, pause: float, timeout: float) -> list[Entry]:
    query: dict[str, str | int] = {"db": "pubmed", "id": ",".join(ids), "retmode": "xml"}
    return web.get(f"{api.rstrip('/')}/efetch.fcgi", _articles, pause, timeout, query)


def _articles(body: bytes) -> list[Entry]:
    text = body.decode(errors="replace")
    if not xml_records.recognises_pubmed(text):
        raise InputError("is not PubMed's XML")
    return [found.entry(Fields()) for found in xml_records.read_pubmed(text, Fields())]

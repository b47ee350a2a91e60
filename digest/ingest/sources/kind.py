"""The shape of a kind of live source: its settings, and how it is read."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from digest.config.settings import Fields, Source
from digest.ingest.sources.web import Web
from digest.ingest.sources.window import Page, Window

Pause = Annotated[float, Field(ge=0)]


class LiveSource(Source):
    @abstractmethod
    def fetch(self, window: Window, web: Web, fields: Fields) -> Iterator[Page]:
        """Raises `InputError` where it cannot go on; the pages before that are kept."""

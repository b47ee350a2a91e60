"""Turns what is listed as liked into texts: files, papers of the archive, and ids to be fetched."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing

from digest.archive.index import Index
from digest.config.home import Home
from digest.errors import InputError
from digest.ingest.formats.id_lists import reference
from digest.ingest.sources import files
from digest.ingest.sources.references import fetch
from digest.ingest.sources.web import Web
from digest.model import Record, Reference, Work
from digest.runtime.github import quoted


class Likes:
    def __init__(self, home: Home, index: Index) -> None:
        self._home, self._index = home, index
        self._known = index.fetched_likes()
        self._is_reachable = True
        self.notes: list[str] = []

    def of(self, listed: Iterable[str]) -> list[Work]:
        found = [like for text in listed for like in self._named(text)]
        self._fetch([like for like in found if isinstance(like, Reference) and like.id not in self._known])
        works = (self._known.get(like.id) if isinstance(like, Reference) else like for like in found)
        return [work for work in works if work and work.text]

    def _named(self, text: str) -> Iterator[Work | Reference]:
        if "://" not in text and len(text) < 250 and (path := self._home.root / os.path.expanduser(text)).is_file():
            for entry in files.read_entries(path, self._home):
                if isinstance(entry, Record | Reference):
                    yield (self._index.find(entry.id) or entry) if isinstance(entry, Reference) else entry
        elif paper := self._index.find(text):
            if not self._index.is_withdrawn(paper.id):
                yield paper
        elif wanted := reference("", text):
            yield wanted
        else:
            raise InputError(f"a like is no file, paper in the archive, or id{quoted(text.rsplit('/')[-1])}")

    def _fetch(self, wanted: list[Reference]) -> None:
        if not (wanted and self._is_reachable):
            return
        try:
            with closing(Web(tries=2)) as web:
                found = dict(fetch(wanted, self._home.config.lookup, web))
        except InputError as error:
            self._is_reachable = False
            self.notes.append(f"Liked papers could not be fetched: {error}")
            return
        for like in wanted:
            self._known[like.id] = work = found.get(like.id) or Work()
            self._index.keep_like(like.id, work)
            if not work.text:
                self.notes.append(f"No paper is known by one of the liked ids{quoted(like.id)}.")

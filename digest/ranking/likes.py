"""Turns what a reader lists as liked into texts: files in the home, papers of the archive, and ids to be fetched."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from digest.archive.events import LikeFetched
from digest.archive.index import Index
from digest.config.home import Home
from digest.errors import InputError
from digest.ingest.formats.id_lists import reference
from digest.ingest.sources import files
from digest.ingest.sources.references import fetch
from digest.ingest.sources.web import Web
from digest.model import Record, Reference, Work


class Likes:
    def __init__(self, home: Home, index: Index) -> None:
        self._home, self._index = home, index
        self._known = index.fetched_likes()
        self._is_reachable = True
        self.fetched: list[LikeFetched] = []  # for the archive, so that no later run asks again
        self.notes: list[str] = []

    def of(self, listed: Iterable[str]) -> list[Work]:
        found = [like for text in listed for like in self._named(text)]
        self._fetch([like for like in found if isinstance(like, Reference) and like.id not in self._known])
        works = (self._known.get(like.id) if isinstance(like, Reference) else like for like in found)
        return [work for work in works if work and work.text]

    def _named(self, text: str) -> Iterator[Work | Reference]:
        if "://" not in text and len(text) < 250 and (path := self._home.root / text).is_file():
            for entry in files.read_entries(path, self._home):
                if isinstance(entry, Record | Reference):
                    yield (self._index.find(entry.id) or entry) if isinstance(entry, Reference) else entry
        elif paper := self._index.find(text):
            if not self._index.is_withdrawn(paper.id):
                yield paper
        elif wanted := reference("", text):
            yield wanted
        else:
            raise InputError(f'"{text.rsplit("/")[-1][:80]}" is no file in the home, paper in the archive, or id')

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
            self.fetched.append(LikeFetched(like.id, work.title, work.abstract))
            if not work.text:
                self.notes.append(f"No paper is known as {like.id}, which a reader lists.")

"""Finds the few known papers that a record could be, through an index of every version ever read."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

from digest.archive.index import Index
from digest.ingest.dedupe.fingerprints import all_keys, exact_keys, sketch
from digest.model import Paper, Work
from digest.runtime.progress import track

# A key that many papers share is boilerplate: reading only its latest holders keeps a look-up cheap.
HOLDERS = 20
NEAR_CANDIDATES = 4


class Memory:
    """The archive, plus the papers of this edition that are not committed yet."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._pending: dict[str, Paper] = {}
        self._pending_keys: defaultdict[int, list[str]] = defaultdict(list)
        self._catch_up()

    def remember(self, paper: Paper) -> None:
        self._pending[paper.id] = paper
        for key in all_keys(paper):
            self._pending_keys[key].append(paper.id)

    def paper(self, paper_id: str) -> Paper | None:
        return self._pending.get(paper_id) or self._index.paper(paper_id)

    def holders(self, key: int) -> list[str]:
        query = "SELECT paper FROM keys JOIN versions ON n = version WHERE key = ? ORDER BY version DESC LIMIT ?"
        return list(dict.fromkeys(self._index.column(query, key, HOLDERS) + self._pending_keys.get(key, [])[-HOLDERS:]))

    def candidates(self, work: Work) -> Iterator[tuple[str, Paper]]:
        """Each with the kind of key that found it, surest first."""
        for kind, key in exact_keys(work).items():
            yield from self._papers(kind, self.holders(key))
        shared = Counter(paper for key in sketch(work.abstract or "") for paper in self.holders(key))
        yield from self._papers("near", [paper for paper, count in shared.most_common(NEAR_CANDIDATES) if count >= 2])

    def _papers(self, kind: str, ids: list[str]) -> Iterator[tuple[str, Paper]]:
        return ((kind, paper) for paper in map(self.paper, ids) if paper)

    def _catch_up(self) -> None:
        db = self._index.db
        (done,) = self._index.column("SELECT value FROM meta WHERE key = 'keyed'") or [0]
        for version in track(self._index.column("SELECT n FROM versions WHERE n > ?", done), "Indexing texts"):
            (data,) = self._index.column("SELECT data FROM versions WHERE n = ?", version)
            keys = all_keys(Work.from_json(json.loads(data)))
            db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", [(key, version) for key in keys])
            done = version
        db.execute("INSERT OR REPLACE INTO meta VALUES ('keyed', ?)", (done,))

"""Finds the few known papers that a record could be, through an index of every version ever read."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from digest.archive.index import Index
from digest.ingest.dedupe.fingerprints import all_keys, exact_keys, sketch, version_keys
from digest.model import Paper, Work

# A key that many papers share is boilerplate: reading only its latest holders keeps a look-up cheap.
HOLDERS = 20
NEAR_CANDIDATES = 4


class Memory:
    """The archive, plus the papers of this edition that are not committed yet."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._pending: dict[str, Paper] = {}
        self._pending_keys: defaultdict[int, list[str]] = defaultdict(list)
        index.index_keys(all_keys)

    def remember(self, paper: Paper) -> None:
        self._pending[paper.id] = paper
        for key in all_keys(paper):
            self._pending_keys[key].append(paper.id)

    def paper(self, paper_id: str) -> Paper | None:
        return self._pending.get(paper_id) or self._index.as_received(paper_id)

    def holders(self, key: int) -> list[str]:
        return list(dict.fromkeys(self._index.holders(key, HOLDERS) + self._pending_keys.get(key, [])[-HOLDERS:]))

    def candidates(self, work: Work) -> Iterator[tuple[str, Paper]]:
        """Each with the kind of key that found it, surest first."""
        for kind, key in exact_keys(work).items():
            yield from self._papers(kind, self.holders(key))
        for key in version_keys(work):
            yield from self._papers("doi", self.holders(key))
        shared = Counter(paper for key in sketch(work.abstract or "") for paper in self.holders(key))
        yield from self._papers("near", [paper for paper, count in shared.most_common(NEAR_CANDIDATES) if count >= 2])

    def _papers(self, kind: str, ids: list[str]) -> Iterator[tuple[str, Paper]]:
        return ((kind, paper) for paper in map(self.paper, ids) if paper)

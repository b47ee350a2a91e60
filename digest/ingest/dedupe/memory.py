"""Finds the few known papers that a record could be, through an index of every version ever read."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from digest.archive.index import Index
from digest.ingest.dedupe.compare import have_other_authors
from digest.ingest.dedupe.fingerprints import all_keys, bare, bare_words, exact_keys, key, sketch, version_keys
from digest.model import Announcement, Paper, Work

# A key that many papers share is boilerplate: reading only its latest holders keeps a look-up cheap.
HOLDERS = 20
NEAR_CANDIDATES = 4
# In words. A shorter title, such as "Editorial", names no one paper.
SHORTEST_TITLE = 3


class Memory:
    """The archive, plus the papers of this edition that are not committed yet."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._pending: dict[str, Paper] = {}
        self._pending_keys: defaultdict[int, list[str]] = defaultdict(list)
        index.index_keys(all_keys)

    def remember(self, paper: Paper) -> None:
        self._pending[paper.id] = paper
        for each in all_keys(paper):
            self._pending_keys[each].append(paper.id)

    def paper(self, paper_id: str) -> Paper | None:
        return self._pending.get(paper_id) or self._index.as_received(paper_id)

    def holders(self, wanted: int) -> list[str]:
        return list(dict.fromkeys(self._index.holders(wanted, HOLDERS) + self._pending_keys.get(wanted, [])[-HOLDERS:]))

    def candidates(self, work: Work) -> Iterator[tuple[str, Paper]]:
        """Each with the kind of key that found it, surest first."""
        for kind, each in exact_keys(work).items():
            yield from self._papers(kind, self.holders(each))
        for each in version_keys(work):
            yield from self._papers("doi", self.holders(each))
        shared = Counter(paper for each in sketch(work.abstract or "") for paper in self.holders(each))
        yield from self._papers("near", [paper for paper, count in shared.most_common(NEAR_CANDIDATES) if count >= 2])

    def named(self, said: Announcement, notice: Work) -> list[Paper]:
        """The papers that a notice is about: by the ids that it gives or has, or else by the title."""
        ids = filter(None, (*said.ids, notice.doi, notice.pmid))
        keys = [key("pmid" if found.isdigit() else "doi", found) for found in ids]
        if holding := list(filter(None, map(self.holders, keys))):
            # Of papers that share an id, as in a supplement, only the title tells which one is meant.
            titled = self.holders(key("title", bare(said.title)))
            meant = [paper for papers in holding for paper in papers if len(papers) == 1 or paper in titled]
            return [paper for _, paper in self._papers("id", list(dict.fromkeys(meant)))]
        titled = self.holders(key("title", bare(said.title))) if len(bare_words(said.title)) >= SHORTEST_TITLE else []
        papers = [paper for _, paper in self._papers("title", titled)]
        if len(papers) > 1 or not said.is_sure:  # a notice is often signed by the editors, so authors only break a tie
            papers = [paper for paper in papers if not have_other_authors(notice, paper)]
        return papers if len(papers) == 1 else []

    def _papers(self, kind: str, ids: list[str]) -> Iterator[tuple[str, Paper]]:
        return ((kind, paper) for paper in map(self.paper, ids) if paper)

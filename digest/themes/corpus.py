"""The phrases of the archive's papers, as far back as topics look, and which of them name one topic."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from digest.archive.index import Index
from digest.config.home import Home
from digest.model import Paper
from digest.text.abbreviations import Glossary
from digest.themes.names import SPELLING_SAMPLE, as_name, core_of, spelling
from digest.themes.outline import load_outline
from digest.themes.usage import Rows, Usage, phrase_row

# So many of the latest papers. This bounds a day's time and memory.
REACH = 12_000
# So many of the latest papers keep each part of their analysis.
KEPT = {"phrases": 2 * REACH, "weights": 4000, "terms": 4000, "subjects": 4000}
# The word before a name's last two goes without saying if this share of the papers with those two have it too, as with
# "large" before "language model". A paper on "self-supervised learning" is none with "supervised learning".
USUAL_SHARE, FEWEST_USES = 0.6, 10


class Corpus:
    """A paper is known here by its row; the oldest has row 0."""

    def __init__(self, index: Index, home: Home) -> None:
        self._index, self.outline = index, load_outline(home.subjects)
        numbers, editions, keys = zip(*index.latest(REACH), strict=True)
        rows = index.analysed_papers("phrases", dict(zip(numbers, keys, strict=True)), phrase_row)
        for part, papers in KEPT.items():
            index.forget_analyses(part, but_latest=papers)
        self.numbers, self.size = np.array(numbers, np.intp), len(numbers)
        self.days = sorted(set(editions))
        self.editions = np.searchsorted(self.days, editions)  # as places in `days`
        self.glossary = Glossary(index.definitions())
        self.usage = Usage(rows, self.glossary)

    def rows_of(self, numbers: Iterable[int]) -> Rows:
        wanted = np.unique(np.fromiter(numbers, np.intp))
        rows = self.numbers.searchsorted(wanted).clip(max=self.size - 1)
        return np.asarray(rows[self.numbers[rows] == wanted])

    def ids(self, rows: Rows) -> dict[int, str]:
        by_number = self._index.ids_of(self.numbers[rows].tolist())
        return {row: by_number[number] for row, number in zip(rows.tolist(), self.numbers[rows].tolist(), strict=True)}

    def papers(self, rows: Sequence[int] | Rows) -> list[Paper]:
        return self._index.by_number(self.numbers[rows].tolist())

    def name_for(self, key: str) -> str:
        users = self.papers(self.usage.of(key).likeliest_first[:SPELLING_SAMPLE])
        return as_name(spelling(key, users, self.glossary, self.outline))


class Twins:
    def __init__(self, corpus: Corpus, topics: Mapping[str, Sequence[str]]) -> None:
        self._usage = corpus.usage
        self._by_key: dict[str, str] = {}
        self._by_core: dict[tuple[str, ...], str] = {}
        for topic, keys in topics.items():
            for key in keys:
                self.add(topic, key)

    def add(self, topic: str, key: str) -> None:
        self._by_key.setdefault(key.replace(" ", ""), topic)
        self._by_core.setdefault(self._core(key), topic)

    def topic_of(self, key: str) -> str | None:
        if topic := self._by_key.get(key.replace(" ", "")):
            return topic
        return self._by_core.get(self._core(key))

    def _core(self, key: str) -> tuple[str, ...]:
        split = key.split()
        if self._goes_without_saying(split[-3:]):
            del split[-3]
        return core_of(" ".join(split))

    def _goes_without_saying(self, three: Sequence[str]) -> bool:
        if len(three) < 3:
            return False
        with_it, either_way = (self._usage.of(" ".join(words)).rows for words in (three, three[1:]))
        return len(np.intersect1d(with_it, either_way)) >= max(FEWEST_USES, USUAL_SHARE * len(either_way))

"""Tells when two phrases name one topic."""

from collections.abc import Mapping, Sequence

import numpy as np

from digest.themes.corpus import Corpus
from digest.themes.names import core_of

# The word before a name's last two goes without saying if this share of the papers with those two have it too, as with
# "large" before "language model". A paper on "self-supervised learning" is none with "supervised learning".
USUAL_SHARE, FEWEST_USES = 0.6, 10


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

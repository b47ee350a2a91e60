"""Tells when two phrases name one topic."""

from collections.abc import Mapping, Sequence

from digest.themes.corpus import Corpus
from digest.themes.names import core_of

# A word goes without saying if it stands before this share of the uses of the next two, as "large" does before
# "language model".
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
        return core_of(
            " ".join(word for n, word in enumerate(split) if not self._goes_without_saying(split[n : n + 3]))
        )

    def _goes_without_saying(self, three: Sequence[str]) -> bool:
        if len(three) < 3:
            return False
        with_it, either_way = (len(self._usage.of(" ".join(words)).rows) for words in (three, three[1:]))
        return with_it >= max(FEWEST_USES, USUAL_SHARE * either_way)

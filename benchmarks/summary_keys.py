"""The answer keys for summaries that people made: SciTLDR's summaries, and CSAbstruct's roles of sentences."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.data import DATA
from digest.text.keys import stem
from digest.text.words import clean

# Every so manyth abstract of CSAbstruct is never fitted on.
HELD_OUT_EVERY = 4


class Summarised(NamedTuple):
    title: str
    abstract: str
    summaries: list[str]


class Labelled(NamedTuple):
    sentences: list[str]
    roles: list[str]
    agreement: list[float]  # among those who labelled each

    @property
    def abstract(self) -> str:
        return " ".join(self.sentences)

    def role_of(self, text: str | None) -> str:
        """Of the labelled sentence that holds the end of this text."""
        pairs = zip(self.sentences, self.roles, strict=True)
        return next((role for sentence, role in pairs if text and text[-40:] in sentence), "")

    def agreement_on(self, text: str) -> float:
        pairs = zip(self.sentences, self.agreement, strict=True)
        return next((agreement for sentence, agreement in pairs if text[-40:] in sentence), 0)


def _rows(name: str) -> list[dict]:
    return list(map(json.loads, lzma.decompress((DATA / f"summaries/{name}.jsonl.xz").read_bytes()).splitlines()))


def scitldr(part: str) -> list[Summarised]:
    return [Summarised(row["title"], clean(" ".join(row["source"])), row["target"]) for row in _rows(f"scitldr-{part}")]


def csabstruct(held_out: bool) -> list[Labelled]:
    rows = [
        Labelled(list(map(clean, row["sentences"])), row["labels"], row["confs"]) for row in _rows("csabstruct-train")
    ]
    return [row for number, row in enumerate(rows) if (number % HELD_OUT_EVERY == 0) == held_out]


def rouge_1(text: str, summaries: Sequence[str]) -> float:
    """F1 of stemmed words with the nearest summary."""

    def counted(each: str) -> Counter[str]:
        return Counter(stem(word) if len(word) > 3 else word for word in re.findall(r"[a-z\d]+", each.lower()))

    own = counted(text)
    return max(2 * (own & other).total() / (own.total() + other.total() or 1) for other in map(counted, summaries))

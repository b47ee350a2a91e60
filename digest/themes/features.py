"""What grouping knows of each text in the day's pool."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from digest.archive.index import Index
from digest.model import content_hash
from digest.text.terms import term_weights

Weights = NDArray[np.void]

_CELL = np.dtype([("term", "<i4"), ("weight", "<f8")])


@dataclass(frozen=True)
class Features:
    """By text. Only the semantic method has sentence vectors."""

    weights: Mapping[str, Weights]
    vectors: Mapping[str, NDArray[np.float16]]


def weigh(text: str) -> Weights:
    """A text without terms gets a blank one, so that it still has a direction."""
    return np.fromiter((term_weights(text) or {0: 1.0}).items(), _CELL)


def kept_weights(index: Index, pool: Iterable[str]) -> dict[str, Weights]:
    """Tomorrow's pool is mostly today's, so the index keeps the weights of the latest one."""
    texts = {content_hash(text.encode()): text for text in pool}
    kept = dict(index.rows("SELECT text_hash, data FROM weights"))
    added = {key: weigh(text).tobytes() for key, text in texts.items() if key not in kept}
    index.db.executemany("DELETE FROM weights WHERE text_hash = ?", [(key,) for key in kept.keys() - texts.keys()])
    index.db.executemany("INSERT INTO weights VALUES (?, ?)", added.items())
    kept |= added
    return {text: np.frombuffer(kept[key], _CELL) for key, text in texts.items()}

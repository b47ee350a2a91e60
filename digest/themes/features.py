"""What grouping knows of each text in the day's pool."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from digest.archive.index import Index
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
    kept = index.pool_weights(pool, lambda text: weigh(text).tobytes())
    return {text: np.frombuffer(data, _CELL) for text, data in kept.items()}

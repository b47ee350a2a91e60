"""Each new paper's nearest earlier ones, and from them its novelty."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from digest.archive.index import Index
from digest.model import Paper
from digest.themes.analysis import STRONGEST_CELL, STRONGEST_COLUMNS, STRONGEST_TERMS, rows_of, strongest_row

# How many papers back the search reaches. This bounds a day's time and memory.
REACH = 60_000
RELATED = 3
# Below this cosine, two abstracts share little more than their field.
LEAST_COSINE = 0.2


def add_related(papers: Sequence[Paper], index: Index, day: str) -> list[Paper]:
    earlier = index.latest(REACH, before=day)[::-1]
    if not earlier:
        return list(papers)
    rows = index.analysed_papers("strongest", {number: key for number, _, key in earlier}, strongest_row)
    rows += rows_of(index, papers, "strongest", strongest_row)
    matrix = _tfidf(np.frombuffer(b"".join(rows), STRONGEST_CELL))
    by_term, today = matrix[: len(earlier)].T.tocsr(), matrix[len(earlier) :]
    found = []
    for paper, row in zip(papers, today, strict=True):
        cosines = row.data @ by_term[row.indices]
        close = np.flatnonzero(cosines >= LEAST_COSINE)
        nearest = close[np.argsort(-cosines[close], kind="stable")][:RELATED]
        numbers = [earlier[i][0] for i in nearest]
        related = tuple(map(index.ids_of(numbers).__getitem__, numbers))
        found.append(replace(paper, related=related, novelty=round(1 - float(cosines.max()), 2)))
    return found


def _tfidf(cells: NDArray[np.void]) -> csr_matrix:
    count, terms = len(cells) // STRONGEST_TERMS, np.ascontiguousarray(cells["term"])
    idf = np.log((2 + count) / (1 + np.bincount(terms, minlength=STRONGEST_COLUMNS))).clip(min=0).astype(np.float32)
    weights = (cells["weight"].astype(np.float32) * idf[terms]).reshape(count, STRONGEST_TERMS)
    weights /= np.linalg.norm(weights, axis=1, keepdims=True).clip(min=1e-9)
    return csr_matrix((weights.ravel(), terms, np.arange(count + 1) * STRONGEST_TERMS), (count, STRONGEST_COLUMNS))

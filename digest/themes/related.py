"""Each new paper's nearest earlier ones, and from them its novelty."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from digest.archive.index import Index
from digest.model import Paper
from digest.themes.features import Weights, weigh

TERMS_KEPT = 40
COLUMNS = 2**18
# How many papers back the search reaches. This bounds a day's time and memory.
REACH = 60_000
RELATED = 3
# Below this cosine, two abstracts share little more than their field.
LEAST_COSINE = 0.2
_ROW = np.dtype([("term", "<i4"), ("weight", "<f2")])


def add_related(papers: Sequence[Paper], index: Index, day: str, weights: Mapping[str, Weights]) -> list[Paper]:
    index.index_terms(lambda paper: _row(weights[paper.text] if paper.text in weights else weigh(paper.text)))
    earlier = index.terms_before(day, REACH)
    if not earlier:
        return list(papers)
    rows = [*(data for _, data in earlier), *(_row(weights[paper.text]) for paper in papers)]
    matrix = _tfidf(np.frombuffer(b"".join(rows), _ROW))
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


def _row(weights: Weights) -> bytes:
    strongest = weights[np.argsort(-weights["weight"], kind="stable")[:TERMS_KEPT]]
    row = np.zeros(TERMS_KEPT, _ROW)
    row["term"][: len(strongest)], row["weight"][: len(strongest)] = strongest["term"] % COLUMNS, strongest["weight"]
    return row.tobytes()


def _tfidf(cells: NDArray[np.void]) -> csr_matrix:
    count, terms = len(cells) // TERMS_KEPT, np.ascontiguousarray(cells["term"])
    idf = np.log((2 + count) / (1 + np.bincount(terms, minlength=COLUMNS))).clip(min=0).astype(np.float32)
    weights = (cells["weight"].astype(np.float32) * idf[terms]).reshape(count, TERMS_KEPT)
    weights /= np.linalg.norm(weights, axis=1, keepdims=True).clip(min=1e-9)
    return csr_matrix((weights.ravel(), terms, np.arange(count + 1) * TERMS_KEPT), (count, COLUMNS))

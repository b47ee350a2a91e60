"""Each new paper's nearest earlier ones, and from them its novelty."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize

from digest.archive.index import Index
from digest.model import Paper
from digest.progress import track
from digest.text.terms import term_weights

TERMS_KEPT = 40
COLUMNS = 2**18
# How many papers back the search reaches. This bounds a day's time and memory.
REACH = 60_000
RELATED = 3
# Below this cosine, two abstracts share little more than their field.
LEAST_COSINE = 0.2
_ROW = np.dtype([("term", "<i4"), ("weight", "<f2")])


def add_related(papers: Sequence[Paper], index: Index, day: str) -> list[Paper]:
    _catch_up(index)
    earlier = index.rows("SELECT paper, data FROM terms WHERE edition < ? ORDER BY paper DESC LIMIT ?", day, REACH)
    if not earlier:
        return list(papers)
    matrix = _tfidf(np.frombuffer(b"".join([*(data for _, data in earlier), *map(_row, papers)]), _ROW))
    archive, today = matrix[: len(earlier)], matrix[len(earlier) :]
    found = []
    for start in range(0, len(papers), 200):
        cosines = (archive @ today[start : start + 200].T).T.toarray()
        for paper, row in zip(papers[start : start + 200], cosines, strict=True):
            close = np.flatnonzero(row >= LEAST_COSINE)
            nearest = close[np.argsort(-row[close], kind="stable")][:RELATED]
            related = tuple(index.column("SELECT id FROM papers WHERE n = ?", earlier[i][0])[0] for i in nearest)
            found.append(replace(paper, related=related, novelty=round(1 - float(row.max()), 2)))
    return found


def _row(paper: Paper) -> bytes:
    strongest = sorted(term_weights(paper.text).items(), key=lambda item: -item[1])[:TERMS_KEPT]
    row = np.zeros(TERMS_KEPT, _ROW)
    row[: len(strongest)] = [(term % COLUMNS, weight) for term, weight in strongest]
    return row.tobytes()


def _tfidf(cells: NDArray[np.void]) -> csr_matrix:
    count, terms = len(cells) // TERMS_KEPT, np.ascontiguousarray(cells["term"])
    idf = np.log((2 + count) / (1 + np.bincount(terms, minlength=COLUMNS))).clip(min=0).astype(np.float32)
    weights = cells["weight"].astype(np.float32) * idf[terms]
    return normalize(csr_matrix((weights, terms, np.arange(count + 1) * TERMS_KEPT), (count, COLUMNS)), copy=False)


def _catch_up(index: Index) -> None:
    missing = index.column("SELECT n FROM papers WHERE state = 'listed' AND n NOT IN (SELECT paper FROM terms)")
    for number in track(missing, "Indexing terms"):
        paper = next(index.select("p.n = ?", number))
        index.db.execute("INSERT INTO terms VALUES (?, ?, ?)", (number, paper.edition, _row(paper)))

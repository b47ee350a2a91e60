"""Turns texts into points whose cosine says how close their subjects are.

Two abstracts on one subject share few words, so plain TF-IDF is noisy. Latent semantic analysis pools words that
occur together, and averaging each point with its neighbours removes much of what noise is left.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from digest.themes.analysis import Weights

Points = NDArray[np.float64]

# Below this many texts, there are too few for word co-occurrence to mean anything.
SMALL_POOL = 20
# Comparing every pair among more texts than this costs too much, so an even sample stands in for them.
LANDMARKS = 3500
# A text with less of its weight than this in words that others use has no place: chance would give it one.
LEAST_SHARED = 0.07
NEIGHBOURS = 8
# Among fewer texts the weaker dimensions lie close together, and a rough solution would mix them by chance.
ROUGH_FROM = 1000
SEMANTIC_SHARE = 0.6
# Neighbours with less than this cosine are so by chance, and say little.
CLOSE = 0.3


class Terms:
    """The TF-IDF matrix of some texts, with a column for each term that they use."""

    def __init__(self, rows: Sequence[Weights]) -> None:
        self._ids, columns = np.unique(np.concatenate([row["term"] for row in rows]), return_inverse=True)
        weights = np.concatenate([row["weight"] for row in rows], dtype=np.float64)
        counts = csr_matrix((weights, columns, np.cumsum([0, *map(len, rows)])), shape=(len(rows), len(self._ids)))
        self._tfidf = TfidfTransformer()
        self.matrix: csr_matrix = self._tfidf.fit_transform(counts)

    def rows_for(self, texts: Sequence[Weights]) -> csr_matrix:
        """For other texts. Their words that these lack count towards their length, as the rarest would."""
        cells, rows = np.concatenate(texts), np.repeat(np.arange(len(texts)), list(map(len, texts)))
        columns = self._ids.searchsorted(cells["term"]).clip(max=len(self._ids) - 1)
        known = self._ids[columns] == cells["term"]
        weights = cells["weight"] * np.where(known, self._tfidf.idf_[columns], self._tfidf.idf_.max())
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return csr_matrix((weights[known], (rows[known], columns[known])), (len(texts), len(self._ids)))


def embed(matrix: csr_matrix, sentence_vectors: Points | None = None) -> Points:
    """Each text's own point, before smoothing."""
    count = matrix.shape[0]
    if count < SMALL_POOL:
        return np.asarray(matrix.toarray())
    frequency = np.bincount(matrix.indices, minlength=matrix.shape[1])
    informative = np.flatnonzero((frequency >= 2) & (frequency <= count / 2))
    dimensions = min(round(2 * count**0.5), 70)
    if len(informative) <= dimensions:
        return np.asarray(normalize(_reduce(matrix, dimensions)))
    shared = matrix[:, informative]
    points = _centre(_reduce(normalize(shared), dimensions))
    points[np.asarray(shared.power(2).sum(axis=1)).ravel() < LEAST_SHARED] = 0
    if sentence_vectors is not None:
        meaning = normalize(_reduce(_centre(sentence_vectors), dimensions))
        points = np.hstack([points * (1 - SEMANTIC_SHARE) ** 0.5, meaning * SEMANTIC_SHARE**0.5])
    return points


def _reduce(matrix: csr_matrix | Points, dimensions: int) -> Points:
    if matrix.shape[1] <= dimensions:
        return np.asarray(csr_matrix(matrix).todense())
    with np.errstate(invalid="ignore", divide="ignore"):  # identical texts have no variance to explain
        if matrix.shape[0] < ROUGH_FROM:
            precise = TruncatedSVD(dimensions, n_iter=12, n_oversamples=40, random_state=0)
            return np.asarray(precise.fit_transform(matrix))
        return np.asarray(TruncatedSVD(dimensions, random_state=0).fit_transform(matrix.astype(np.float32)), np.float64)


def _centre(points: Points) -> Points:
    """Takes away what all the texts have in common."""
    return np.asarray(normalize(points - points.mean(axis=0)))


def neighbour_graph(points: Points) -> csr_matrix:
    """For each point, the weights of its nearest others. They add up to 1, or to less where none is close."""
    count, sample = len(points), np.linspace(0, len(points) - 1, min(len(points), LANDMARKS)).astype(np.intp)
    k = min(NEIGHBOURS, max(1, count // 6), count - 1)
    columns, weights, points = [], [], points.astype(np.float32)
    for start in range(0, count, 1000):
        cosines = points[start : start + 1000] @ points[sample].T
        cosines[np.arange(start, start + len(cosines))[:, None] == sample] = 0
        nearest = np.argpartition(-cosines, k, axis=1)[:, :k]
        columns.append(sample[nearest].ravel())
        weights.append(np.take_along_axis(cosines, nearest, axis=1).clip(min=0).ravel() ** 2)
    graph = csr_matrix((np.concatenate(weights), np.concatenate(columns), np.arange(count + 1) * k), (count, count))
    graph = graph + graph.T
    return csr_matrix(graph.multiply(1 / np.asarray(graph.sum(axis=1)).clip(min=max(1, k) * CLOSE**2)))

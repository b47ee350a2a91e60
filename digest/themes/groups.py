"""Finds the groups in a pool of papers, without being told how many there are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.preprocessing import normalize

from digest.themes.space import SMALL_POOL, Points, Terms, centroid, embed, landmarks, smooth

Rows = NDArray[np.intp]

# Mean cosine at which average linkage stops joining groups, after smoothing and in plain TF-IDF.
SAME_GROUP = 0.21
SAME_GROUP_PLAIN = 0.07
# Where any two texts are this alike on average, their differences are not subjects.
ALL_ALIKE = 0.4


@dataclass(frozen=True)
class Pool:
    terms: Terms
    points: Points
    own_points: Points  # before smoothing, which lends a paper its neighbours' subject
    groups: list[Rows]  # largest first
    plain: bool  # the points are plain TF-IDF, whose cosines run far lower


def find_groups(terms: Terms, sentence_vectors: Points | None = None) -> Pool:
    matrix, count = terms.matrix, terms.matrix.shape[0]
    if count < SMALL_POOL:
        points, groups = _few_groups(matrix.toarray())
        return Pool(terms, points, points, groups, plain=True)
    if np.linalg.norm(matrix.mean(axis=0)) ** 2 > ALL_ALIKE:
        return Pool(terms, np.ones((count, 1)), np.ones((count, 1)), [np.arange(count)], plain=False)
    own_points = embed(matrix, sentence_vectors)
    points = smooth(own_points)
    sample = landmarks(count)
    smallest = max(3, len(sample) // 200)
    groups = [sample[rows] for rows in _link(points[sample], SAME_GROUP, smallest)]
    for _ in range(3 if groups else 0):  # linkage is greedy: let each point move to its nearest centre
        closeness = points @ np.array([centroid(points[rows]) for rows in groups]).T
        groups = _split(np.where(closeness.max(axis=1) > 0, closeness.argmax(axis=1), -1), smallest) or groups
    return Pool(terms, points, own_points, groups, plain=False)


def _few_groups(points: Points) -> tuple[Points, list[Rows]]:
    """Among a few texts, IDF barely discounts the words that all of them use, which would join every subject."""
    telling = normalize(points * ((points > 0).mean(axis=0) <= 0.75))
    if len(groups := _link(telling, SAME_GROUP_PLAIN, smallest=2)) > 1:
        return telling, groups
    return points, _link(points, SAME_GROUP_PLAIN, smallest=2)


def _link(points: Points, similarity: float, smallest: int) -> list[Rows]:
    if len(points) < smallest:
        return []
    distances = (1 - squareform(points @ points.T, checks=False)).clip(min=0)
    return _split(fcluster(linkage(distances, "average"), 1 - similarity, "distance"), smallest)


def _split(labels: Rows, smallest: int) -> list[Rows]:
    groups = (np.flatnonzero(labels == label) for label in np.unique(labels) if label >= 0)
    return sorted((rows for rows in groups if len(rows) >= smallest), key=lambda rows: (-len(rows), rows[0]))

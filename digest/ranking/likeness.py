"""Finds the papers that are on the subject of those that a reader liked. All readers share one space.

Which papers: likes that are near each other form a group, and the terms that they share tell what its subject is. A
paper is alike if it is near that subject and uses its strongest terms. `site/js/ranking.js` does the same.

In what order: also by their places in the latent space, which finds the best of a broad subject more surely.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize

from digest.archive.index import Index
from digest.model import Paper, Work
from digest.themes.analysis import Weights, weights_of
from digest.themes.space import NEIGHBOURS, SMALL_POOL, Points, Terms, embed, neighbour_graph

# Likes with this cosine are on one subject.
TOGETHER = 0.035
# A paper needs this cosine with a subject, and this share of the best paper's.
NEAR, NEARLY_BEST = 0.15, 0.4
# Of a subject's strongest terms, it needs this share by weight. So words in passing do not add up to a pick.
CORE_TERMS, CORE_SHARE = 3, 0.5
# With this cosine it needs none of them.
VERY_NEAR = 0.5
# One like alone does not tell which of its words matter, so a paper must be nearer to it.
NEAR_ONE = 0.16
# From this cosine on, a paper is the like itself.
SAME_TEXT = 0.9
# A reader may like unrelated subjects, so a paper is also compared with only so many of their likes.
NEAREST_LIKES = 5
# How far a paper is placed by its own words rather than by its neighbours'.
OWN_SHARE = 0.3


class Likeness(NamedTuple):
    """For each paper of the space."""

    scores: Points  # in standard deviations
    nearest: NDArray[np.intp]  # the like
    closeness: Points  # to that like
    is_alike: NDArray[np.bool_]


class Tastes:
    """Compares the papers of a pool with any reader's likes and dislikes."""

    def __init__(self, pool: Sequence[Paper], index: Index) -> None:
        papers = {paper.id: paper for paper in pool}
        self._index, self._rows = index, {paper: row for row, paper in enumerate(papers)}
        self._space = Space(weights_of(index, list(papers.values())))

    def compare(
        self, papers: Sequence[Paper], likes: Sequence[Work], dislikes: Sequence[Work]
    ) -> tuple[dict[str, tuple[float, Work]], set[str]]:
        """The papers that are alike, each with its score and the nearest like; and those that are unwanted."""
        liked, disliked = (
            self._space.likeness(weights_of(self._index, works)) if works else None for works in (likes, dislikes)
        )
        alike, unwanted = {}, set()
        for paper in papers:
            row = self._rows[paper.id]
            if liked and liked.is_alike[row]:
                alike[paper.id] = max(1.0, float(liked.scores[row])), likes[liked.nearest[row]]
            if disliked and disliked.is_alike[row] and not (liked and liked.closeness[row] > disliked.closeness[row]):
                unwanted.add(paper.id)
        return alike, unwanted


def _among_neighbours(own: Points) -> Points:
    graph, points = neighbour_graph(own), own
    for _ in range(2):
        points = normalize(0.35 * points + 0.65 * (graph @ points))
    return np.asarray(normalize(OWN_SHARE * own + (1 - OWN_SHARE) * points))


class Space:
    def __init__(self, papers: Sequence[Weights]) -> None:
        self._terms = Terms(papers)
        self._points = _among_neighbours(embed(self._terms.matrix)) if len(papers) >= SMALL_POOL else None
        self._usual = self._terms.matrix @ np.asarray(self._terms.matrix.mean(axis=0)).ravel()

    def likeness(self, likes: Sequence[Weights]) -> Likeness:
        vectors = self._terms.rows_for(likes)
        cosines = (self._terms.matrix @ vectors.T).toarray()
        closeness = cosines.max(axis=1)
        is_alike = np.zeros(len(cosines), bool)
        for group in _groups((vectors @ vectors.T).toarray()):
            if len(group) == 1:
                is_alike |= cosines[:, group[0]] >= NEAR_ONE
            else:
                is_alike |= self._are_on(_subject(vectors[group]), closeness < SAME_TEXT)
        return Likeness(self._scores(cosines), cosines.argmax(axis=1), closeness, is_alike)

    def _are_on(self, subject: Points, is_no_like: NDArray[np.bool_]) -> NDArray[np.bool_]:
        cosines = self._terms.matrix @ subject
        is_near = cosines >= max(NEAR, NEARLY_BEST * cosines.max(where=is_no_like, initial=0))
        core = np.argpartition(-subject, min(CORE_TERMS, len(subject)) - 1)[:CORE_TERMS]
        core_weight = (self._terms.matrix[:, core] > 0) @ subject[core] ** 2
        has_core = core_weight >= CORE_SHARE * (subject[core] ** 2).sum()
        return np.asarray((is_near & has_core) | (cosines >= VERY_NEAR))

    def _scores(self, by_words: Points) -> Points:
        scores = _standard(by_words.mean(axis=1) - self._usual)
        if self._points is None:
            return scores
        by_subject = self._points @ _placed(by_words.T, self._points).T
        nearest = np.sort(by_subject, axis=1)[:, -NEAREST_LIKES:]
        return (scores + 1.5 * _standard(by_subject.mean(axis=1)) + 0.5 * _standard(nearest.mean(axis=1))) / 3


def _placed(cosines: Points, points: Points) -> Points:
    """A like lies where the papers lie that share most words with it."""
    count = min(2 * NEIGHBOURS, len(points) // 8)
    least = np.partition(cosines, -count, axis=1)[:, -count, None]
    return np.asarray(normalize(csr_matrix(np.where(cosines >= least, cosines**2, 0)) @ points))


def _standard(scores: Points) -> Points:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))


def _groups(cosines: Points) -> list[list[int]]:
    """Each like joins the group that it is nearest to on average, or starts one."""
    groups: list[list[int]] = []
    for like, row in enumerate(cosines):
        nearest = max(groups, key=lambda group: row[group].mean(), default=None)
        if nearest and row[nearest].mean() >= TOGETHER:
            nearest.append(like)
        else:
            groups.append([like])
    return groups


def _subject(likes: csr_matrix) -> Points:
    """Their sum, in which a term counts the more, the more of them have it."""
    weights = np.asarray(likes.sum(axis=0)).ravel() * likes.getnnz(axis=0) ** 1.5
    return np.asarray(weights / np.linalg.norm(weights))

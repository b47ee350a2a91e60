"""Scores papers by how much they are like those that a reader liked. All readers share one space."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.stats import median_abs_deviation
from sklearn.preprocessing import normalize

from digest.archive.index import Index
from digest.model import Paper, Work
from digest.themes.features import Weights, kept_weights, weigh
from digest.themes.space import NEIGHBOURS, SMALL_POOL, Points, Terms, among_neighbours, embed

# A paper is near a like if they have this cosine in the subject space and share some words; or share many words.
NEAR, SOME_WORDS, MANY_WORDS = 0.62, 0.06, 0.16
# A reader may like unrelated subjects, so a paper is also compared with only so many of their likes.
NEAREST_LIKES = 5
# A near paper is picked if it stands so many deviations above the median paper. No paper of a broad subject does, so
# this share of the way to the best paper is enough too.
STANDS_OUT, NEARLY_BEST = 5.5, 0.7
# So many times near enough, a paper need not stand out. From the cosine on, it is the like itself.
VERY_NEAR, SAME_TEXT = 1.6, 0.9


class Likeness(NamedTuple):
    """For each paper of the space."""

    scores: Points  # in standard deviations
    nearest: NDArray[np.intp]  # the like
    closeness: Points  # to that like; from 1 on, they are on one subject
    is_alike: NDArray[np.bool_]


class Tastes:
    """Compares the papers of a pool with any reader's likes and dislikes."""

    def __init__(self, pool: Sequence[Paper], index: Index) -> None:
        texts = {paper.id: paper.text for paper in pool}
        weights = kept_weights(index, texts.values())
        self._rows = {paper: row for row, paper in enumerate(texts)}
        self._space = Space([weights[text] for text in texts.values()])

    def compare(
        self, papers: Sequence[Paper], likes: Sequence[Work], dislikes: Sequence[Work]
    ) -> tuple[dict[str, tuple[float, Work]], set[str]]:
        """The papers that are alike, each with its score and the nearest like; and those that are unwanted."""
        liked, disliked = (
            self._space.likeness([weigh(work.text) for work in works]) if works else None for works in (likes, dislikes)
        )
        alike, unwanted = {}, set()
        for paper in papers:
            row = self._rows[paper.id]
            if liked and liked.is_alike[row]:
                alike[paper.id] = float(liked.scores[row]), likes[liked.nearest[row]]
            if disliked and disliked.closeness[row] >= max(1, liked.closeness[row] if liked else 0):
                unwanted.add(paper.id)
        return alike, unwanted


class Space:
    def __init__(self, papers: Sequence[Weights]) -> None:
        self._terms = Terms(papers)
        self._points = among_neighbours(embed(self._terms.matrix)) if len(papers) >= SMALL_POOL else None
        self._usual = self._terms.matrix @ np.asarray(self._terms.matrix.mean(axis=0)).ravel()

    def likeness(self, likes: Sequence[Weights]) -> Likeness:
        by_words = (self._terms.matrix @ self._terms.rows_for(likes).T).toarray()
        scores, closeness = _standard(by_words.mean(axis=1) - self._usual), by_words / MANY_WORDS
        if self._points is not None:
            by_subject = self._points @ self._placed(by_words.T, self._points).T
            nearest = np.sort(by_subject, axis=1)[:, -NEAREST_LIKES:]
            scores = (scores + 1.5 * _standard(by_subject.mean(axis=1)) + 0.5 * _standard(nearest.mean(axis=1))) / 3
            closeness = np.maximum(closeness, np.minimum(by_subject / NEAR, by_words / SOME_WORDS))
        closest = closeness.max(axis=1)
        stands_out = scores > _bar(scores, by_words.max(axis=1) < SAME_TEXT)
        is_alike = (closest >= 1) & stands_out | (closest >= VERY_NEAR) & (scores > 0)
        return Likeness(scores, closeness.argmax(axis=1), closest, is_alike)

    @staticmethod
    def _placed(cosines: Points, points: Points) -> Points:
        """A like lies where the papers lie that share most words with it."""
        count = min(2 * NEIGHBOURS, len(points) // 8)
        least = np.partition(cosines, -count, axis=1)[:, -count, None]
        return np.asarray(normalize(csr_matrix(np.where(cosines >= least, cosines**2, 0)) @ points))


def _standard(scores: Points) -> Points:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))


def _bar(scores: Points, is_no_like: NDArray[np.bool_]) -> float:
    median = np.median(scores)
    to_best = scores.max(where=is_no_like, initial=median) - median
    return max(1, float(median + min(STANDS_OUT * median_abs_deviation(scores, scale="normal"), NEARLY_BEST * to_best)))

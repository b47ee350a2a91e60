"""Scores papers by how much they are like the ones that a reader liked."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from digest.themes.features import Weights
from digest.themes.space import SMALL_POOL, Points, Terms, embed, smooth

# The vote of the subject space, beside the SVM's on the words themselves.
SUBJECT_SHARE = 0.5


def likeness(likes: Sequence[Weights], papers: Sequence[Weights]) -> tuple[Points, NDArray[np.intp]]:
    """For each paper, a score in standard deviations, and the liked paper that is nearest."""
    matrix = Terms([*likes, *papers]).matrix
    liked = np.arange(matrix.shape[0]) < len(likes)
    svm = LinearSVC(class_weight="balanced", C=0.1, random_state=0).fit(matrix, liked)
    scores = _standard(svm.decision_function(matrix)[~liked])
    if len(liked) >= SMALL_POOL:
        points = smooth(embed(matrix))
        # The three nearest likes, not all of them: a reader may like two unrelated subjects.
        nearest = np.sort(points[~liked] @ points[liked].T, axis=1)[:, -max(3, len(likes) // 3) :]
        scores = (1 - SUBJECT_SHARE) * scores + SUBJECT_SHARE * _standard(nearest.mean(axis=1))
    return scores, np.asarray((matrix[~liked] @ matrix[liked].T).argmax(axis=1)).ravel()


def _standard(scores: Points) -> Points:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))

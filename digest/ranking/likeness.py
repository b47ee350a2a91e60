"""Finds the papers that are close to some liked ones. All profiles share one space.

A paper's score adds up how near it is to the likes by its words, in the latent space, and by the outline's subjects.
It is *alike* if it is on the very subject of some likes: those that are near each other form a group, and the paper
must be near that group and use its strongest terms. `site/js/ranking.js` tells that in the same way.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize

from digest.archive.index import Index
from digest.config.subjects import SubjectsFile
from digest.model import Paper, Work
from digest.themes.analysis import Weights, terms_of, weights_of
from digest.themes.outline import load_outline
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
# A paper that is not alike is still close if it has this score, and this cosine with the likes' subjects.
STANDS_OUT, SAME_SUBJECTS = 1.0, 0.5


class Likeness(NamedTuple):
    score: float  # in standard deviations
    is_alike: bool
    nearest: list[Work]  # the likes that it is nearest to, the nearest first


class Comparison(NamedTuple):
    """With a row for each paper of the space."""

    scores: Points
    cosines: Points  # by words, with each like
    in_subjects: Points  # the cosine with the likes' subjects
    is_alike: NDArray[np.bool_]


class Tastes:
    """Compares the papers of a pool with any likes and dislikes."""

    def __init__(self, pool: Sequence[Paper], index: Index, outline_file: SubjectsFile | None) -> None:
        papers = {paper.id: paper for paper in pool}
        self._index, self._rows = index, {paper: row for row, paper in enumerate(papers)}
        self._outline = load_outline(outline_file)
        self.pool = list(papers.values())
        self._space = Space(*self._analysed(self.pool))

    def close_to(self, likes: Sequence[Work], papers: Sequence[Paper]) -> dict[str, Likeness]:
        """The papers that are alike, or that stand out by their score and share the likes' subjects."""
        compared = self._space.compare(*self._analysed(likes))
        close = {}
        for paper in papers:
            row = self._rows[paper.id]
            score, is_alike = float(compared.scores[row]), bool(compared.is_alike[row])
            if is_alike or (score >= STANDS_OUT and compared.in_subjects[row] >= SAME_SUBJECTS):
                nearest = [likes[place] for place in np.argsort(-compared.cosines[row])[:NEAREST_LIKES]]
                close[paper.id] = Likeness(max(0, score), is_alike, nearest)
        return close

    def disliked(self, dislikes: Sequence[Work], likes: Sequence[Work], papers: Sequence[Paper]) -> set[str]:
        """The papers that are alike to the dislikes, and no nearer to any like."""
        compared = self._space.compare(*self._analysed(dislikes))
        is_disliked = compared.is_alike
        if likes:
            to_likes = self._space.compare(*self._analysed(likes)).cosines.max(axis=1)
            is_disliked &= compared.cosines.max(axis=1) >= to_likes
        return {paper.id for paper in papers if is_disliked[self._rows[paper.id]]}

    def _analysed(self, works: Sequence[Work]) -> tuple[list[Weights], Points]:
        terms = terms_of(self._index, works, self._outline)
        return weights_of(self._index, works), np.array(list(map(self._outline.evidence, terms)))


def _among_neighbours(own: Points) -> Points:
    graph, points = neighbour_graph(own), own
    for _ in range(2):
        points = normalize(0.35 * points + 0.65 * (graph @ points))
    return np.asarray(normalize(OWN_SHARE * own + (1 - OWN_SHARE) * points))


class Space:
    def __init__(self, papers: Sequence[Weights], evidence: Points) -> None:
        """`evidence` has a row for each paper, and a column for each subject of the outline."""
        self._terms = Terms(papers)
        self._points = _among_neighbours(embed(self._terms.matrix)) if len(papers) >= SMALL_POOL else None
        self._usual = self._terms.matrix @ np.asarray(self._terms.matrix.mean(axis=0)).ravel()
        self._rarity = np.sqrt(np.log((len(papers) + 10) / (1 + (evidence > 0).sum(axis=0))))
        self._subjects = normalize(evidence * self._rarity)

    def compare(self, likes: Sequence[Weights], evidence: Points) -> Comparison:
        vectors = self._terms.rows_for(likes)
        cosines = (self._terms.matrix @ vectors.T).toarray()
        closeness = cosines.max(axis=1)
        is_alike = np.zeros(len(cosines), bool)
        for group in _groups((vectors @ vectors.T).toarray()):
            if len(group) == 1:
                is_alike |= cosines[:, group[0]] >= NEAR_ONE
            else:
                is_alike |= self._are_on(_subject(vectors[group]), closeness < SAME_TEXT)
        liked = normalize(evidence * self._rarity).mean(axis=0)
        by_subjects = _standard(self._subjects @ (liked - self._subjects.mean(axis=0)))
        in_subjects = self._subjects @ liked / (np.linalg.norm(liked) or 1)
        return Comparison((self._by_text(cosines) + by_subjects) / 2, cosines, in_subjects, is_alike)

    def _are_on(self, subject: Points, is_no_like: NDArray[np.bool_]) -> NDArray[np.bool_]:
        cosines = self._terms.matrix @ subject
        is_near = cosines >= max(NEAR, NEARLY_BEST * cosines.max(where=is_no_like, initial=0))
        core = np.argpartition(-subject, min(CORE_TERMS, len(subject)) - 1)[:CORE_TERMS]
        core_weight = (self._terms.matrix[:, core] > 0) @ subject[core] ** 2
        has_core = core_weight >= CORE_SHARE * (subject[core] ** 2).sum()
        return np.asarray((is_near & has_core) | (cosines >= VERY_NEAR))

    def _by_text(self, by_words: Points) -> Points:
        scores = _standard(by_words.mean(axis=1) - self._usual)
        if self._points is None:
            return scores
        latent = self._points @ _placed(by_words.T, self._points).T
        nearest = np.sort(latent, axis=1)[:, -NEAREST_LIKES:]
        return (scores + 1.5 * _standard(latent.mean(axis=1)) + 0.5 * _standard(nearest.mean(axis=1))) / 3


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

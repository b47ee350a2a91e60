"""The papers that are grouped together, and how well a name fits each of them."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from digest.model import Paper
from digest.text.terms import term_id
from digest.text.vocabulary import STOP_WORDS
from digest.text.words import stem, words
from digest.themes.features import Features
from digest.themes.names import clarity, spelling
from digest.themes.space import Terms, points_of
from digest.themes.usage import Usage, Values

Name = tuple[str, ...]  # the keys of one or two phrases

# A paper's fit is its cosine with the centre of the papers that are about the name, plus this times its own chance
# of being about the name.
NAMING = 0.7
# A paper that has none of a name's phrases gets only this share of its cosine.
UNNAMED = 0.88
# It gets less still if fewer than this share of the papers nearby have one: "Bats" must not draw all mammals.
SUPPORT = 0.45
# The papers that are surely about a name say most about where it lies.
CENTRE_POWER = 1.5
# A pool of n papers has about √n themes. A name that takes in more papers than so many of them describes the whole
# digest, not one theme, and draws papers less.
BROADEST = 1.5
# How much an unclear name is held back: at 1, it would lose all of its fit.
CLARITY = 0.55


class Pool:
    def __init__(self, papers: Sequence[Paper], features: Features) -> None:
        self.papers, self.size = papers, len(papers)
        self.usage = Usage((features.phrases[paper.id] for paper in papers), features.glossary)
        self._terms = Terms([features.weights[paper.text] for paper in papers])
        vectors = np.array([features.vectors[p.text] for p in papers], np.float64) if features.vectors else None
        self._points, self._stretch = points_of(self._terms, vectors)
        self.fit = cache(self._fit)

    def _fit(self, name: Name) -> Values:
        use = self.usage.of(*name)
        chances, named = use.dense(self.size), np.zeros(self.size, bool)
        if not len(use.rows):
            return chances
        named[use.rows] = True
        for key in name:
            named |= self._terms.rows_with_all(self._stems(key))
        weights = chances**CENTRE_POWER
        centre = weights[use.rows] @ self._points[use.rows]
        # Each paper is compared with the centre of the others, or a phrase of few papers would fit them by itself.
        dots = self._points @ centre
        cosines = (dots - weights) / np.sqrt((centre @ centre - 2 * weights * dots + weights**2).clip(min=1e-9))
        closeness = (cosines * self._stretch).clip(0, 1)
        support = (closeness[named] ** 3).sum() / ((closeness**3).sum() or 1)
        closeness[~named] *= UNNAMED * min(1, support / SUPPORT)
        narrowness = min(1, BROADEST * math.sqrt(self.size) / chances.sum()) ** 0.5
        clear = max(clarity(key, self.usage.of(key)) for key in name) if len(name) == 1 else 1
        return np.asarray((closeness + NAMING * chances) * narrowness * (1 - CLARITY * (1 - clear)))

    @staticmethod
    def _stems(key: str) -> list[int]:
        return [term_id(stem(word)) for word in words(key) if word not in STOP_WORDS]

    def spelled(self, key: str) -> str:
        use = self.usage.of(key)
        return spelling(key, [self.papers[row] for row in use.likeliest_first], self.usage.glossary)

"""Puts today's papers into themes, and founds the themes that are missing.

A theme is its name: it lies where the papers lie that are about the name, so it cannot drift away from it. Today's
papers are pooled with a bounded sample of the archive. Any phrase of theirs becomes a theme if it would fit the pool
better than the present themes do, by enough to be worth another heading. Then each paper joins its best fit, or none.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from digest.model import Paper, Theme
from digest.text.words import phrase_key
from digest.themes import Grouping
from digest.themes.describe import Description, descriptions, keywords, with_second
from digest.themes.features import Features
from digest.themes.ids import new_id
from digest.themes.names import as_name, clarity, core_of, keys_of, share_a_word, without_vaguer_words
from digest.themes.pool import NAMING, Name, Pool
from digest.themes.revise import may_be_revised, renamed
from digest.themes.usage import Values, code_of

# What a paper is worth under "Other": a theme gains only from fits above this.
UNPLACED = 0.25
# What a new theme must gain in a pool of 120, and how that grows with the pool. Topics take the finer subjects.
HEADING_COST = 1.45
COST_POWER = 0.68
# Below the first fit a paper goes to "Other". Once that holds this share of an edition, only those below the second.
FITS, BARELY_FITS = 0.5, 0.12
OTHER_SHARE = 0.15
# An edition of n papers should have at most this times √n themes, and may always have the second number.
THEMES_AN_EDITION, FEWEST_THEMES = 1.2, 8
# The total loss of fit past which a theme is missed too much to sit an edition out.
MISSED = 1.2
TWIN_SHARE = 0.45
# A new theme was split from an old one if it takes this share of the old one's papers in the pool.
SPLIT_SHARE = 0.3


def group(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], features: Features, day: str
) -> Grouping:
    new = sorted(new, key=lambda paper: paper.id)  # the order of reading must not matter
    pool = Pool([*new, *sorted(context, key=lambda paper: paper.id)], features)
    founder = Founder(pool, len(new), themes, features.candidates, day)
    founder.split_pairs()
    founder.found_missing()
    placed = [_follow_merge(_pin(paper, themes), themes) for paper in _place(new, founder.fits())]
    used = {paper.theme for paper in placed}
    changed = [
        theme for theme in founder.changed.values() if theme.id in {*used, *themes} or theme.id in founder.halves
    ]
    known = {*themes, *(theme.id for theme in changed)}
    return Grouping([p if p.near_theme in known else replace(p, near_theme=None) for p in placed], changed)


class Founder:
    def __init__(self, pool: Pool, new: int, themes: Mapping[str, Theme], candidates: Sequence[str], day: str) -> None:
        self._pool, self._new, self._themes, self._day = pool, new, themes, day
        self._names = {theme.id: name for theme in themes.values() if (name := keys_of(theme, pool.usage.glossary))}
        self._filed = np.array([paper.theme or "" for paper in pool.papers])
        self._cost = HEADING_COST * (pool.size / 120) ** COST_POWER
        least = 2 if pool.size < 40 else 3
        uses = {key: pool.usage.of(key) for key in candidates}
        clear = [key for key, use in uses.items() if len(use.about) >= least and clarity(key, use)]
        self._candidates = without_vaguer_words(clear, pool.usage)
        self.changed: dict[str, Theme] = {}
        self.halves: set[str] = set()

    def fits(self) -> dict[str, Values]:
        return {theme: self._pool.fit(name) for theme, name in self._names.items()}

    def _best(self, without: str = "") -> Values:
        others = (fit for theme, fit in self.fits().items() if theme != without)
        return np.asarray(np.max([np.full(self._pool.size, UNPLACED), *others], axis=0))

    def split_pairs(self) -> None:
        """A theme called "A and B" splits once each half is worth a heading. Its id goes on with the larger."""
        for theme in self._themes.values():
            name = self._names.get(theme.id, ())
            if len(name) == 2 and not theme.has_operators_name and may_be_revised(theme, self._day):
                halves, rest = [self._pool.fit((key,)) for key in name], self._best(without=theme.id)
                apart, together = np.max([rest, *halves], axis=0), np.maximum(rest, self._pool.fit(name))
                if apart.sum() - together.sum() >= self._cost:
                    second_is_larger = np.mean((halves[1] > halves[0])[self._filed == theme.id].tolist() or [0]) > 0.5
                    larger, smaller = name[::-1] if second_is_larger else name
                    self._names[theme.id] = (larger,)
                    self.changed[theme.id] = renamed(theme, *self._described(theme.id), self._day)
                    self.halves.add(self._found(smaller, split_from=theme.id))

    def found_missing(self) -> None:
        founded = [self._found(key) for key in self._worth_founding()]
        for theme in founded:
            ranked = self._ranked(theme)
            if first := next((found for found in ranked if (found.key,) == self._names[theme]), None):
                self._names[theme] = tuple(found.key for found in with_second(first, ranked, self._taken()))
            name, text, words = self._described(theme)
            self.changed[theme] = replace(
                self.changed[theme],
                name=text,
                subject=text,
                phrases=name,
                keywords=words,
                split_from=self._parent(theme),
            )

    def _worth_founding(self) -> Iterator[str]:
        """The greatest gain first. A gain only shrinks as others are chosen, so few must be worked out again."""
        best = self._best()
        queue = [(-np.inf, key) for key in self._candidates]
        while queue:
            key = heapq.heappop(queue)[1]
            gain = float((self._pool.fit((key,)) - best).clip(min=0).sum())
            if gain < self._cost or self._takes_one_paper(self._pool.fit((key,)) > best):
                continue
            if queue and gain < -queue[0][0]:
                heapq.heappush(queue, (-gain, key))
            elif not any(self._are_twins(key, other) for name in self._names.values() for other in name):
                best = np.maximum(best, self._pool.fit((key,)))
                yield key

    def _takes_one_paper(self, members: np.ndarray) -> bool:
        """Published papers stay where they are, so one new paper is no reason to divide their theme."""
        return bool(members[: self._new].sum() < 2 and (self._filed[members] != "").mean() > 0.5)

    def _are_twins(self, one: str, other: str) -> bool:
        """A narrower name is no twin of a broader one, unless it has most of its papers."""
        papers = [self._pool.usage.of(key).about for key in (one, other)]
        is_same = share_a_word(one, other) and len(np.intersect1d(papers[0], papers[1])) >= TWIN_SHARE * max(
            map(len, papers)
        )
        return is_same or core_of(one) == core_of(other)

    def _found(self, key: str, split_from: str | None = None) -> str:
        theme = new_id("theme", key, {*self._themes, *self._names})
        self._names[theme] = (key,)
        name = as_name([self._pool.spelled(key)])
        self.changed[theme] = Theme(
            id=theme, name=name, subject=name, phrases=(key,), founded_on=self._day, split_from=split_from
        )
        return theme

    def _members(self, theme: str) -> np.ndarray:
        return np.asarray(self._pool.fit(self._names[theme]) > self._best(without=theme))

    def _ranked(self, theme: str) -> list[Description]:
        return descriptions(np.flatnonzero(self._members(theme)), self._candidates, self._pool.usage)

    def _described(self, theme: str) -> tuple[Name, str, tuple[str, ...]]:
        name = self._names[theme]
        words = tuple(map(self._pool.spelled, keywords(name, self._ranked(theme))))
        return name, as_name(map(self._pool.spelled, name)), words

    def _taken(self) -> set[int]:
        return {code_of(key) for name in self._names.values() for key in name}

    def _parent(self, theme: str) -> str | None:
        members = self._members(theme)
        olds, taken = np.unique(self._filed[members & (self._filed != "")], return_counts=True)
        if not len(olds) or taken.max() < SPLIT_SHARE * max(members.sum(), (self._filed == olds[taken.argmax()]).sum()):
            return None
        return str(olds[taken.argmax()])


def _place(new: Sequence[Paper], fits: Mapping[str, Values]) -> list[Paper]:
    new = [replace(paper, theme=None, near_theme=None, fit=0.0) for paper in new]
    if not fits:
        return list(new)
    ids = list(fits)
    table = _without_thin_themes(np.array([fit[: len(new)] for fit in fits.values()]).T)
    threshold = np.clip(np.quantile(table.max(axis=1), OTHER_SHARE, method="lower"), BARELY_FITS, FITS)
    placed = []
    for paper, row in zip(new, table, strict=True):
        best, *others = np.argsort(-row, kind="stable")[:2]
        if row[best] >= threshold:
            near = ids[others[0]] if others else None
            paper = replace(paper, theme=ids[best], near_theme=near, fit=round(float(row[best]) / (1 + NAMING), 2))
        placed.append(paper)
    return placed


def _without_thin_themes(table: Values) -> Values:
    """Keeps an edition readable: while it has too many themes, the one that is missed least sits it out."""
    while len(np.unique(best := table.argmax(axis=1))) > max(FEWEST_THEMES, THEMES_AN_EDITION * len(table) ** 0.5):
        top_two = np.partition(table, -2, axis=1)[:, -2:].clip(min=UNPLACED)
        loss = np.bincount(best, weights=top_two[:, 1] - top_two[:, 0], minlength=table.shape[1])
        loss[np.bincount(best, minlength=len(loss)) == 0] = np.inf
        if loss.min() > MISSED:
            break
        table[:, np.isinf(loss)] = -1
        table[:, loss.argmin()] = -1
    return table


def _pin(paper: Paper, themes: Mapping[str, Theme]) -> Paper:
    pinned = [theme for theme in themes.values() if theme.pinned]
    text = phrase_key(paper.text) if pinned else ""
    hits = {theme.id: sum(text.count(phrase_key(keyword)) for keyword in theme.pinned) for theme in pinned}
    if not any(hits.values()):
        return paper
    return replace(paper, theme=max(hits, key=lambda theme: hits[theme]), near_theme=paper.theme, fit=0.8)


def _follow_merge(paper: Paper, themes: Mapping[str, Theme]) -> Paper:
    """A merged theme still draws papers, for the theme that took it in."""
    theme = themes.get(paper.theme or "")
    return replace(paper, theme=theme.merged_into) if theme and theme.merged_into else paper

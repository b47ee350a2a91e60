"""Holds each theme to its subject.

A theme that followed its recent papers would wander, until "Survival prediction" held everything on sensor fusion.
So only its exemplars, and those of its papers that still name its subject, say where it lies.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from digest.model import Paper, Theme
from digest.text.terms import term_id
from digest.text.vocabulary import STOP_WORDS
from digest.text.words import stem, words
from digest.themes.groups import Pool, Rows
from digest.themes.space import Points, centroid

Mask = NDArray[np.bool_]

# Cosine between centres above which a group may be a theme that exists already, and the same in plain TF-IDF.
SAME_THEME = 0.55
SAME_THEME_PLAIN = 0.15
# A theme claims a group only if this share of the group names its subject.
SUPPORT = 0.25
# A paper that names the subject is drawn to the theme; a theme with no group today draws others less.
NAMING_BONUS = 1.12
ASLEEP = 0.85
# How far a paper is placed by its own words rather than by its neighbours'.
OWN_SHARE = 0.5


@dataclass
class Anchor:
    centre: Points
    on_subject: Mask  # by row of the pool
    awake: bool = False


def pulls(pool: Pool, anchors: Iterable[Anchor], count: int) -> Points:
    """How strongly each theme (a column) draws each of the pool's first papers."""
    points = (1 - OWN_SHARE) * pool.points[:count] + OWN_SHARE * pool.own_points[:count]
    columns = [
        points @ anchor.centre * np.where(anchor.on_subject[:count], NAMING_BONUS, 1 if anchor.awake else ASLEEP)
        for anchor in anchors
    ]
    return np.array(columns).T


def mention_subject(pool: Pool, subject: str) -> Mask:
    parts = [{term_id(stem(w)) for w in words(part) if w not in STOP_WORDS} for part in subject.split(" and ")]
    on_subject = np.zeros(len(pool.points), bool)
    for part in filter(None, parts):
        on_subject |= np.logical_and.reduce([pool.terms.rows_with(term) for term in part])
    return on_subject


def known_anchors(papers: Sequence[Paper], pool: Pool, themes: Mapping[str, Theme]) -> dict[str, Anchor]:
    row_of = {paper.id: row for row, paper in enumerate(papers)}
    theme_of = np.array([paper.theme or "" for paper in papers])
    anchors = {}
    for theme in themes.values():
        on_subject = mention_subject(pool, theme.subject)
        exemplars = [row_of[paper] for paper in theme.exemplars if paper in row_of]
        members = np.flatnonzero((theme_of == theme.id) & on_subject).tolist()
        if halves := [centroid(pool.points[rows]) for rows in (exemplars, members) if rows]:
            anchors[theme.id] = Anchor(centroid(np.array(halves)), on_subject)
    return anchors


def claim_groups(pool: Pool, anchors: Mapping[str, Anchor]) -> list[tuple[Rows, bool]]:
    """Wakes the themes that claim a group. Returns the other groups, and whether each is far from every theme."""
    unclaimed, claims = [], []
    for rows in pool.groups:
        centre = centroid(pool.points[rows])
        closeness = {theme: float(centre @ anchor.centre) for theme, anchor in anchors.items()}
        close = [theme for theme in anchors if closeness[theme] >= (SAME_THEME_PLAIN if pool.plain else SAME_THEME)]
        if named := [theme for theme in close if anchors[theme].on_subject[rows].mean() >= SUPPORT]:
            claims.append((anchors[max(named, key=closeness.__getitem__)], centre))
        else:
            unclaimed.append((rows, not close))
    for anchor, centre in claims:
        if not anchor.awake:  # its largest group sharpens it for the day
            anchor.centre, anchor.awake = centroid(np.array([anchor.centre, 0.7 * centre])), True
    return unclaimed

"""Puts today's papers into themes, and founds the themes that are missing.

They are pooled with the archive's latest papers. Each starts under the heading that fits it best. Where the outline
knows nothing, or one subject has most of the papers, their own phrases become headings. Thin headings fold into broader
ones. Those that are left seed k-means, which gives each paper its place.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from digest.model import Paper, Theme
from digest.text.mentions import mentions
from digest.themes.features import Features
from digest.themes.headings import Headings
from digest.themes.names import core_of, is_name, without_vaguer_words
from digest.themes.pool import Pool
from digest.themes.usage import Rows, Values

Flags = NDArray[np.bool_]

OTHER = -1
PINNED_FIT = 0.8
# A paper that fits its heading less than this goes to "Other". Once that has this share of an edition, less will do.
FITS, OTHER_SHARE, BARELY_FITS = 0.65, 0.09, 0.35
# The outline has no subject for a paper whose best fit is less than this.
FITS_WELL = 0.8
# An edition of n papers has at most this times √n themes, and may always have the second number.
THEMES_AN_EDITION, FEWEST_THEMES = 1.5, 8
# To found a theme, a narrow subject or a phrase needs so many papers an edition, in editions of at least this size.
NARROW_PAPERS, USUAL_EDITION = 3, 120
# In that mean over the pool, today's papers count so many times.
TODAYS_WEIGHT = 3
# When there are too many headings, one that is a theme already, or is broad, counts for so much more.
STANDING, BROAD = 2.0, 1.5
# A subject with the first share of the pool is divided by phrases. With the second it is the digest's own subject, and
# names no theme. Neither holds for fewer papers than the third number.
CROWDED, SHARED_BY_ALL, WORTH_DIVIDING = 1 / 3, 0.55, 25
# A phrase is a subject if the papers about it are each other's neighbours so many times as often as by chance.
COHESION = 1.7


@dataclass(frozen=True)
class Grouping:
    papers: list[Paper]
    themes: list[Theme]  # those that were founded


def assign_themes(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], features: Features, day: str
) -> Grouping:
    with threadpool_limits(1):  # more threads gain nothing here, and their number would change the last digits
        return _group(new, context, themes, features, day)


def _group(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], features: Features, day: str
) -> Grouping:
    new = sorted(new, key=lambda paper: paper.id)  # the order of reading must not matter
    headings = Headings(Pool([*new, *sorted(context, key=lambda paper: paper.id)], features), themes)
    weights = np.array([TODAYS_WEIGHT] * len(new) + [1] * len(context), float)
    weights *= max(USUAL_EDITION, len(new)) / weights.sum()
    divide(headings, features.candidates, weights)
    columns = _clustered(headings, _folded(headings, len(new), weights), len(new))
    columns[_misfits(headings.fits, columns[: len(new)])] = OTHER
    pins = [_pinned_to(paper, themes) for paper in new]
    columns[[row for row, pin in enumerate(pins) if pin]] = OTHER
    used = [column for column in np.unique(columns[: len(new)]).tolist() if column != OTHER]
    founded = [headings.found(c, np.flatnonzero(columns == c), day) for c in used if not headings.theme_of(c)]
    ids = {column: theme.id for column in used if (theme := headings.theme_of(column))}
    placed = []
    for paper, pin, column, fits in zip(new, pins, columns.tolist(), headings.fits, strict=False):
        near = max((other for other in used if other != column), key=fits.__getitem__, default=OTHER)
        fit = PINNED_FIT if pin else 0.0 if column == OTHER else round(min(1, float(fits[column]) / 1.2), 2)
        paper = replace(paper, theme=pin or ids.get(column), near_theme=ids.get(near), fit=fit)
        placed.append(_follow_merge(paper, themes))
    return Grouping(placed, founded)


def best_columns(fits: Values, least: float = BARELY_FITS) -> Rows:
    return np.where(fits.max(axis=1) >= least, fits.argmax(axis=1), OTHER)


def divide(headings: Headings, candidates: Sequence[str], weights: Values) -> None:
    """Adds phrases for the papers that the outline cannot tell apart, and takes away what they all share."""
    pool, outline = headings.pool, headings.outline
    if outline.is_replaced:
        return
    subjects = best_columns(headings.fits[:, : len(outline.subjects)], FITS_WELL)
    under = [place for subject in subjects[subjects != OTHER] for place in outline.lineage(subject)]
    shared = np.flatnonzero(np.bincount(under) > max(WORTH_DIVIDING, SHARED_BY_ALL * pool.size)).tolist()
    crowded = np.flatnonzero(np.bincount(subjects + 1) > max(WORTH_DIVIDING, CROWDED * pool.size)) - 1
    is_loose = np.isin(subjects, [OTHER, *shared, *crowded])
    is_loose |= (headings.fits[:, np.intersect1d(shared, crowded).astype(np.intp)] >= BARELY_FITS).any(axis=1)
    is_loose &= headings.fits.argmax(axis=1) < len(outline.subjects)  # no phrase has them yet
    _add_phrases(headings, candidates, is_loose, subjects == OTHER, weights)
    is_divided = np.isin(subjects, shared) & (headings.fits.argmax(axis=1) >= len(outline.subjects))
    barred = [p for p in shared if not headings.is_operators(p) and (is_divided.any() or p not in crowded)]
    if barred:
        headings.fits[:, : len(outline.subjects)] = pool.subject_fits(without=barred)


def _add_phrases(
    headings: Headings, candidates: Sequence[str], is_loose: Flags, is_unknown: Flags, weights: Values
) -> None:
    """Each time, the phrase that most of the papers still loose are about."""
    pool = headings.pool

    def divides(about: Rows) -> bool:
        if len(about) < fewest_papers(pool) or is_loose[about].mean() < 0.6:
            return False
        if len(about) > max(WORTH_DIVIDING, CROWDED * pool.size):
            return False
        by_chance = min(0.25, len(about) / pool.size) * pool.graph[about].sum()
        return bool(pool.graph[about][:, about].sum() >= COHESION * by_chance)

    keys = [key for key in candidates if divides(pool.usage.of(key).about)] if is_loose.any() else []
    uses = {key: pool.usage.of(key) for key in keys}
    keys = [key for key, use in uses.items() if is_name(key, use, pool.outline, is_unknown[use.about].mean() > 0.6)]
    keys = without_vaguer_words(keys, pool.usage)
    while keys:
        taken = {core_of(key) for name in headings.phrases.values() for key in name}
        keys = [key for key in keys if core_of(key) not in taken]
        gains = [(weights * is_loose) @ pool.usage.of(key).dense(pool.size) for key in keys]
        if not keys:
            return
        about = pool.usage.of(key := keys.pop(int(np.argmax(gains)))).about
        if is_loose[about].mean() > 0.5 and weights[about][is_loose[about]].sum() >= NARROW_PAPERS:
            headings.add_phrase(pool.name_for(key), (key,))
            is_loose[about] = False


def fewest_papers(pool: Pool) -> int:
    return 2 if pool.size < 40 else 3


def _folded(headings: Headings, new: int, weights: Values) -> Rows:
    """Each paper's heading, once those that are too thin or too many have gone."""
    fits, columns = headings.fits, best_columns(headings.fits)
    most = max(FEWEST_THEMES, THEMES_AN_EDITION * new**0.5)

    def is_thin(column: int) -> bool:
        members = (columns == column) & (fits[:, column] >= FITS)
        if headings.theme_of(column):
            return False
        if headings.is_narrow(column):
            return bool(members.sum() < fewest_papers(headings.pool) or weights[members].sum() < NARROW_PAPERS)
        return bool(members.sum() < 2)

    def support(column: int) -> float:
        counts_for = (STANDING if headings.theme_of(column) else 1) * (1 if headings.is_narrow(column) else BROAD)
        return float(weights[columns == column].sum() * counts_for)

    while True:
        todays = set(columns[:new].tolist()) - {OTHER}
        foldable = sorted(column for column in todays if not headings.is_operators(column))
        if thin := list(filter(is_thin, foldable)):
            column = max(thin, key=lambda column: len(headings.lineage(column)))  # the narrowest first
        elif foldable and len(todays) > most:
            column = min(foldable, key=support)
        else:
            return columns
        choices = np.array([*headings.lineage(column)[1:], *sorted(todays - {column})], np.intp)
        members = columns == column
        best = best_columns(fits[members][:, choices]) if len(choices) else np.full(members.sum(), OTHER)
        columns[members] = np.append(choices, OTHER)[best]


def _clustered(headings: Headings, seeds: Rows, new: int) -> Rows:
    """K-means over the papers' words and their fits. A paper that does not fit its cluster stays where it was."""
    used = np.setdiff1d(seeds[:new], [OTHER])
    if len(used) < 2:
        return seeds
    rows = np.flatnonzero(np.isin(seeds, used))
    fits = headings.fits[rows][:, used]
    is_seed = seeds[rows, None] == used
    points = np.hstack([headings.pool.points[rows], normalize(np.where(is_seed, fits.max(axis=1)[:, None], fits) ** 3)])
    centres = np.array([points[members].mean(axis=0) for members in is_seed.T])
    clusters = KMeans(len(used), init=centres, n_init=1, max_iter=5).fit_predict(points)
    columns = seeds.copy()
    columns[rows] = np.where(fits[np.arange(len(rows)), clusters] >= BARELY_FITS, used[clusters], seeds[rows])
    return columns


def _misfits(fits: Values, columns: Rows) -> Rows:
    """The papers that fit their heading too poorly, the worst first, as far as "Other" has room."""
    own = np.where(columns == OTHER, 0, fits[np.arange(len(columns)), columns])
    worst = np.argsort(own, kind="stable")[: math.ceil(OTHER_SHARE * len(columns))]
    return worst[own[worst] < FITS]


def _pinned_to(paper: Paper, themes: Mapping[str, Theme]) -> str | None:
    pinned = [theme for theme in themes.values() if theme.pinned]
    hits = {theme.id: sum(mentions(paper.text, keyword) for keyword in theme.pinned) for theme in pinned}
    return max(hits, key=hits.__getitem__) if any(hits.values()) else None


def _follow_merge(paper: Paper, themes: Mapping[str, Theme]) -> Paper:
    """A merged theme still draws papers, for the theme that took it in or for "Other"."""
    if theme := themes.get(paper.theme or ""):
        standing = themes[theme.merged_into or theme.id]
        return replace(paper, theme=None if standing.dissolved else standing.id)
    return paper

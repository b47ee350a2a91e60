"""Gives today's papers their subjects, and each the one heading that it stands under.

They are pooled with the archive's latest papers, and pool.py says how well each heading fits each. A paper belongs to
its best subject, however few share it; to those that its title names, or else a second that fits nearly as well; and to
the broad subject above each. Its heading is its best subject, or the broad one above that where this is unsure.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from digest.archive.index import Index
from digest.config.home import Home
from digest.model import Paper, Theme, Work
from digest.text.mentions import mentions
from digest.themes.dividing import divide
from digest.themes.headings import OTHER, Headings, best_columns
from digest.themes.outline import key_of
from digest.themes.pool import Pool
from digest.themes.usage import Rows

# A paper that fits no subject this well has none.
FITS = 0.55
# A second subject needs this fit, and this much evidence in the paper's own words.
SECOND_FIT, SECOND_EVIDENCE = 0.7, 0.25
# A narrow subject is the heading if it has this share of the evidence in the paper's own words; if the title tells it;
# or if its name is used this much, which is in the opening sentence and once more.
SURE_OF_NARROW, NAMED = 0.85, 4.5
# A broad subject with this share of the pool, and so many papers, is the digest's own field.
MAIN_SHARE, FEWEST_IN_MAIN = 0.25, 25


@dataclass(frozen=True)
class Grouping:
    papers: list[Paper]
    themes: list[Theme]  # those that they have, some of which are new


def assign_themes(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], index: Index, home: Home, day: str
) -> Grouping:
    new = sorted(new, key=lambda paper: paper.id)  # the order of reading must not matter
    with threadpool_limits(1):  # more threads gain nothing here, and their number would change the last digits
        headings = Headings(Pool([*new, *sorted(context, key=lambda paper: paper.id)], index, home), themes)
        divide(headings, len(new))
        best = _clustered(headings, best_columns(headings.fits, FITS), len(new))
    main = _main_subjects(headings, best)
    subjects = [_subjects_of(headings, row, int(best[row])) for row in range(len(new))]
    pins = [_pinned_to(paper, themes) for paper in new]

    def theme_id(column: int) -> str | None:
        """A merged theme still draws papers, for the theme that took it in or for "Other"."""
        theme = headings.theme_for(column, np.flatnonzero(best == column), day)
        theme = themes[theme.merged_into] if theme.merged_into else theme
        return None if theme.dissolved else theme.id

    placed = []
    for row, columns in enumerate(subjects):
        column = _heading(headings, row, columns[0], main) if columns else OTHER
        ids = [pins[row], *map(theme_id, columns), *(theme_id(headings.broad_of(each)) for each in columns)]
        if pin := pins[row]:
            heading, fit, ids = pins[row], 0.8, [*ids, themes[pin].within]
        elif column == OTHER:
            heading, fit = None, 0.0
        else:
            heading, fit = theme_id(column), round(min(1, float(headings.fits[row, column]) / 1.2), 2)
        own = tuple(dict.fromkeys(filter(None, ids)))
        placed.append(replace(new[row], theme=heading, themes=own, fit=fit, is_nested=True))
    return Grouping(placed, list(headings.used.values()))


def _clustered(headings: Headings, seeds: Rows, new: int) -> Rows:
    """Each paper's best heading, after k-means over the papers' words and fits. It moves only to one that fits it."""
    used = np.setdiff1d(seeds[:new], [OTHER])
    if len(used) < 2:
        return seeds
    rows = np.flatnonzero(np.isin(seeds, used))
    fits = headings.fits[rows][:, used]
    points = np.hstack([headings.pool.points[rows], normalize(fits**3)])
    centres = np.array([points[seeds[rows] == column].mean(axis=0) for column in used])
    clusters = KMeans(len(used), init=centres, n_init=1, max_iter=5).fit_predict(points)
    best = seeds.copy()
    best[rows] = np.where(fits[np.arange(len(rows)), clusters] >= 0.9 * fits.max(axis=1), used[clusters], seeds[rows])
    return best


def _subjects_of(headings: Headings, row: int, best: int) -> list[int]:
    """The best, and those that its title names; or else one more that fits nearly as well."""
    fits, own, paper = headings.fits[row], headings.own_evidence(row), headings.pool.papers[row]
    named = [max(subjects, key=fits.__getitem__) for subjects in headings.outline.named_in(paper)]
    fitting = np.flatnonzero((fits >= SECOND_FIT) & (own >= SECOND_EVIDENCE)).tolist()
    chosen = [] if best == OTHER else [best]
    for others, most in ((filter(fits.__getitem__, named), 3), (fitting, 2)):
        for column in sorted(others, key=lambda column: -own[column] * fits[column]):
            if len(chosen) < most and column not in (*chosen, *map(headings.broad_of, chosen)):
                chosen.append(column)
    return chosen


def _heading(headings: Headings, row: int, best: int, main: set[int]) -> int:
    """How many papers like it came that day has no say."""
    broad = headings.broad_of(best)
    if broad == best or broad in main or headings.is_operators(best):
        return best
    pool = headings.pool
    is_in_title = any(best in subjects for subjects in headings.outline.named_in(pool.papers[row]))
    in_abstract = headings.outline.terms_of(Work(abstract=pool.papers[row].abstract))
    is_named = in_abstract.get(key_of(headings.names[best]), 0) >= NAMED
    has_no_rival = pool.own[row, best] > SURE_OF_NARROW * pool.own[row].sum()
    return best if is_in_title or is_named or has_no_rival else broad


def _main_subjects(headings: Headings, best: Rows) -> set[int]:
    """The broad subjects that make up the digest's own field. Their names would tell its papers too little apart."""
    sizes = Counter(map(headings.broad_of, best.tolist()))
    return {column for column, size in sizes.items() if size >= max(FEWEST_IN_MAIN, MAIN_SHARE * len(best))}


def _pinned_to(paper: Paper, themes: Mapping[str, Theme]) -> str | None:
    pinned = [theme for theme in themes.values() if theme.pinned]
    hits = {theme.id: sum(mentions(paper.text, keyword) for keyword in theme.pinned) for theme in pinned}
    best = themes[max(hits, key=hits.__getitem__)] if any(hits.values()) else None
    return (best.merged_into or best.id) if best else None

"""Makes the papers' own phrases into headings, where the outline knows nothing or one subject has most of the pool."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from digest.text.keys import key_words
from digest.themes.analysis import candidates
from digest.themes.headings import FITS_WELL, OTHER, Headings, best_columns
from digest.themes.names import core_of, is_name, without_vaguer_words
from digest.themes.pool import Pool
from digest.themes.usage import Rows, Use

Flags = NDArray[np.bool_]

# Shares of the pool. Phrases divide a CROWDED subject. They also divide the papers that have no narrower subject than a
# broad one that is SHARED_BY_ALL. Either needs more papers than WORTH_DIVIDING.
CROWDED, SHARED_BY_ALL, WORTH_DIVIDING = 1 / 3, 0.55, 25
# A phrase is a subject if the papers about it are each other's neighbours so many times as often as by chance.
COHESION = 1.7
# It needs this share of the pool, and three papers.
LEAST_SHARE = 0.02


def divide(headings: Headings, new: int) -> None:
    """`new` is how many of the pool's first papers are today's. A paper that no phrase draws keeps its subject."""
    pool, count = headings.pool, len(headings.outline.subjects)
    if headings.outline.is_replaced:
        return
    subjects = best_columns(headings.fits[:, :count], FITS_WELL)
    known = subjects[subjects != OTHER]
    sizes = np.bincount(known, minlength=count)
    crowded = np.flatnonzero(sizes > max(WORTH_DIVIDING, CROWDED * pool.size)).tolist()
    with_parts = np.bincount(pool.broad[known], minlength=count)
    shared = np.flatnonzero(with_parts > max(WORTH_DIVIDING, SHARED_BY_ALL * pool.size)).tolist()
    needs_phrase = np.isin(subjects, [OTHER, *crowded, *shared])
    needs_phrase &= headings.fits.argmax(axis=1) < count  # no phrase has them yet
    own_words = _words_for(crowded, pool)

    def may_name(key: str, use: Use) -> bool:
        if own_words.issuperset(key.split()):  # it would only be another name for the crowded subject
            return False
        if crowded and " " not in key and key not in pool.outline.terms_of_art:  # such as "treatments"
            return False
        return is_name(key, use, pool.outline, stands_apart=(subjects[use.about] == OTHER).mean() > 0.6)

    _add_phrases(headings, np.flatnonzero(needs_phrase[:new]), needs_phrase, may_name)
    # The terms that all papers use tell none apart, so their subject keeps only the papers that fit no other well.
    general = [column for column in shared if column not in crowded and not headings.is_operators(column)]
    if general:
        as_last_resort = headings.fits[:, general].clip(max=FITS_WELL)
        headings.fits[:, :count] = pool.subject_fits(without=general)
        headings.fits[:, general] = as_last_resort


def _words_for(crowded: list[int], pool: Pool) -> set[str]:
    """The everyday words for these subjects, and the words that two fifths of the papers use."""
    if not crowded:
        return set()
    sample = pool.papers[:300]
    counts = Counter(word for paper in sample for word in set(key_words(paper.text)))
    subjects = [pool.outline.subjects[column] for column in crowded]
    listed = {word for subject in subjects for text in (subject.name, *subject.words) for word in key_words(text)}
    return listed | {word for word, count in counts.items() if count > 0.4 * len(sample)}


def _add_phrases(headings: Headings, todays: Rows, needs_phrase: Flags, may_name: Callable[[str, Use], bool]) -> None:
    """Each time, the phrase that most of the papers which still need one are about."""
    pool = headings.pool
    fewest = max(2 if pool.size < 40 else 3, LEAST_SHARE * pool.size)

    def divides(key: str) -> bool:
        about = (use := pool.usage.of(key)).about
        if not fewest <= len(about) <= max(WORTH_DIVIDING, CROWDED * pool.size) or needs_phrase[about].mean() < 0.6:
            return False
        by_chance = min(0.25, len(about) / pool.size) * pool.graph[about].sum()
        is_cohesive = pool.graph[about][:, about].sum() >= COHESION * by_chance
        return bool(is_cohesive) and may_name(key, use)

    keys = list(filter(divides, candidates(pool.index, [pool.papers[row] for row in todays], pool.usage.glossary)))
    keys = without_vaguer_words(keys, pool.usage)
    while keys := [
        key for key in keys if core_of(key) not in {core_of(k) for ks in headings.phrases.values() for k in ks}
    ]:
        key = max(keys, key=lambda key: float(needs_phrase @ pool.usage.of(key).dense(pool.size)))
        keys.remove(key)
        about = pool.usage.of(key).about
        if needs_phrase[about].mean() > 0.5 and needs_phrase[about].sum() >= fewest:
            headings.add_phrase(pool.name_for(key), (key,))
            needs_phrase[about] = False

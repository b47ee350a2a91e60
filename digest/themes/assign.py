"""Puts today's papers into the themes that exist, and founds themes for subjects that have none.

Today's papers are pooled with a bounded sample of the archive, and the pool is grouped afresh. A group close to an
existing theme sharpens that theme for the day. A group far from all of them founds a new one. Then each paper joins
the nearest theme, or none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from digest.model import Paper, Theme
from digest.text.words import phrase_key
from digest.themes.anchors import Anchor, claim_groups, known_anchors, mention_subject, pulls
from digest.themes.features import Features
from digest.themes.groups import Pool, Rows, find_groups
from digest.themes.ids import new_theme_id
from digest.themes.names import Namer
from digest.themes.space import Points, Terms, centroid

# Cosine below which a paper does not belong to a theme, and in plain TF-IDF.
FITS = 0.38
FITS_PLAIN = 0.08
# Up to this share of an edition may be "Other" for a merely loose fit; past it, only papers that fit nowhere.
OTHER_SHARE = 0.12
# The total loss of cosine past which a theme is missed too much to be closed for the day.
MISSED = 0.4
EXEMPLARS = 10
NAMING_SAMPLE = 45


def assign_themes(
    new: Sequence[Paper], context: Sequence[Paper], themes: Mapping[str, Theme], features: Features
) -> tuple[list[Paper], list[Theme]]:
    """The new papers with their themes, and the themes that they founded."""
    new = sorted(new, key=lambda paper: paper.id)  # the order of reading must not matter
    papers = [*new, *sorted(context, key=lambda paper: paper.id)]
    vectors = np.array([features.vectors[paper.text] for paper in papers], np.float64) if features.vectors else None
    pool = find_groups(Terms([features.weights[paper.text] for paper in papers]), vectors)
    anchors = known_anchors(papers, pool, themes)
    unclaimed = claim_groups(pool, anchors)
    founded = _found_themes(unclaimed, papers, len(new), pool, themes, anchors)
    placed = [_follow_merge(_pin(paper, themes), themes) for paper in _place(new, pool, anchors)]
    used = {paper.theme for paper in placed}
    founded = [theme for theme in founded if theme.id in used]
    known = {*themes, *used}
    return [p if p.near_theme in known else replace(p, near_theme=None) for p in placed], founded


def _found_themes(
    groups: Sequence[tuple[Rows, bool]],
    papers: Sequence[Paper],
    new_count: int,
    pool: Pool,
    themes: Mapping[str, Theme],
    anchors: dict[str, Anchor],
) -> list[Theme]:
    # A slow trickle of papers must be able to found a theme too.
    active = [(rows, distinct) for rows, distinct in groups if (rows < new_count).sum() >= min(3, 1 + new_count // 20)]
    if not active:
        return []
    taken = [name for theme in themes.values() for name in (theme.name, theme.subject) if name]
    namer = Namer([paper.text for paper in papers], taken)
    founded = []
    for rows, distinct in active:
        centre = centroid(pool.points[rows])
        typical = rows[np.argsort(-pool.points[rows] @ centre, kind="stable")]
        if named := namer.name([papers[row].text for row in typical[:NAMING_SAMPLE]], len(rows), distinct):
            name, keywords = named
            on_subject = mention_subject(pool, name)
            exemplars = tuple(
                papers[row].id for row in sorted(typical, key=lambda row: not on_subject[row])[:EXEMPLARS]
            )
            theme_id = new_theme_id(" ".join(exemplars), themes)
            founded.append(Theme(id=theme_id, name=name, subject=name, keywords=keywords, exemplars=exemplars))
            anchors[theme_id] = Anchor(centre, on_subject, awake=True)
    return founded


def _place(new: Sequence[Paper], pool: Pool, anchors: Mapping[str, Anchor]) -> list[Paper]:
    if not anchors:
        return list(new)
    ids = list(anchors)
    similarity = pulls(pool, anchors.values(), len(new))
    threshold = FITS_PLAIN
    if not pool.plain:
        similarity = _close_thin_themes(similarity)
        threshold = float(np.clip(np.quantile(similarity.max(axis=1), OTHER_SHARE, method="lower"), FITS / 2, FITS))
    placed = []
    for paper, row in zip(new, similarity, strict=True):
        best, *others = np.argsort(-row, kind="stable")[:2]
        if row[best] >= threshold:
            near = ids[others[0]] if others else None
            paper = replace(paper, theme=ids[best], near_theme=near, fit=round(min(1.0, float(row[best])), 2))
        placed.append(paper)
    return placed


def _close_thin_themes(similarity: Points) -> Points:
    """Keeps an edition readable: while it has too many themes, closes for the day the one that is missed least.

    A theme stays open where its papers would clearly be worse off elsewhere.
    """
    similarity = similarity.copy()
    count = len(similarity)
    while len(np.unique(best := similarity.argmax(axis=1))) > max(8, 1.8 * count**0.5):
        top_two = np.partition(similarity, -2, axis=1)[:, -2:]
        loss = np.bincount(best, weights=top_two[:, 1] - top_two[:, 0], minlength=similarity.shape[1])
        loss[np.bincount(best, minlength=len(loss)) == 0] = np.inf
        if loss.min() > MISSED:
            break
        similarity[:, np.isinf(loss)] = -1
        similarity[:, loss.argmin()] = -1
    return similarity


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

"""The operator's two ways to move published papers in bulk. A paper that was moved by hand stays where it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from digest.archive.events import PapersRegrouped, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.curate.change import Change, find_subject, move_line
from digest.errors import UsageError
from digest.model import Paper, Theme
from digest.runtime.progress import track
from digest.themes.analysis import candidates
from digest.themes.assign import assign_themes
from digest.themes.headings import FITS_WELL, OTHER, Headings, best_columns
from digest.themes.names import is_name
from digest.themes.pool import Pool

PHRASES_TRIED = 10
FEWEST_IN_A_PART = 2
# The sample of the archive that an edition is regrouped with.
NEIGHBOURS = 1200


def split(index: Index, home: Home, wanted: str) -> Change:
    """Carves out the subject or phrase that has most of the theme's papers, but not more than half of them."""
    themes, theme, day = index.themes(), find_subject(index, "theme", wanted), max(index.counts(), default="")
    papers = sorted((paper for paper in index.listed() if theme.id in paper.themes), key=lambda paper: paper.id)
    refusal = UsageError(
        f'"{theme.name}" does not fall into two subjects. To carve one out, use `digest themes pin --past`.'
    )
    if len(papers) < 2 * FEWEST_IN_A_PART:
        raise refusal
    headings = Headings(pool := Pool(papers, index, home), themes)
    best = best_columns(headings.fits[:, : len(pool.outline.subjects)], FITS_WELL)
    parts = {column: np.flatnonzero(best == column) for column in np.unique(best).tolist() if column != OTHER}
    keys = candidates(index, papers, pool.usage.glossary)
    phrases = (key for key in keys if is_name(key, pool.usage.of(key), pool.outline))
    abouts = {key: about for key in phrases if len(about := pool.usage.of(key).about) <= len(papers) / 2}
    for key in sorted(abouts, key=lambda key: -len(abouts[key]))[:PHRASES_TRIED]:
        parts[headings.add_phrase(pool.name_for(key), (key,))] = abouts[key]
    free = [c for c, rows in parts.items() if FEWEST_IN_A_PART <= len(rows) <= len(papers) / 2]
    own = {theme.id, theme.within, *(other.id for other in themes.values() if other.within == theme.id)}
    free = [column for column in free if not ((known := headings.theme_of(column)) and known.id in own)]
    if not free:
        raise refusal
    column = max(free, key=lambda column: len(parts[column]))
    part = replace(headings.theme_for(column, parts[column], day), split_from=theme.id, fixed=True)
    placed = {}
    for paper in (papers[row] for row in parts[column]):
        kept = [other for other in (part.id, part.within, *paper.themes) if other and other != theme.id]
        placed[paper.id] = replace(paper, theme=part.id, themes=tuple(dict.fromkeys(kept)))
    change = _moving(index, papers, placed, [*headings.used.values(), part])
    return replace(change, summary=f'"{theme.name}" goes on, and "{part.name}" ({part.id}) is new. {change.summary}')


def regroup(index: Index, home: Home, since: str) -> Change:
    """Groups each edition again, as if it came today, among the papers around it. A draft is always included."""
    held = [paper for day in index.drafts() for paper in index.held(day)]
    themes, papers = index.themes(), sorted([*index.listed(), *held], key=lambda paper: paper.edition)
    editions, waiting = [paper.edition for paper in papers], {paper.id for paper in held}
    changed: dict[str, Theme] = {}
    placed: dict[str, Paper] = {}
    days = {day for day in editions if day >= since} | {paper.edition for paper in held}
    for day in track(sorted(days), "Regrouping"):
        start, end = bisect_left(editions, day), bisect_right(editions, day)
        first = max(0, min(start - NEIGHBOURS // 2, len(papers) - NEIGHBOURS - (end - start)))
        own, around = papers[start:end], [*papers[first:start], *papers[end:]][:NEIGHBOURS]
        grouping = assign_themes(own, around, themes | changed, index, home, papers[-1].edition)
        changed |= {theme.id: theme for theme in grouping.themes}
        placed |= {paper.id: paper for paper in grouping.papers if day >= since or paper.id in waiting}
    return _moving(index, papers, placed, list(changed.values()))


def _moving(index: Index, papers: Sequence[Paper], placed: Mapping[str, Paper], changed: Sequence[Theme]) -> Change:
    before, stay = index.themes(), index.moved_by_hand()
    after: dict[str | None, Theme] = {theme.id: theme for theme in (*before.values(), *changed)}
    pairs = [(paper, placed[paper.id]) for paper in papers if paper.id in placed and paper.id not in stay]
    pairs = [(old, new) for old, new in pairs if (old.theme, set(old.themes)) != (new.theme, set(new.themes))]
    moves = [move_line(old, after.get(old.theme), after.get(new.theme)) for old, new in pairs if old.theme != new.theme]
    regrouped = PapersRegrouped({new.id: new.theme for _, new in pairs}, {new.id: list(new.themes) for _, new in pairs})
    events = [*changing(before, {theme.id: theme for theme in changed}.values()), regrouped]
    return Change(events if pairs else [], f"{len(moves)} of {len(papers)} papers move.", moves)

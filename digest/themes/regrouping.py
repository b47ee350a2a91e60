"""The operator's two ways to move published papers in bulk. A paper that was moved by hand stays where it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from digest.archive.events import PapersRegrouped, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.errors import UsageError
from digest.model import Paper, Theme
from digest.runtime.progress import track
from digest.themes import assign_themes
from digest.themes.describe import descriptions, keywords
from digest.themes.edits import Change, move_line
from digest.themes.features import features_of
from digest.themes.finding import find_subject
from digest.themes.ids import new_id
from digest.themes.names import as_name, core_of, keys_of
from digest.themes.pool import Pool
from digest.themes.revise import renamed

# The two names of a split are sought among so many of the phrases that describe the theme best.
NAMES_TRIED = 40
FEWEST_IN_A_PART = 2
# The sample of the archive that an edition is regrouped with.
NEIGHBOURS = 1200


def split(index: Index, home: Home, wanted: str) -> Change:
    """Finds the two names that fit the theme's papers best between them. The id stays with the larger part."""
    themes, theme, day = index.themes(), find_subject(index, "theme", wanted), max(index.counts(), default="")
    papers = sorted((paper for paper in index.listed() if paper.theme == theme.id), key=lambda paper: paper.id)
    refusal = UsageError(
        f'"{theme.name}" does not fall into two subjects. To carve one out, use `digest themes pin --past`.'
    )
    if len(papers) < 2 * FEWEST_IN_A_PART:
        raise refusal
    pool = Pool(papers, features := features_of(papers, (), index, home))
    taken = {core_of(key) for other in themes.values() if other != theme for key in keys_of(other, features.glossary)}
    ranked = descriptions(np.arange(len(papers)), features.candidates, pool.usage)
    free = [found.key for found in ranked if core_of(found.key) not in taken][:NAMES_TRIED]
    pairs = [pair for pair in combinations(free, 2) if _may_divide(pool, *pair)]
    if not pairs:
        raise refusal
    larger, smaller = max(pairs, key=lambda pair: np.maximum(*(pool.fit((key,)) for key in pair)).sum())
    leaves = pool.fit((smaller,)) > pool.fit((larger,))
    if leaves.mean() > 0.5:
        larger, smaller, leaves = smaller, larger, ~leaves

    def described(key: str, members: np.ndarray) -> tuple[str, tuple[str, ...]]:
        words = keywords([key], descriptions(np.flatnonzero(members), features.candidates, pool.usage))
        return as_name([pool.spelled(key)]), tuple(map(pool.spelled, words))

    kept = renamed(theme, (larger,), *described(larger, ~leaves), day, everywhere=True)
    name, words = described(smaller, leaves)
    part = Theme(id=new_id("theme", smaller, themes), name=name, subject=name, phrases=(smaller,), keywords=words)
    part = replace(part, founded_on=day, split_from=theme.id)
    change = _moving(
        index, papers, {p.id: part.id for p, goes in zip(papers, leaves, strict=True) if goes}, [kept, part]
    )
    return replace(
        change,
        summary=f'"{theme.name}" goes on as "{kept.name}", and "{part.name}" ({part.id}) is new. {change.summary}',
    )


def _may_divide(pool: Pool, one: str, other: str) -> bool:
    """Each name must have papers that are about it and fit it better."""
    first_fits = pool.fit((one,)) > pool.fit((other,))
    about = (pool.usage.of(one).about, pool.usage.of(other).about)
    enough = min(first_fits[about[0]].sum(), (~first_fits)[about[1]].sum()) >= FEWEST_IN_A_PART
    return bool(enough) and core_of(one) != core_of(other)


def regroup(index: Index, home: Home, since: str) -> Change:
    """Groups each edition again, as if it came today, among the papers around it."""
    themes, papers = index.themes(), list(index.listed())
    editions = [paper.edition for paper in papers]
    changed: dict[str, Theme] = {}
    placed: dict[str, str | None] = {}
    for day in track([day for day in index.counts() if day >= since], "Regrouping"):
        start, end = bisect_left(editions, day), bisect_right(editions, day)
        first = max(0, min(start - NEIGHBOURS // 2, len(papers) - NEIGHBOURS - (end - start)))
        own, around = papers[start:end], [*papers[first:start], *papers[end:]][:NEIGHBOURS]
        grouping = assign_themes(
            own, around, themes | changed, features_of(own, around, index, home), papers[-1].edition
        )
        changed |= {theme.id: theme for theme in grouping.themes}
        placed |= {paper.id: paper.theme for paper in grouping.papers}
    return _moving(index, papers, placed, list(changed.values()))


def _moving(
    index: Index, papers: Sequence[Paper], placed: Mapping[str, str | None], changed: Sequence[Theme]
) -> Change:
    before, stay = index.themes(), index.moved_by_hand()
    after: dict[str | None, Theme] = {theme.id: theme for theme in (*before.values(), *changed)}
    moving = [paper for paper in papers if placed.get(paper.id, paper.theme) != paper.theme and paper.id not in stay]
    moves = [move_line(paper, before.get(paper.theme or ""), after.get(placed[paper.id])) for paper in moving]
    events = [*changing(before, changed), PapersRegrouped({paper.id: placed[paper.id] for paper in moving})]
    return Change(events if moving else [], f"{len(moving)} of {len(papers)} papers move.", moves)

"""Moves the themes of an earlier release, which were named by phrases, over to the outline. No paper moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from digest.archive.index import Index
from digest.config.home import Home
from digest.model import FormerName, Theme
from digest.themes.dividing import SHARED_BY_ALL, WORTH_DIVIDING
from digest.themes.headings import NO_FIELD, Headings
from digest.themes.names import is_name, keys_of
from digest.themes.pool import Pool

PAPERS_READ = 40
# The mean fit from which a subject is near. What the operator muted or named must not take in a whole broad subject.
NEAR, THE_SAME = 0.5, 0.95


def moved_over(old: Sequence[Theme], index: Index, home: Home) -> Iterator[Theme]:
    """Each goes on as the nearest subject, or is merged into the theme that does. A sound name may also stay."""
    samples = {
        theme.id: index.by_number(each.number for each in index.latest_papers([theme], PAPERS_READ)) for theme in old
    }
    papers = [paper for sample in samples.values() for paper in sample]
    yield from (replace(theme, field=NO_FIELD) for theme in old if not samples[theme.id])
    if not papers:
        return
    headings = Headings(pool := Pool(papers, index, home), {})
    owners = np.array([theme for theme, sample in samples.items() for _ in sample])
    fits = {t: headings.fits[owners == t].mean(axis=0) for t in samples if samples[t]}
    sizes = index.totals("theme")
    nearest = Counter(int(fits[theme].argmax()) for theme in owners)
    holders = {t.subject.lower(): t.id for t in index.themes().values() if t.field and not t.merged_into}

    def turn(theme: Theme) -> tuple[bool, bool, int]:
        return not theme.is_edited, theme.subject.lower() not in pool.outline.places, -sizes[theme.id]

    for theme in sorted((theme for theme in old if samples[theme.id]), key=turn):
        members, keys = np.flatnonzero(owners == theme.id), keys_of(theme, pool.usage.glossary)
        column = pool.outline.places.get(theme.subject.lower(), int(fits[theme.id].argmax()))
        name, fit = headings.names[column], headings.fits[members, column].mean()
        if theme.is_edited:
            least = THE_SAME if theme.muted or theme.has_operators_name else NEAR
            stays = bool(theme.merged_into) or name.lower() in holders or fit < least
        else:
            tells_nothing = fit < NEAR or nearest[column] > max(WORTH_DIVIDING, SHARED_BY_ALL * len(papers))
            stays = tells_nothing and all(is_name(key, pool.usage.of(key), pool.outline, fit < NEAR) for key in keys)
        if stays and (theme.is_edited or name != theme.subject):
            yield replace(theme, phrases=keys, field=headings.field_of(members))
        elif holders.setdefault(name.lower(), theme.id) == theme.id:
            yield _called(headings.described(theme, column, members), theme, name)
        else:
            yield replace(theme, phrases=(), field=headings.field_of(members), merged_into=holders[name.lower()])


def _called(theme: Theme, before: Theme, name: str) -> Theme:
    """Old editions show the new name too, since they may now hold the papers of several themes under it."""
    if before.has_operators_name:
        return replace(theme, fixed=True)
    former = [earlier._replace(until="") for earlier in before.former]
    if name != before.name:
        former.append(FormerName(before.name, before.keywords, ""))
    return replace(theme, name=name, former=tuple(former))

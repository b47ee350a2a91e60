"""Gives a theme another name when its own has stopped being true of its papers."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from digest.archive.index import Index
from digest.archive.subjects import Activity
from digest.model import FormerName, Theme
from digest.period import days_after
from digest.themes.corpus import Corpus
from digest.themes.describe import descriptions, keywords, with_second
from digest.themes.names import as_name, keys_of
from digest.themes.usage import Rows, Usage, candidates, code_of

# A name is judged by so many of the latest members, and a better one sought in the texts of the second number.
MEMBERS, MEMBERS_READ = 300, 60
FEWEST_MEMBERS = 5
# A name stands while this share of the members use it, and the second share each half of "A and B".
STILL_TRUE, HALF_STILL_TRUE = 0.4, 0.12
# A new name must be this many times as likely to be true of a member.
BETTER = 1.3
DAYS_BETWEEN_NAMES = 31
# A name is judged again each time that about this share of the members who judge it are new.
NEW_MEMBERS = 0.1


def may_be_revised(theme: Theme, day: str) -> bool:
    rested = not theme.revised_on or days_after(theme.revised_on, DAYS_BETWEEN_NAMES) <= day
    return rested and not theme.merged_into and not theme.pinned


def renamed(
    theme: Theme, phrases: tuple[str, ...], name: str, words: tuple[str, ...], day: str, everywhere: bool = False
) -> Theme:
    """Old editions keep the old name, unless it changes `everywhere`. An operator's name stays; only phrases change."""
    revised = replace(theme, phrases=phrases, revised_on=day)
    if theme.has_operators_name or name == theme.name:
        return revised
    former = FormerName(theme.name, theme.keywords, "" if everywhere else day)
    earlier = [before._replace(until="") for before in theme.former] if everywhere else theme.former
    return replace(revised, name=name, subject=name, keywords=words, former=(*earlier, former))


def have_grown(activity: Activity, gained: Counter[str | None]) -> set[str | None]:
    """The themes whose new papers take them past a further step. To seek a better name every day would find none."""

    def step(size: int) -> int:
        return int(math.log(1 + min(size, MEMBERS), 1 + NEW_MEMBERS) + max(0, size - MEMBERS) / MEMBERS / NEW_MEMBERS)

    sizes = {theme: sum(activity.get(theme, {}).values()) for theme in gained}
    return {theme for theme, size in sizes.items() if step(size) > step(max(0, size - gained[theme]))}


def revise_names(index: Index, corpus: Corpus, grown: Container[str | None], day: str) -> Iterator[Theme]:
    """The themes that change. The largest choose first."""
    themes = index.themes()
    names = {theme.id: keys_of(theme, corpus.glossary) for theme in themes.values()}
    due = [
        theme for theme in themes.values() if (theme.id in grown or not theme.phrases) and may_be_revised(theme, day)
    ]
    doubted = _doubted(index, corpus, due, names)
    choices = {
        theme: candidates(corpus.papers(rows[-MEMBERS_READ:]), corpus.glossary) for theme, rows in doubted.items()
    }
    usage = corpus.usage
    taken = {code_of(key) for theme, name in names.items() if theme not in doubted for key in name}
    for theme, members in sorted(doubted.items(), key=lambda item: (-len(item[1]), item[0])):
        ranked = descriptions(members, choices[theme], usage, peers=np.arange(members[0], members[-1] + 1))
        first = next((found for found in ranked if code_of(found.key) not in taken), None)
        new = with_second(first, ranked, taken) if first else ()
        truth = np.max([found.chances for found in new], axis=0).mean() if new else 0
        must_go = not taken.isdisjoint(map(code_of, names[theme])) or _has_idle_half(names[theme], members, usage)
        if truth > (0 if must_go else BETTER * usage.of(*names[theme]).among(members).mean()):
            names[theme] = tuple(found.key for found in new)
            name, words = (list(map(corpus.spelled, keys)) for keys in (names[theme], keywords(names[theme], ranked)))
            is_old = not themes[theme].phrases  # a name of format 1, which was never held to its papers
            yield renamed(themes[theme], names[theme], as_name(name), tuple(words), day, everywhere=is_old)
        taken.update(map(code_of, names[theme]))


def _doubted(
    index: Index, corpus: Corpus, themes: Sequence[Theme], names: Mapping[str, tuple[str, ...]]
) -> dict[str, Rows]:
    """The members of each theme whose name too few of them use."""
    members = {theme.id: corpus.rows_of(index.latest_papers([theme], MEMBERS)) for theme in themes}
    usage = corpus.usage
    judged = {theme: rows for theme, rows in members.items() if len(rows) >= FEWEST_MEMBERS}
    return {
        theme: rows
        for theme, rows in judged.items()
        if _share_using(names[theme], rows, usage) < STILL_TRUE or _has_idle_half(names[theme], rows, usage)
    }


def _share_using(name: Sequence[str], members: Rows, usage: Usage) -> float:
    return float(np.mean(usage.of(*name).among(members) > 0))


def _has_idle_half(name: Sequence[str], members: Rows, usage: Usage) -> bool:
    return len(name) > 1 and min(_share_using([key], members, usage) for key in name) < HALF_STILL_TRUE

"""The order of an edition or a week: its top papers, its sections, and the papers in each."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from digest.archive.index import Index
from digest.archive.periods import Period
from digest.model import Paper, Theme
from digest.text.links import find_urls

MOST = 5
FEATURED = "featured by the editor"
BY_THE_EDITOR = "chosen by the editor"

# The papers by section, and within it by heading.
Layout = dict[str | None, dict[str | None, list[Paper]]]


class Top(NamedTuple):
    paper: Paper
    reason: str  # empty for one that only stands for its subject

    def reason_or_subject(self, themes: Mapping[str, Theme]) -> str:
        theme = themes.get(self.paper.theme or "")
        return self.reason or f"on {theme.as_on(self.paper.edition).name if theme else 'another subject'}"


def top_papers(index: Index, period: Period) -> list[Top]:
    """All that the editor featured or chose, and then as many of Digest's as there is room for."""
    reasons = dict.fromkeys((feature.paper for feature in index.features(period.first, period.last)), FEATURED)
    reasons |= {paper: reason for paper, reason in index.chosen(period.key).items() if paper not in reasons}
    papers = index.by_id(reasons)
    editors, automatic = [], []
    for top in (Top(papers[paper], reason) for paper, reason in reasons.items() if paper in papers):
        # A paper whose dump was undone may have come again, in a later edition.
        may_stay = top.paper.edition <= period.last and not top.paper.notice
        if top.reason == FEATURED or (top.reason == BY_THE_EDITOR and may_stay):
            editors.append(top)
        elif may_stay:
            automatic.append(top)
    return editors + automatic[: max(0, MOST - len(editors))]


def ranking_of(index: Index, period: str) -> list[str]:
    """The ids of its top papers, and then of the others that something speaks for."""
    top = index.top(period)
    return [*top.papers, *top.others] if top else []


def promise(paper: Paper) -> float:
    """Orders the papers that nothing else tells apart. It is never shown as a reason."""
    links_to_its_work = any("arxiv.org/" not in url for url in (*find_urls(paper.abstract or ""), *paper.links[1:]))
    score = 0.5 * math.log1p(paper.upvotes or 0) + paper.fit + paper.headline_clarity
    return score + links_to_its_work + 0.3 * bool(paper.abstract) + 0.2 * bool(paper.result)


def best_first(papers: Iterable[Paper], ranking: Sequence[str] = ()) -> list[Paper]:
    """Those of the ranking lead. A paper whose headline is doubtful comes late, and one with a notice last."""
    places = {paper: place for place, paper in enumerate(dict.fromkeys(ranking))}

    def turn(paper: Paper) -> tuple[bool, int, bool, float, str]:
        return bool(paper.notice), places.get(paper.id, len(places)), not paper.may_lead, -promise(paper), paper.id

    return sorted(papers, key=turn)


def section_of(heading: str | None, themes: Mapping[str, Theme]) -> str | None:
    """The broad theme above a heading; or the heading itself, if it has none or is muted."""
    theme = themes.get(heading or "")
    if not theme or theme.muted or theme.within not in themes:
        return heading
    broad = themes[themes[theme.within].merged_into or theme.within]
    return heading if broad.dissolved else broad.id


def laid_out(
    groups: Mapping[str | None, list[Paper]], order: Sequence[str], ranking: Sequence[str], themes: Mapping[str, Theme]
) -> Layout:
    """`groups` are the papers by their headings. The largest section comes first and "Other" last, each with its own
    papers and then its subheadings', the best first. The editor's `order`, if there is one, overrides all that."""
    places = {paper: place for place, paper in enumerate(order)}

    def turn(key: str | None, headings: Iterable[str | None]) -> tuple[int, bool, int, str | None]:
        papers = [paper for heading in headings for paper in groups[heading]]
        return min(places.get(paper.id, len(order)) for paper in papers), not key, -len(papers), key

    sections: defaultdict[str | None, list[str | None]] = defaultdict(list)
    for key in sorted(groups, key=lambda key: turn(key, [key])):
        is_nested = any(paper.is_nested for paper in groups[key])
        sections[section_of(key, themes) if is_nested else key].append(key)
    layout: Layout = {}
    for section in sorted(sections, key=lambda key: turn(key, sections[key])):
        own_first = sorted(sections[section], key=lambda key: key != section)
        layout[section] = {key: best_first(groups[key], [*order, *ranking]) for key in own_first}
    return layout

"""The order of an issue: its top papers, its sections, and the papers in each."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from digest.archive.index import Index
from digest.archive.periods import Period
from digest.model import Paper, Theme
from digest.text.links import labelled_links

MOST = 5
FEATURED = "featured by the editor"
BY_THE_EDITOR = "chosen by the editor"
# By section, and within it by heading: the papers, each with the reason to read it.
Layout = dict[str | None, dict[str | None, list[tuple[Paper, str]]]]


def top_papers(index: Index, period: Period) -> list[tuple[Paper, str]]:
    """All that the editor featured or chose, and then as many of Digest's as there is room for. Each has its reason."""
    reasons = dict.fromkeys((feature.paper for feature in index.features(period.first, period.last)), FEATURED)
    chosen = {paper: reason for paper, reason in index.chosen(period.key).items() if paper not in reasons}
    papers = index.by_id([*reasons, *chosen])
    featured = [(papers[paper], FEATURED) for paper in reasons if paper in papers]
    # A paper whose dump was undone may have come again, in a later edition.
    may_stay = {paper.id for paper in papers.values() if paper.edition <= period.last and not paper.notice}
    others = [(papers[paper], why) for paper, why in chosen.items() if paper in may_stay]
    editors = featured + [(paper, why) for paper, why in others if why == BY_THE_EDITOR]
    automatic = [(paper, why) for paper, why in others if why != BY_THE_EDITOR]
    return editors + automatic[: max(0, MOST - len(editors))]


def rank_with_reasons(papers: Sequence[Paper]) -> list[tuple[Paper, str]]:
    """A paper whose headline is doubtful comes late, and one with a notice last."""
    most_votes = max((paper.upvotes or 0 for paper in papers), default=0)
    ranked = []
    for paper in papers:
        votes = math.log1p(paper.upvotes or 0) / math.log1p(max(most_votes, 10))
        has_code = "Code" in labelled_links(paper)
        score = 2 * votes + 1.5 * paper.fit + 0.8 * paper.novelty + 0.3 * bool(paper.abstract)
        score += 2 * paper.headline_clarity + 0.15 * has_code + 0.15 * bool(paper.result)
        reasons = []
        if paper.upvotes:
            reasons.append("1 upvote" if paper.upvotes == 1 else f"{paper.upvotes} upvotes")
        if has_code:
            reasons.append("code released")
        ranked.append(((bool(paper.notice), not paper.may_lead, -score, paper.id), paper, ", ".join(reasons)))
    return [(paper, reason) for _, paper, reason in sorted(ranked, key=lambda item: item[0])]


def laid_out(groups: Mapping[str | None, list[Paper]], order: Sequence[str], themes: Mapping[str, Theme]) -> Layout:
    """`groups` are the papers by their headings. The largest section comes first and "Other" last, each with its own
    papers and then its subheadings', the best first. The editor's order, if there is one, overrides all that."""
    places = {paper: place for place, paper in enumerate(order)}

    def place(paper: Paper) -> int:
        return places.get(paper.id, len(order))

    def turn(key: str | None, papers: Sequence[Paper]) -> tuple[int, bool, int, str | None]:
        return min(map(place, papers)), not key, -len(papers), key

    sections: defaultdict[str | None, list[str | None]] = defaultdict(list)
    for key in sorted(groups, key=lambda key: turn(key, groups[key])):
        theme = themes.get(key or "")
        broad = themes.get(theme.within) if theme and any(paper.is_nested for paper in groups[key]) else None
        broad = broad and themes[broad.merged_into or broad.id]
        sections[broad.id if broad and not (broad.dissolved or (theme and theme.muted)) else key].append(key)
    return {
        section: {
            key: sorted(rank_with_reasons(groups[key]), key=lambda pair: (bool(pair[0].notice), place(pair[0])))
            for key in sorted(sections[section], key=lambda key: key != section)
        }
        for section in sorted(sections, key=lambda key: turn(key, [p for part in sections[key] for p in groups[part]]))
    }

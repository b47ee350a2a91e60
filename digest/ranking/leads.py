"""Orders a theme's papers by how much they are worth reading, and gives the reason where that is news."""

import math
from collections.abc import Mapping, Sequence

from digest.model import Paper
from digest.text.kinds import is_survey
from digest.text.links import labelled_links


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
        if is_survey(paper.headline):
            reasons.append("a survey")
        ranked.append(((bool(paper.notice), not paper.may_lead, -score, paper.id), paper, ", ".join(reasons)))
    return [(paper, reason) for _, paper, reason in sorted(ranked, key=lambda item: item[0])]


def laid_out(
    groups: Mapping[str | None, list[Paper]], order: Sequence[str]
) -> dict[str | None, list[tuple[Paper, str]]]:
    """The largest theme first and "Other" last, each with its best papers first, unless the editor has an order."""
    places = {paper: place for place, paper in enumerate(order)}

    def place(paper: Paper) -> int:
        return places.get(paper.id, len(order))

    keys = sorted(groups, key=lambda key: (min(map(place, groups[key])), not key, -len(groups[key]), key))
    return {
        key: sorted(rank_with_reasons(groups[key]), key=lambda pair: (bool(pair[0].notice), place(pair[0])))
        for key in keys
    }

"""Orders a theme's papers by how much they are worth reading, and says why."""

import math
from collections.abc import Sequence
from statistics import median

from digest.model import Paper
from digest.text.links import labelled_links


def rank_with_reasons(papers: Sequence[Paper]) -> list[tuple[Paper, str]]:
    most_votes = max((paper.upvotes or 0 for paper in papers), default=0)
    usual_novelty = median(paper.novelty for paper in papers) if papers else 0
    best_fit = max((paper.fit for paper in papers), default=0)
    scored = []
    for paper in papers:
        votes = math.log1p(paper.upvotes or 0) / math.log1p(max(most_votes, 10))
        has_code = "Code" in labelled_links(paper)
        score = 2 * votes + 1.5 * paper.fit + 0.8 * paper.novelty + 0.15 * has_code + 0.3 * bool(paper.abstract)
        reasons = {
            f"{paper.upvotes} upvote{'s' * (paper.upvotes != 1)}": bool(paper.upvotes),
            "central to the theme": len(papers) > 2 and paper.fit >= max(0.5, best_fit - 0.08),
            "unlike earlier papers": paper.novelty >= max(0.82, usual_novelty + 0.03),
            "code released": has_code,
        }
        reason = ", ".join(text for text, holds in reasons.items() if holds)
        scored.append((score, paper, reason or ("fits the theme" if paper.theme else "outside the usual themes")))
    return [(paper, reason) for _, paper, reason in sorted(scored, key=lambda item: (-item[0], item[1].id))]

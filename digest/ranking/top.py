"""The papers that open an edition or a week."""

from digest.archive.index import Index
from digest.archive.periods import Period
from digest.model import Paper

MOST = 5
FEATURED = "featured by the editor"


def top_papers(index: Index, period: Period) -> list[tuple[Paper, str]]:
    """The featured ones, and after them as many of the chosen ones as there is room for, each with its reason."""
    reasons = dict.fromkeys((feature.paper for feature in index.features(period.first, period.last)), FEATURED)
    chosen = {paper: reason for paper, reason in index.chosen(period.key).items() if paper not in reasons}
    papers = index.by_id([*reasons, *chosen])
    featured = [(papers[paper], FEATURED) for paper in reasons if paper in papers]
    # A paper whose dump was undone may have come again, in a later edition.
    may_stay = {paper.id for paper in papers.values() if paper.edition <= period.last and not paper.notice}
    others = [(papers[paper], why) for paper, why in chosen.items() if paper in may_stay]
    return featured + others[: max(0, MOST - len(featured))]

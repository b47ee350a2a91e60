"""Headlines, takeaways and key results, all in the abstract's own words."""

from dataclasses import replace

from digest.enrich.summaries.headline import derive_headline
from digest.enrich.summaries.takeaway import takeaway_and_result
from digest.model import Paper


def summarise(paper: Paper) -> Paper:
    if not paper.abstract:
        return paper
    takeaway, result = takeaway_and_result(paper.abstract)
    headline = None if paper.title else derive_headline(paper.abstract)
    return replace(paper, derived_headline=headline, takeaway=takeaway, result=result)

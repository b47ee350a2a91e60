"""Headlines, takeaways and key results, all in the abstract's own words."""

from dataclasses import replace

from digest.model import Paper
from digest.summaries.headline import derive_headline
from digest.summaries.takeaway import takeaway_and_result


def summarise(paper: Paper) -> Paper:
    if not paper.abstract:
        return paper
    takeaway, result = takeaway_and_result(paper.abstract)
    headline = None if paper.title else derive_headline(paper.abstract)
    return replace(paper, derived_headline=headline, takeaway=takeaway, result=result)

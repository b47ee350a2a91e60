"""Headlines, takeaways and key results, all in the abstract's own words."""

from dataclasses import replace

from digest.enrich.summaries.headline import Headline, headline_of
from digest.enrich.summaries.sentences import read_sentences
from digest.enrich.summaries.takeaway import takeaway_and_result
from digest.model import Paper


def summarise(paper: Paper) -> Paper:
    if not paper.abstract:
        return paper
    split = read_sentences(paper.abstract)
    headline = Headline(paper.title, None) if paper.title else headline_of(paper.abstract, split)
    takeaway, result = takeaway_and_result(split, *headline)
    return replace(paper, derived_headline=None if paper.title else headline.text, takeaway=takeaway, result=result)

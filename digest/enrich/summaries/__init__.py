"""Headlines, takeaways and findings, all in the abstract's own words."""

from dataclasses import replace

from digest.enrich.summaries.headline import headline_of
from digest.enrich.summaries.sentences import Abstract
from digest.enrich.summaries.takeaway import takeaway_and_finding
from digest.model import Paper

# The fields of a paper that `summarise` sets.
SUMMARY_FIELDS = ("derived_headline", "key_phrase", "clarity", "takeaway", "result")


def summarise(paper: Paper) -> Paper:
    if not paper.abstract:
        return paper
    abstract = Abstract(paper.abstract)
    if paper.title:
        takeaway, result = takeaway_and_finding(abstract, paper.title, taken=None)
        return replace(paper, derived_headline=None, key_phrase=None, clarity=1.0, takeaway=takeaway, result=result)
    headline = headline_of(abstract)
    takeaway, result = takeaway_and_finding(abstract, headline.text, headline.sentence)
    paper = replace(paper, derived_headline=headline.text, key_phrase=headline.key_phrase, clarity=headline.clarity)
    return replace(paper, takeaway=takeaway, result=result)

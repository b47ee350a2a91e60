"""Remakes the headlines that an earlier release cut out of clauses."""

from digest.archive.events import UPGRADE, PaperUpdated
from digest.archive.index import Index
from digest.enrich.summaries import SUMMARY_FIELDS, summarise
from digest.runtime.progress import track


def remade_summaries(index: Index) -> list[PaperUpdated]:
    """The operator's corrections lie over these, and so they stay."""
    papers = map(summarise, track(index.with_old_headlines(), "Remaking headlines"))
    return [PaperUpdated(paper.id, UPGRADE, {name: vars(paper)[name] for name in SUMMARY_FIELDS}) for paper in papers]

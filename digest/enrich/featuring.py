"""The operator puts a paper first."""

from digest.archive.events import PaperFeatured
from digest.archive.index import Index
from digest.errors import UsageError
from digest.text.words import clean
from digest.themes.edits import Change
from digest.themes.finding import find_paper

LONGEST_NOTE = 600


def feature(index: Index, wanted: str, note: str, remove: bool) -> Change:
    """It leads the latest edition, whichever it came out in."""
    paper, note = find_paper(index, wanted), clean(note)
    if len(note) > LONGEST_NOTE:
        raise UsageError(f"--note has {len(note):,} characters. Shorten it to {LONGEST_NOTE}.")
    if remove:
        return Change([PaperFeatured(paper.id, None)], f"{paper.id} is not featured any more.")
    if not index.by_id([paper.id]):
        raise UsageError(f"{paper.id} is in no edition, so it cannot be featured.")
    day = max(index.counts())
    return Change([PaperFeatured(paper.id, day, note)], f"Featured {paper.id} in the edition of {day}.")

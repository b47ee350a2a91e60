"""The operator's edits to one paper, or to the papers of one dump."""

from collections.abc import Mapping
from pathlib import Path

from digest.archive.events import DumpUndone, PaperEdited, PaperFeatured, PaperMoved, PaperWithdrawn
from digest.archive.index import Index
from digest.curate.change import Change, find_paper, find_subject, is_other
from digest.errors import UsageError
from digest.model import dump_hash
from digest.text.links import find_urls
from digest.text.words import clean

LONGEST = {"headline": 200, "takeaway": 1000, "title": 500, "link": 2000}
LONGEST_NOTE = 600


def edit(index: Index, wanted: str, given: Mapping[str, str | None]) -> Change:
    """A correction lies over whatever the sources say, then or later. An empty text takes it back."""
    paper = find_paper(index, wanted)
    texts = {field: clean(text) for field, text in given.items() if text is not None}
    if not texts:
        raise UsageError("Say what to correct: --headline, --takeaway, --title or --link.")
    for field, text in texts.items():
        if len(text) > LONGEST[field]:
            raise UsageError(f"--{field} has {len(text):,} characters. Shorten it to {LONGEST[field]:,}.")
    if link := texts.get("link"):
        if " " in link or not (found := find_urls(link)) or link.partition(":")[0].lower() in ("javascript", "data"):
            raise UsageError("--link should be one URL that starts with https://.")
        texts["link"] = link if link.startswith("http") else found[0]
    return Change([PaperEdited(paper.id, texts)], f"Corrected the {' and '.join(texts)} of {paper.id}.")


def feature(index: Index, wanted: str, note: str, remove: bool) -> Change:
    """The paper leads the latest edition, whichever it came out in."""
    paper, note = find_paper(index, wanted), clean(note)
    if len(note) > LONGEST_NOTE:
        raise UsageError(f"--note has {len(note):,} characters. Shorten it to {LONGEST_NOTE}.")
    if remove:
        return Change([PaperFeatured(paper.id, None)], f"{paper.id} is not featured any more.")
    if not index.by_id([paper.id]):
        raise UsageError(f"{paper.id} is in no published edition. In a draft, indent a remark under its line.")
    day = max(index.counts())
    return Change([PaperFeatured(paper.id, day, note)], f"Featured {paper.id} in the edition of {day}.")


def move(index: Index, wanted: str, into: str) -> Change:
    paper = find_paper(index, wanted)
    if is_other(index, into):
        return Change([PaperMoved(paper.id)], f'Moved {paper.id} to "Other".')
    theme = find_subject(index, "theme", into)
    return Change([PaperMoved(paper.id, theme.id)], f'Moved {paper.id} to "{theme.name}".')


def withdraw(index: Index, wanted: str) -> Change:
    paper = find_paper(index, wanted)
    return Change([PaperWithdrawn(paper.id)], f"Withdrew {paper.id}: {paper.headline}")


def undo(index: Index, wanted: str, home: Path) -> Change:
    dumps = index.dumps()
    file = next((path for path in (home / wanted, home / "inbox" / wanted, Path(wanted)) if path.is_file()), None)
    content = dump_hash(file.read_bytes(), dumps) if file else wanted
    named = [row.hash for row in dumps.values() if row.name and Path(row.name).name == Path(wanted).name]
    if content not in dumps and named:
        content = named[-1]
    elif content not in dumps and not file:
        raise UsageError(f'No dump called "{wanted}" was read. `digest status --dumps` lists them.')
    count = index.count_from_dump(content)
    summary = f"Undid {Path(wanted).name}: {count} papers went. To publish it again, give it another --date."
    return Change([DumpUndone(content)], summary)

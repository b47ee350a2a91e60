"""The operator's corrections to one paper. They lie over whatever its sources say, then or later."""

from collections.abc import Mapping

from digest.archive.events import PaperEdited
from digest.archive.index import Index
from digest.errors import UsageError
from digest.text.links import find_urls
from digest.text.words import clean
from digest.themes.edits import Change
from digest.themes.finding import find_paper

LONGEST = {"headline": 200, "takeaway": 1000, "title": 500, "link": 2000}


def edit(index: Index, wanted: str, given: Mapping[str, str | None]) -> Change:
    """An empty text takes an earlier correction back."""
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

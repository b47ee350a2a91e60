"""A list of arXiv ids, DOIs and PubMed ids, or of links that hold one."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from digest.config.settings import Fields
from digest.model import Entry, Reference, Skip
from digest.text.links import arxiv_id, doi

_PMID = re.compile(
    r"(?:pmid:? ?|https?://(?:pubmed\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov/pubmed)/|(?=\d{5}))(\d{1,9})/?(?:\?.*)?",
    re.I,
)
_DOI_IN_LINK = re.compile(
    r"https?://[^?#]*?/(10\.\d{4,9}/[^?#]+?)(?:v\d+)?(?:\.full|\.abstract|/full|/abstract|/pdf)?(?:\.pdf)?/?(?:[?#].*)?"
)


def reference(place: str, text: str) -> Reference | None:
    if arxiv := arxiv_id(text):
        return Reference(place, "arxiv", arxiv)
    linked = _DOI_IN_LINK.fullmatch(unquote(text))
    if found := doi(text) or (linked and doi(linked[1])):
        return Reference(place, "doi", found)
    pmid = _PMID.fullmatch(text)
    return Reference(place, "pmid", pmid[1]) if pmid else None


def _items(text: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"^\s*(?:[-*•]|\d{1,3}[.)]) +|(?:^|\s)#.*", "", line[:20_000])
        line = re.sub(r"(?i)\b(pmid|doi|arxiv):? +", r"\1:", line)
        for item in re.split(r"[,;]\s+|\s+|,(?=\d{2})", line):
            if item := item.strip("\"',;"):
                yield f"line {number}", item


def recognises(head: str) -> bool:
    """Most of what it holds, beside a heading."""
    lines = head.strip().split("\n")[:50]
    items = [item for _, item in _items("\n".join(lines[len(lines) > 1 and not re.search(r"\d{4}[./\d]", lines[0]) :]))]
    known = sum(bool(reference("", item)) for item in items)
    return (
        known > 0
        and (known + sum(item.startswith("http") for item in items if not reference("", item))) * 3 > len(items) * 2
    )


def read(text: str, fields: Fields) -> Iterator[Entry]:
    for place, item in _items(text):
        if found := reference(place, item):
            yield found
        elif re.search(r"\d{4}|://", item) and place != "line 1":
            yield Skip(place, "no arXiv id, DOI or PubMed id, nor a link that holds one")

"""PubMed's "Abstract (text)": numbered records whose citation, title, authors and abstract are paragraphs."""

import re
from collections.abc import Iterator

from digest.config.settings import Fields
from digest.ingest.formats.records import Found
from digest.ingest.formats.wrapping import unwrap

_END = re.compile(r"^PMID: (\d+).*$", re.M)
_CITATION = re.compile(r"(?:\d+[.:] )?[^\n]+\. (?:19|20)\d\d[ ;.:]")
_NO_ABSTRACT = re.compile(
    r"Author information:|Collaborators:|\[Article in |Conflict of interest|(?:DOI|PMCID):|RETRACTED|"
    r"(?:Comment|Erratum|Update|Retraction|Expression of concern|Republished) (?:in|on|of|for|from)\b"
)
_NOTICES = {
    "RETRACTED": "retracted",
    "Retraction in": "retracted",
    "Expression of concern in": "concern",
    "Erratum for": "erratum",
}


def recognises(head: str) -> bool:
    return (
        bool(_END.search(head) and re.search(rf"(?:\A|\n\n)\s*{_CITATION.pattern}", head))
        and "\nTitle:" not in f"\n{head}"
    )


def read(text: str, fields: Fields) -> Iterator[Found]:
    parts = _END.split(text)
    for body, pmid in zip(parts[::2], parts[1::2], strict=False):
        blocks = [" ".join(unwrap(block.split("\n")).split()) for block in re.split(r"\n\s*\n", body.strip())]
        start = next((place for place, block in enumerate(blocks) if _CITATION.match(block)), 0)
        citation, title, authors, *abstract = [b for b in blocks[start:] if not _NO_ABSTRACT.match(b)] + ["", "", ""]
        date = re.search(r"\. ((?:19|20)\d\d(?: [A-Z][a-z]{2}(?: \d\d?)?)?)", citation)
        given = {
            "title": title.removesuffix("."),
            "abstract": " ".join(abstract),
            "authors": re.sub(r"\([\d#]+\)|\[No authors listed\]", "", authors).rstrip(".").replace(",", ";") + ";",
            "date": date and date[1],
            "doi": re.findall(r"^DOI: (\S+)", body, re.M) or re.findall(r"doi: (\S+)", citation),
            "pmid": pmid,
            "notice": [notice for opening, notice in _NOTICES.items() if any(b.startswith(opening) for b in blocks)],
            "citation": citation,
        }
        yield Found(f"PMID {pmid}", given)

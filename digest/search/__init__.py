"""`digest search`: reads a query, and asks the archive's full-text index."""

from collections.abc import Sequence

from digest.archive.index import Index
from digest.model import Paper, Theme
from digest.search import matching
from digest.search.query import parse
from digest.text.search_terms import usual_abbreviations


def search(index: Index, text: str, subjects: Sequence[Theme], month: str, limit: int) -> tuple[list[Paper], int]:
    """The best papers that are in all of these subjects, and how many match in all. An empty month is any."""
    query = parse(text, usual_abbreviations(index.definitions()))
    if not query.parts:
        return [], 0
    found = index.matching(matching.wanted(query), matching.by_author(query), subjects, month)
    papers = index.by_id(found[:limit])
    return [papers[paper] for paper in found[:limit]], len(found)

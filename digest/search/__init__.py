"""`digest search`: asks the archive's FTS5 index. Every token is letters and digits, so none is read as syntax."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from digest.archive.full_text import in_order, token
from digest.archive.index import Index
from digest.model import Paper, Theme
from digest.search.query import Part, Query, parse
from digest.text.search_terms import usual_abbreviations

# What was typed may run this far into the ending that a root has lost, if the root has the second number of letters.
LONGEST_ENDING, SHORTEST_ROOT = 3, 5


def search(index: Index, text: str, subjects: Sequence[Theme], month: str, limit: int) -> tuple[list[Paper], int]:
    """The best papers that are in all of these subjects, and how many match in all. An empty month is any."""
    query = parse(text, usual_abbreviations(index.definitions()))
    if not query.parts:
        return [], 0
    found = index.matching(_wanted(query), _by_author(query), subjects, month)
    papers = index.by_id(found[:limit])
    return [papers[paper] for paper in found[:limit]], len(found)


def _wanted(query: Query) -> str:
    """What a paper must have."""
    *others, last = query.parts
    parts = [*map(_any_way, others), _any_way(last, query.prefix)]
    return " AND ".join([*parts, *(f'"{in_order(phrase)}"' for phrase in query.phrases)])


def _by_author(query: Query) -> str:
    """Which papers come first: those with two neighbouring words of the query as an author's name."""
    pairs = [order for pair in pairwise(query.names) for order in (pair, pair[::-1])]
    return f"authors: {_either(in_order(pair) for pair in pairs)}" if pairs else ""


def _any_way(part: Part, prefix: str = "") -> str:
    ways = [" AND ".join(f'"{token(term)}"' for term in way) for way in part.ways]
    if prefix:
        ends = range(max(SHORTEST_ROOT, len(prefix) - LONGEST_ENDING), len(prefix))
        ways += [f'"{prefix}"*', *(f'"{prefix[:end]}"' for end in ends)]
    return "(" + " OR ".join(f"({way})" for way in ways) + ")"


def _either(phrases: Iterable[str]) -> str:
    return "(" + " OR ".join(f'"{phrase}"' for phrase in phrases) + ")"

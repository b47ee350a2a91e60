"""How papers are matched and ranked. The terminal runs this; `site/js/search-index.js` does the same in a browser."""

import math
from collections import Counter
from collections.abc import Iterable

from digest.model import Paper
from digest.text.vocabulary import FUNCTION_WORDS
from digest.text.words import singular, words

MOST_TERMS = 8
# What a term counts for: once in the abstract, twice, more often, or in the headline.
WORTH = (1.0, 1.4, 1.8, 3.0)


def query_terms(query: str) -> list[str]:
    """Of a long query, the longest words."""
    terms = dict.fromkeys(singular(word) for word in words(query) if word not in FUNCTION_WORDS)
    return sorted(terms, key=len, reverse=True)[:MOST_TERMS]


def paper_terms(paper: Paper) -> dict[str, int]:
    """Each term with its place in WORTH."""
    counts = Counter(
        singular(word) for word in words(" ".join((paper.abstract or "", *paper.authors))) if word not in FUNCTION_WORDS
    )
    terms = {term: min(count, 3) - 1 for term, count in counts.items()}
    return terms | {singular(word): 3 for word in words(paper.headline) if word not in FUNCTION_WORDS}


def search(papers: Iterable[Paper], query: str) -> list[Paper]:
    """The papers that hold every term: best first, and among equals the newest."""
    terms = query_terms(query)
    frequency: Counter[str] = Counter()
    hits, total = [], 0
    for paper in papers if terms else ():
        total += 1
        text = " ".join((paper.text, *paper.authors)).lower()
        if text.isascii() and not any(term.removesuffix("y") in text for term in terms):
            continue
        found = paper_terms(paper)
        frequency.update(term for term in terms if term in found)
        if all(term in found for term in terms):
            hits.append((paper, [found[term] for term in terms]))
    rarity = [math.log(1 + total / (frequency[term] or 1)) for term in terms]
    hits.reverse()
    hits.sort(key=lambda hit: -sum(WORTH[level] * weight for level, weight in zip(hit[1], rarity, strict=True)))
    return [paper for paper, _ in hits]

"""How papers are matched and ranked. The terminal runs this; `site/js/search-index.js` does the same in a browser."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, combinations, filterfalse

from digest.model import Paper
from digest.publish.query import Part, Query, identifier
from digest.text.forms import folded, folded_words, root, start_of_forms
from digest.text.links import own_links
from digest.text.vocabulary import FUNCTION_WORDS

# What a term counts for at each level: in the abstract once, twice or more; in the headline; in an author's name; in
# the first author's.
WORTH = (1.0, 1.4, 1.8, 3.0, 3.2, 3.6)
HEADLINE, AUTHOR, FIRST_AUTHOR = 3, 4, 5
# The share of that for another way to write it, and for a word that only begins so; and what a whole name adds.
OTHER_WAY, BEGUN, FULL_NAME = 0.9, 0.3, 6.0

_COMPOUND = re.compile(r"\b\w++(?:-\w++)+")


def paper_terms(paper: Paper) -> dict[str, int]:
    """Each term with its level. "+" marks a person's first and last name, and "=" an id or a link."""
    return _word_terms(paper, _terms) | _id_terms(paper)


def _word_terms(paper: Paper, terms_of: Callable[[str], list[str]]) -> dict[str, int]:
    terms = {term: count - 1 if count < 3 else 2 for term, count in Counter(terms_of(paper.abstract or "")).items()}
    terms |= dict.fromkeys(terms_of(f"{paper.headline} {paper.title or ''}"), HEADLINE)
    for place, name in reversed(list(enumerate(map(folded_words, paper.authors)))):
        terms |= dict.fromkeys(map(root, name), AUTHOR if place else FIRST_AUTHOR)
        terms |= {_full_name(name[0], name[-1]): 0} if name[1:] else {}
    return terms


def _id_terms(paper: Paper) -> dict[str, int]:
    return {f"={id_}": 0 for id_ in map(identifier, (paper.id, *own_links(paper))) if id_}


def _terms(text: str) -> list[str]:
    """A compound also counts as one word, so that "finetuning" finds "fine-tuning"."""
    hyphened = " ".join([piece for piece in text.split() if "-" in piece])
    joined = " ".join(_COMPOUND.findall(hyphened)).replace("-", "")
    return list(map(root, filterfalse(FUNCTION_WORDS.__contains__, folded_words(f"{text} {joined}"))))


def _full_name(one: str, other: str) -> str:
    return f"+{min(one, other)} {max(one, other)}"


def word_sequence(paper: Paper) -> list[str]:
    """In which a phrase is sought."""
    return list(map(root, folded_words(" 0 ".join((paper.headline, paper.abstract or "", *paper.authors)))))


def _needed_starts(query: Query) -> list[list[list[str]]]:
    """For each part that a paper must have, and each way to have it: how its words start."""

    def start(term: str) -> str:
        return term[1:].replace("-", "") if term.startswith("=") else start_of_forms(term)

    needed = [[list(map(start, way)) for way in part.ways] for part in query.parts if not part.is_optional]
    if query.prefix:
        needed[-1].append([query.prefix[: max(4, len(query.prefix) - 4)]])
    return needed


def sieve(query: Query) -> Callable[[str], bool]:
    """A quick test of a paper's stored text, which lets through all that may match."""
    needed = _needed_starts(query)

    def may_match(stored: str) -> bool:
        text = folded(stored).replace("-", "")
        return all(any(all(map(text.__contains__, way)) for way in ways) for ways in needed)

    return may_match


def search(papers: Iterable[Paper], query: Query) -> list[Paper]:
    """Best first, and among equals the newest."""
    terms_of = _reader_for(query)
    hits = [(score, paper) for paper in papers if query.parts and (score := _score(paper, terms_of(paper), query))]
    return [paper for _, paper in sorted(hits, key=lambda hit: round(hit[0], 2))][::-1]


def _reader_for(query: Query) -> Callable[[Paper], dict[str, int]]:
    """Gives the terms of a paper that may count. Working out all the others would take most of a search's time."""
    starts = {start for ways in _needed_starts(query) for way in ways for start in way}
    if any(part.ways[0][0].startswith("=") for part in query.parts):
        return _id_terms

    @cache
    def of_piece(piece: str) -> list[str]:
        return _terms(piece) if any(map(folded(piece).replace("-", "").__contains__, starts)) else []

    return lambda paper: _word_terms(paper, lambda text: [*chain.from_iterable(map(of_piece, text.split()))])


def _score(paper: Paper, terms: dict[str, int], query: Query) -> float:
    needed = [part for part in query.parts if not part.is_optional]
    scores = [_part_score(part, terms, query.prefix if part is needed[-1] else "") for part in query.parts]
    if not all(scores[: len(needed)]):
        return 0
    if query.phrases and not all(f" {' '.join(p)} " in f" {' '.join(word_sequence(paper))} " for p in query.phrases):
        return 0
    return sum(scores) + FULL_NAME * len({_full_name(*pair) for pair in combinations(query.names, 2)} & terms.keys())


def _part_score(part: Part, terms: dict[str, int], prefix: str) -> float:
    scores = [
        min(WORTH[terms[term]] for term in way) * (OTHER_WAY if place else 1)
        for place, way in enumerate(part.ways)
        if all(term in terms for term in way)
    ]
    begun = (WORTH[level] * BEGUN for term, level in terms.items() if _begins(term, prefix)) if prefix else ()
    return max((*scores, *begun), default=0)


def _begins(term: str, prefix: str) -> bool:
    """What was typed so far may be shorter than the term, or run into the ending that the term has lost."""
    return term.startswith(prefix) or (prefix.startswith(term) and len(term) >= max(5, len(prefix) - 3))

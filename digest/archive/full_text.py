"""How a paper's words stand in SQLite's FTS5 table, and how that table is asked for them."""

from collections.abc import Iterable
from functools import lru_cache

from digest.model import Paper, content_hash
from digest.text.forms import folded_words
from digest.text.keys import root
from digest.text.links import find_urls
from digest.text.search_terms import exact_terms, identifier, joined_compounds
from digest.text.vocabulary import FUNCTION_WORDS


def columns_of(paper: Paper) -> tuple[str, str, str, str]:
    """Its headline, abstract and authors, word by word; and what else it is found by, in no order."""
    names = [folded_words(name) for name in paper.authors]
    others = joined_compounds(f"{paper.headline} {paper.title or ''} {paper.abstract or ''}")
    if paper.editors_headline:
        others += folded_words(paper.title or "")
    small_names = [root(word) for name in names for word in name if word in FUNCTION_WORDS]  # "He", "An"
    exact = [*exact_terms(paper), *map(cited_term, find_urls(paper.abstract or ""))]
    return (
        in_order(folded_words(paper.headline)),
        in_order(folded_words(paper.abstract or "")),
        " _ ".join(map(in_order, names)),
        " ".join([in_order(others), *small_names, *map(token, exact)]),
    )


def cited_term(link: str) -> str:
    """A link in an abstract names its paper to the operator's commands, but not to a search."""
    return f"=cited {identifier(link)}"


def in_order(words: Iterable[str]) -> str:
    return " ".join(map(_word_token, words))


@lru_cache(maxsize=200_000)
def _word_token(word: str) -> str:
    """A small word is marked, so that only a phrase can find it."""
    return f"_{word}" if word in FUNCTION_WORDS else root(word)


def token(term: str) -> str:
    """An id or link is hashed, since FTS5 would split it at its punctuation."""
    return f"_{content_hash(term.encode())[:12]}" if term.startswith("=") else term

"""The files of the site's search index for some papers, which `site/js/search-index.js` reads.

Terms are split into shards by the alphabet, so a query fetches one small shard a term, and finds there the terms that
begin with it too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import filterfalse, pairwise
from typing import NamedTuple

from digest.model import Paper
from digest.publish.incremental.targets import File, json_file
from digest.publish.views import AUTHORS_SHOWN, EDITORS, Card
from digest.text.forms import DIGITS, folded_words, term_hash
from digest.text.keys import root
from digest.text.latex import plain
from digest.text.search_terms import exact_terms, joined_compounds
from digest.text.vocabulary import FUNCTION_WORDS

# What a term counts for at each level: in the abstract once, twice or more; in the headline; in an author's name; in
# the first author's.
WORTH = (1.0, 1.4, 1.8, 3.0, 3.2, 3.6)
HEADLINE, AUTHOR, FIRST_AUTHOR = 3, 4, 5
LEVELS = len(WORTH)
# A query asks for few ids and whole names, so their shards are this many times as large.
LOOKUP_SHARDS = 3


class Packing(NamedTuple):
    shard_bytes: int
    papers_a_chunk: int
    papers_a_word_chunk: int
    longest_takeaway: int


# Slim editions come in fewer and larger files, and their hits show no takeaway.
FULL, SLIM = Packing(5000, 30, 120, 190), Packing(25_000, 150, 500, 0)


def index_files(folder: str, papers: Iterable[Paper], packing: Packing) -> Iterator[File]:
    postings: defaultdict[str, list[int]] = defaultdict(list)
    shown, sequences = [], []
    for number, paper in enumerate(papers):
        headline, abstract = folded_words(paper.headline), folded_words(paper.abstract or "")
        names = list(map(folded_words, paper.authors))
        for term, level in _terms(paper, headline, abstract, names).items():
            postings[term].append(number * LEVELS + level)
        shown.append(_shown(paper, packing.longest_takeaway))
        sequences.append(_code("0").join("".join(map(_code, words)) for words in (headline, abstract, *names)))
    starts, shards = zip(*_by_alphabet(postings, packing.shard_bytes), strict=True)
    yield json_file(f"{folder}starts.json", starts)
    yield from (json_file(f"{folder}t{number}.json", shard) for number, shard in enumerate(shards))
    yield from _chunks(f"{folder}p", shown, packing.papers_a_chunk)
    yield from _chunks(f"{folder}w", sequences, packing.papers_a_word_chunk)


def _terms(paper: Paper, headline: list[str], abstract: list[str], names: list[list[str]]) -> dict[str, int]:
    """Each term with its level. "+" marks two names of one person, and "#" a theme."""
    counts = Counter(_roots(abstract + joined_compounds(paper.abstract or "")))
    terms = {term: count - 1 if count < HEADLINE else HEADLINE - 1 for term, count in counts.items()}
    in_headline = headline + joined_compounds(f"{paper.headline} {paper.title or ''}")
    if paper.editors_headline:
        in_headline += folded_words(paper.title or "")
    terms |= dict.fromkeys(_roots(in_headline), HEADLINE)
    for place, name in reversed(list(enumerate(names))):
        terms |= dict.fromkeys(map(root, name), AUTHOR if place else FIRST_AUTHOR)
        for pair in [(name[0], name[-1]), *pairwise(name)] if name[1:] else []:
            terms["+" + " ".join(sorted(pair))] = 0
    return terms | dict.fromkeys([*exact_terms(paper), *(f"#{theme}" for theme in paper.themes)], 0)


def _roots(words: list[str]) -> Iterator[str]:
    return map(root, filterfalse(FUNCTION_WORDS.__contains__, words))


def _by_alphabet(postings: dict[str, list[int]], shard_bytes: int) -> Iterator[tuple[str, dict[str, str]]]:
    """Each shard, after as few letters as tell its first term from the last one before it."""
    start, shard, size, before = "", dict[str, str](), 0, ""
    for term in sorted(postings):
        text = encoded(postings[term])
        if shard and size + len(text) > shard_bytes * (LOOKUP_SHARDS if start.startswith(("+", "=")) else 1):
            yield start, shard
            start, shard, size = next(term[:end] for end in range(1, len(term) + 1) if term[:end] > before), {}, 0
        shard[term], before = text, term
        size += len(term) + len(text) + len('"":"",')
    yield start, shard


def _chunks(stem: str, rows: Sequence[object], size: int) -> Iterator[File]:
    return (json_file(f"{stem}{start // size}.json", rows[start : start + size]) for start in range(0, len(rows), size))


def _shown(paper: Paper, longest_takeaway: int) -> tuple[str, ...]:
    """What a hit shows: its id, day of the month, headline, sign, byline, takeaway, and the authors left out."""
    card = Card(paper)
    text = card.takeaway if longest_takeaway else ""
    if len(text) > longest_takeaway:
        text = text[:longest_takeaway].rpartition(" ")[0] + (f"… {EDITORS}" if "takeaway" in paper.edited else "…")
    more_authors = plain(";".join(name for name in paper.authors[AUTHORS_SHOWN:] if name not in card.byline))
    return paper.id, paper.edition[8:], card.headline, card.sign, card.byline, text, more_authors


def encoded(postings: Iterable[int]) -> str:
    """Each is a paper's number times LEVELS, plus the level. It is written as the gap from the paper before."""
    digits, base = [], 0
    for posting in postings:
        digits.append(_digits(posting - base))
        base = posting - posting % LEVELS
    return "".join(digits)


@cache
def _digits(number: int, more: int = 0) -> str:
    """Five bits a digit; the sixth says that more follow."""
    return (_digits(number >> 5, 32) if number > 31 else "") + DIGITS[number & 31 | more]


@cache
def _code(word: str) -> str:
    """Two digits for each word of a paper, in which a phrase can be sought."""
    number = term_hash(root(word))
    return DIGITS[number >> 6 & 63] + DIGITS[number & 63]

"""The search page and its index.

The index is split by month, so a day rewrites one month, and each month by a hash of the term, so a query fetches one
small shard a term and month. A posting is the gap to the previous paper's number, times four, plus the term's level.
"""

import hashlib
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from digest.render.layout import page
from digest.render.products import File, Part, Product, json_file
from digest.render.publication import Publication
from digest.render.views import Card
from digest.search import MOST_TERMS, WORTH, paper_terms
from digest.text.vocabulary import FUNCTION_WORDS

PAPERS_A_SHARD = 24
MOST_SHARDS = 256
PAPERS_A_CHUNK = 40


def parts(publication: Publication) -> Iterator[Part]:
    merges = [(theme.id, theme.merged_into) for theme in publication.themes.values() if theme.merged_into]
    months = []
    for month, group in groupby(publication.days, lambda day: day[:7]):
        days = list(group)
        count = sum(publication.counts[day].total() for day in days)
        shards = min(MOST_SHARDS, count // PAPERS_A_SHARD + 1)
        key = hashlib.sha256(repr((merges, [publication.editions[day].stamp for day in days])).encode()).hexdigest()[:8]
        months.append({"month": month, "count": count, "shards": shards, "version": key})
        yield Part(f"search/{month}", key, partial(_month, publication, month, shards))
    themes = sorted((theme.name, theme.id) for theme in publication.themes.values() if publication.totals[theme.id])
    yield Part("search", (months, themes), partial(_front, publication, months[::-1], themes))


def shard_of(term: str, shards: int) -> int:
    value = 0
    for character in term:
        value = (value * 31 + ord(character)) % 1_000_003
    return value % shards


def _front(
    publication: Publication, months: list[dict[str, object]], themes: list[tuple[str, str]]
) -> Iterator[Product]:
    yield page(publication, "search/", "search", "Search", months=months, themes=themes)
    rules = {"stopWords": sorted(FUNCTION_WORDS), "mostTerms": MOST_TERMS, "worth": WORTH, "chunk": PAPERS_A_CHUNK}
    yield json_file("search/index.json", {"months": months, "themes": {id_: name for name, id_ in themes}, **rules})


def _month(publication: Publication, month: str, shard_count: int) -> Iterator[File]:
    postings: defaultdict[str, list[int]] = defaultdict(list)
    previous: dict[str, int] = {}
    shown = []
    for number, paper in enumerate(publication.archive.listed(f"{month}-01", f"{month}-31")):
        for term, level in (paper_terms(paper) | {f"#{paper.theme}": 0}).items():
            postings[term].append((number - previous.get(term, 0)) * 4 + level)
            previous[term] = number
        card = Card(paper)
        takeaway = card.takeaway if len(card.takeaway) <= 400 else textwrap.shorten(card.takeaway, 400, placeholder="…")
        shown.append((card.path, paper.edition, card.headline, int(card.derived), takeaway, paper.theme))
    shards: list[dict[str, list[int]]] = [{} for _ in range(shard_count)]
    for term, posting in postings.items():
        shards[shard_of(term, shard_count)][term] = posting
    for number, shard in enumerate(shards):
        yield json_file(f"search/{month}/t{number}.json", shard)
    for start in range(0, len(shown), PAPERS_A_CHUNK):
        yield json_file(f"search/{month}/p{start // PAPERS_A_CHUNK}.json", shown[start : start + PAPERS_A_CHUNK])

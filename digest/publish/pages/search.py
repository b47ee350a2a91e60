"""The search page and its index.

The index is split by month, so a day rewrites one month, and each month by a hash of the term, so a query fetches one
small shard a term and month. A posting is the gap to the previous paper's number, times four, plus the term's level.
"""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.keys import hashed
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.search import MOST_TERMS, WORTH, paper_terms
from digest.publish.views import Card
from digest.text.vocabulary import FUNCTION_WORDS

PAPERS_A_SHARD = 24
MOST_SHARDS = 256
PAPERS_A_CHUNK = 40
TOPIC_SHARDS = 4

# Link, edition, headline, its sign, takeaway and theme.
_Shown = tuple[str, str, str, str, str, str | None]


@dataclass(frozen=True)
class _Day:
    postings: dict[str, list[int]]  # by the paper's number in the day, not by the gap
    shown: list[_Shown]


def targets(publication: Publication) -> Iterator[Target]:
    merges = [(subject.id, subject.merged_into) for subject in publication.subjects.values() if subject.merged_into]
    topic_stamps, months = publication.archive.topic_stamps(), []
    for month, group in groupby(publication.days, lambda day: day[:7]):
        keys: dict[str, object] = {day: (publication.editions[day].stamp, merges) for day in group}
        count = sum(publication.sizes[day] for day in keys)
        shards, topics_key = min(MOST_SHARDS, count // PAPERS_A_SHARD + 1), (keys, topic_stamps.get(month))
        versions = {"version": hashed(keys)[:8], "topicsVersion": hashed(topics_key)[:8]}
        months.append({"month": month, "count": count, "shards": shards, **versions})
        yield Target(f"search/{month}", keys, partial(_month, publication, month, keys, shards))
        yield Target(f"search/{month}/topics", topics_key, partial(_topics, publication, month))
    names = {level: sorted((s.name, s.id) for s, _ in publication.listed(level)) for level in ("theme", "topic")}
    yield Target("search", (months, names), partial(_front, publication, months[::-1], names["theme"], names["topic"]))


def shard_of(term: str, shards: int) -> int:
    value = 0
    for character in term:
        value = (value * 31 + ord(character)) % 1_000_003
    return value % shards


def _front(
    publication: Publication,
    months: list[dict[str, object]],
    themes: list[tuple[str, str]],
    topics: list[tuple[str, str]],
) -> Iterator[File]:
    yield page(publication, "search/", "search", "Search", months=months, themes=themes, topics=topics)
    rules = {"stopWords": sorted(FUNCTION_WORDS), "mostTerms": MOST_TERMS, "worth": WORTH, "chunk": PAPERS_A_CHUNK}
    rules["topicShards"] = TOPIC_SHARDS
    yield json_file("search/index.json", {"months": months, "themes": {id_: name for name, id_ in themes}, **rules})


def _month(publication: Publication, month: str, keys: dict[str, object], shard_count: int) -> Iterator[File]:
    with FragmentCache(publication.cache, f"search/{month}", _Day) as kept:
        days = [kept.get((day, key), partial(_day, publication, day)) for day, key in keys.items()]
    postings: defaultdict[str, list[int]] = defaultdict(list)
    shown: list[_Shown] = []
    for day in days:
        start = len(shown) * 4
        for term, found in day.postings.items():
            postings[term] += [start + posting for posting in found]
        shown += day.shown
    shards: list[dict[str, list[int]]] = [{} for _ in range(shard_count)]
    for term, found in postings.items():
        shards[shard_of(term, shard_count)][term] = [this - before // 4 * 4 for before, this in pairwise([0, *found])]
    for number, shard in enumerate(shards):
        yield json_file(f"search/{month}/t{number}.json", shard)
    for start in range(0, len(shown), PAPERS_A_CHUNK):
        yield json_file(f"search/{month}/p{start // PAPERS_A_CHUNK}.json", shown[start : start + PAPERS_A_CHUNK])


def _topics(publication: Publication, month: str) -> Iterator[File]:
    """Apart from the words, since a new topic gathers papers from months that are otherwise unchanged."""
    places: defaultdict[str, set[int]] = defaultdict(set)
    for place, topic in publication.archive.topics_by_place(f"{month}-01", f"{month}-31"):
        places[topic].add(place)
    shards: list[dict[str, list[int]]] = [{} for _ in range(TOPIC_SHARDS)]
    for topic, found in sorted(places.items()):
        shards[shard_of(topic, TOPIC_SHARDS)][topic] = [(b - a) * 4 for a, b in pairwise([0, *sorted(found)])]
    for number, shard in enumerate(shards):
        yield json_file(f"search/{month}/k{number}.json", shard)


def _day(publication: Publication, day: str) -> _Day:
    postings: defaultdict[str, list[int]] = defaultdict(list)
    shown = []
    for number, paper in enumerate(publication.archive.listed(day, day)):
        for term, level in (paper_terms(paper) | {f"#{paper.theme}": 0}).items():
            postings[term].append(number * 4 + level)
        card = Card(paper)
        takeaway = card.takeaway if len(card.takeaway) <= 400 else textwrap.shorten(card.takeaway, 400, placeholder="…")
        shown.append((card.path, paper.edition, card.headline, card.sign, takeaway, paper.theme))
    return _Day(postings, shown)

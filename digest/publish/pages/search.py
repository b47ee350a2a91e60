"""The search page, and its index in parts.

A month that is over is one part, which is packed once. The latest month is in parts of a few days, so that a day
indexes little more than its own papers.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

from digest.publish import search_index
from digest.publish.incremental.targets import File, Target, hashed, json_file
from digest.publish.layout import page
from digest.publish.pages.for_you import OPENING_WORDS
from digest.publish.publication import Publication
from digest.publish.search_index import FULL, LEVELS, SLIM, Packing, encoded, index_files
from digest.runtime.bundle import code_hash
from digest.text import forms
from digest.text.keys import ROOT
from digest.text.search_terms import ID_IN_TEXT, ID_PATTERNS, ID_WRAPPING, usual_abbreviations
from digest.text.vocabulary import FUNCTION_WORDS, STOP_WORDS
from digest.themes.outline import load_outline

DAYS_A_PART = 4
TOPIC_SHARDS = 4
ABBREVIATIONS_A_SHARD = 60
# The share of a term's worth for another way to write it, and for a word that only begins so; what a whole name adds.
OTHER_WAY, BEGUN, FULL_NAME = 0.9, 0.3, 6.0


class Part(NamedTuple):
    name: str  # "2026-01", or "2026-01-3" for the fourth part of the latest month
    days: list[str]
    packing: Packing
    texts: str  # a hash of its papers
    topics: str  # and of their topics too


def targets(publication: Publication) -> Iterator[Target]:
    parts = list(_parts(publication))
    for part in parts:
        yield Target(f"search/{part.name} {part.packing}", part.texts, partial(_texts, publication, part))
        yield Target(f"search/{part.name}/topics", part.topics, partial(_topics, publication, part))
    packings = hashed([part.packing for part in parts])
    yield Target(f"search {packings}", publication.inputs.anything, partial(_front, publication, parts[::-1]))
    yield Target("search/words", [], _words)


def _parts(publication: Publication) -> Iterator[Part]:
    def name_for(day: str) -> str:
        is_over = day[:7] < publication.days[-1][:7]
        return day[:7] if is_over else f"{day[:7]}-{(int(day[8:]) - 1) // DAYS_A_PART}"

    for name, group in groupby(publication.days, name_for):
        days = list(group)
        texts = hashed([(day, publication.inputs.headings[day]) for day in days])
        topics = hashed(texts, [publication.inputs.topics[day] for day in days])
        yield Part(name, days, SLIM if publication.is_slim(days[-1]) else FULL, texts, topics)


def _texts(publication: Publication, part: Part) -> Iterator[File]:
    papers = (paper for day in part.days for paper in publication.archive.listed(day, day))
    return index_files(f"search/{part.name}/", papers, part.packing)


def _topics(publication: Publication, part: Part) -> Iterator[File]:
    """Apart from the words, since a new topic gathers papers from months that are otherwise unchanged."""
    places = publication.archive.places_by_topic(part.days[0], part.days[-1])
    postings = {topic: encoded(place * LEVELS for place in sorted(places[topic])) for topic in sorted(places)}
    for number, shard in enumerate(_by_hash(postings, TOPIC_SHARDS)):
        yield json_file(f"search/{part.name}/k{number}.json", shard)


def _front(publication: Publication, parts: list[Part]) -> Iterator[File]:
    themes, topics = (sorted((s.name, s.id) for s, _ in publication.listed(level)) for level in ("theme", "topic"))
    months = list(dict.fromkeys(part.name[:7] for part in parts))
    yield page(publication, "search/", "search", "Search", months=months, themes=themes, topics=topics)
    names = {"themes": {id_: name for name, id_ in themes}, "topics": {id_: name for name, id_ in topics}}
    yield json_file("search/subjects.json", names | {"merged": publication.merges})
    yield json_file("search/terms.json", _terms_of_themes(publication))
    abbreviations = usual_abbreviations(publication.archive.definitions())
    shards = _by_hash(abbreviations, len(abbreviations) // ABBREVIATIONS_A_SHARD + 1)
    yield from (json_file(f"search/abbreviations/{number}.json", shard) for number, shard in enumerate(shards))
    index = {
        "periods": [_described(publication, part) for part in parts],
        "worth": search_index.WORTH,
        "authorLevel": search_index.AUTHOR,
        "otherWay": OTHER_WAY,
        "begun": BEGUN,
        "fullName": FULL_NAME,
        "topicShards": TOPIC_SHARDS,
        "abbreviations": {"shards": len(shards), "version": hashed(shards)[:8]},
    }
    yield json_file("search/index.json", index)


def _terms_of_themes(publication: Publication) -> dict[str, list[str]]:
    """By these a theme is found as well as by its name."""
    outline = {subject.name.lower(): subject.terms for subject in load_outline(publication.home.subjects).subjects}
    return {
        theme.id: [*outline.get(theme.subject.lower(), ()), *theme.pinned] for theme, _ in publication.listed("theme")
    }


def _described(publication: Publication, part: Part) -> dict[str, object]:
    """The versions go into the files' URLs, so that a browser never mixes old files with new."""
    return {
        "name": part.name,
        "month": part.name[:7],
        "count": sum(publication.sizes[day] for day in part.days),
        "days": {day: publication.sizes[day] for day in part.days},
        "chunk": part.packing.papers_a_chunk,
        "wordChunk": part.packing.papers_a_word_chunk,
        "version": hashed(code_hash(), part.texts, part.packing)[:8],
        "topicsVersion": part.topics[:8],
    }


def _words() -> File:
    """What `site/js/words.js` needs to fold words and read ids as Python does."""
    rules = {
        "letters": forms.LETTERS,
        "greek": [forms.LONE_GREEK, forms.GREEK],
        "signs": forms.SIGNS,
        "sign": forms.SIGN,
        "rules": [(pattern, replacement.replace("\\", "$")) for pattern, replacement in ROOT],
        "idWrapping": ID_WRAPPING,
        "idPatterns": ID_PATTERNS,
        "idInText": ID_IN_TEXT,
        "opening": OPENING_WORDS,
        "stopWords": " ".join(sorted(STOP_WORDS)),
        "functionWords": " ".join(sorted(FUNCTION_WORDS)),
    }
    return json_file("search/words.json", rules)


def _by_hash(table: Mapping[str, object], count: int) -> list[dict[str, object]]:
    shards: list[dict[str, object]] = [{} for _ in range(count)]
    for term, value in table.items():
        shards[forms.term_hash(term) % count][term] = value
    return shards

"""The search page and its index.

The index is split by month, so a day rewrites one month, and each month's terms by the alphabet, so a query fetches
one small shard a term and month, and finds there the terms that begin with it too.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby

from digest.model import Paper
from digest.publish import search
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.keys import hashed
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.layout import page
from digest.publish.pages.for_you import OPENING_WORDS
from digest.publish.publication import Publication
from digest.publish.query import Abbreviations, usual_abbreviations
from digest.publish.search import paper_terms, word_sequence
from digest.publish.views import Card
from digest.text.forms import DIGITS, LETTERS, RULES, term_hash
from digest.text.vocabulary import FUNCTION_WORDS, STOP_WORDS

# A query asks for few ids and whole names, so their shards can be larger, and the site's files fewer.
SHARD_BYTES, LOOKUP_SHARD_BYTES = 5000, 15_000
PAPERS_A_CHUNK, PAPERS_A_WORD_CHUNK = 30, 120
TOPIC_SHARDS = 4
ABBREVIATIONS_A_SHARD = 60
LONGEST_TEXT = 190
LEVELS = len(search.WORTH)


@dataclass(frozen=True)
class _Day:
    """In columns, which are smaller and quicker to read than rows."""

    terms: list[str]
    firsts: list[int]  # each term's first posting
    others: list[str]  # in digits
    lasts: list[int]  # its last paper
    shown: list[tuple[str, ...]]  # id, day of the month, headline, its sign, authors and takeaway
    words: list[str]


def targets(publication: Publication) -> Iterator[Target]:
    merged = {subject.id: subject.merged_into for subject in publication.subjects.values() if subject.merged_into}
    topic_stamps, months = publication.archive.topic_stamps(), []
    for month, group in groupby(publication.days, lambda day: day[:7]):
        keys: dict[str, object] = {day: (publication.editions[day].stamp, merged) for day in group}
        topics_key = (keys, topic_stamps.get(month))
        versions = {"version": hashed(keys)[:8], "topicsVersion": hashed(topics_key)[:8]}
        months.append({"month": month, "count": sum(publication.sizes[day] for day in keys), **versions})
        yield Target(f"search/{month}", keys, partial(_month, publication, month, keys))
        yield Target(f"search/{month}/topics", topics_key, partial(_topics, publication, month))
    names = {level: sorted((s.name, s.id) for s, _ in publication.listed(level)) for level in ("theme", "topic")}
    by_id = {f"{level}s": {id_: name for name, id_ in listed} for level, listed in names.items()} | {"merged": merged}
    yield Target.of_one("search/subjects", by_id, partial(json_file, "search/subjects.json", by_id))
    yield Target("search", (months, names), partial(_front, publication, months[::-1], names["theme"]))
    words = {"letters": LETTERS, "rules": RULES, "opening": OPENING_WORDS}
    words |= {"stopWords": " ".join(sorted(STOP_WORDS)), "functionWords": " ".join(sorted(FUNCTION_WORDS))}
    yield Target.of_one("search/words", None, partial(json_file, "search/words.json", words))


def _front(publication: Publication, months: list[dict[str, object]], themes: list[tuple[str, str]]) -> Iterator[File]:
    yield page(publication, "search/", "search", "Search", months=months, themes=themes, topics=[])
    abbreviations = usual_abbreviations(publication.archive.definitions())
    shards = _by_hash(abbreviations, len(abbreviations) // ABBREVIATIONS_A_SHARD + 1)
    yield from (json_file(f"search/abbreviations/{number}.json", shard) for number, shard in enumerate(shards))
    rules = {
        "worth": search.WORTH,
        "authorLevel": search.AUTHOR,
        "otherWay": search.OTHER_WAY,
        "begun": search.BEGUN,
        "fullName": search.FULL_NAME,
        "chunk": PAPERS_A_CHUNK,
        "wordChunk": PAPERS_A_WORD_CHUNK,
        "topicShards": TOPIC_SHARDS,
        "abbreviations": {"shards": len(shards), "version": hashed(shards)[:8]},
    }
    yield json_file("search/index.json", {"months": months, **rules})


def _by_hash(table: Abbreviations | dict[str, str], count: int) -> list[dict[str, object]]:
    shards: list[dict[str, object]] = [{} for _ in range(count)]
    for term, value in table.items():
        shards[term_hash(term) % count][term] = value
    return shards


def _month(publication: Publication, month: str, keys: dict[str, object]) -> Iterator[File]:
    with FragmentCache(publication.cache, f"search/{month}", _Day) as kept:
        days = [kept.get((day, key), partial(_day, publication, day)) for day, key in keys.items()]
    postings: dict[str, str] = {}
    last: dict[str, int] = {}
    start = 0
    for day in days:
        for term, first, others, last_of_day in zip(day.terms, day.firsts, day.others, day.lasts, strict=True):
            postings[term] = postings.get(term, "") + _digits((start - last.get(term, 0)) * LEVELS + first) + others
            last[term] = start + last_of_day
        start += len(day.shown)
    starts, shards = zip(*_by_alphabet(postings), strict=True)
    yield json_file(f"search/{month}/starts.json", starts)
    yield from (json_file(f"search/{month}/t{number}.json", shard) for number, shard in enumerate(shards))
    yield from _chunks(f"search/{month}/p", [paper for day in days for paper in day.shown], PAPERS_A_CHUNK)
    yield from _chunks(f"search/{month}/w", [paper for day in days for paper in day.words], PAPERS_A_WORD_CHUNK)


def _by_alphabet(postings: dict[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each shard, after as few letters as tell its first term from the last one before it."""
    start, shard, size, before = "", dict[str, str](), 0, ""
    for term in sorted(postings):
        if shard and size + len(postings[term]) > (LOOKUP_SHARD_BYTES if start.startswith(("+", "=")) else SHARD_BYTES):
            yield start, shard
            start, shard, size = next(term[:end] for end in range(1, len(term) + 1) if term[:end] > before), {}, 0
        shard[term], before = postings[term], term
        size += len(term) + len(postings[term]) + 6
    yield start, shard


def _chunks(stem: str, rows: Sequence[object], size: int) -> Iterator[File]:
    return (json_file(f"{stem}{start // size}.json", rows[start : start + size]) for start in range(0, len(rows), size))


def _topics(publication: Publication, month: str) -> Iterator[File]:
    """Apart from the words, since a new topic gathers papers from months that are otherwise unchanged."""
    places = publication.archive.places_by_topic(f"{month}-01", f"{month}-31")
    postings = {topic: _encoded((place * LEVELS for place in sorted(places[topic])), 0) for topic in sorted(places)}
    for number, shard in enumerate(_by_hash(postings, TOPIC_SHARDS)):
        yield json_file(f"search/{month}/k{number}.json", shard)


def _day(publication: Publication, day: str) -> _Day:
    found: defaultdict[str, list[int]] = defaultdict(list)
    papers = list(publication.archive.listed(day, day))
    for number, paper in enumerate(papers):
        for term, level in (paper_terms(paper) | {f"#{paper.theme}": 0}).items():
            found[term].append(number * LEVELS + level)
    terms = sorted(found)
    postings = [found[term] for term in terms]
    return _Day(
        terms,
        firsts=[of[0] for of in postings],
        others=[_encoded(of[1:], of[0] // LEVELS) if len(of) > 1 else "" for of in postings],
        lasts=[of[-1] // LEVELS for of in postings],
        shown=list(map(_shown, papers)),
        words=["".join(map(_code, word_sequence(paper))) for paper in papers],
    )


def _shown(paper: Paper) -> tuple[str, ...]:
    card = Card(paper)
    text = (
        card.takeaway if len(card.takeaway) <= LONGEST_TEXT else card.takeaway[:LONGEST_TEXT].rpartition(" ")[0] + "…"
    )
    return (
        paper.id,
        paper.edition[8:],
        card.headline,
        card.sign,
        card.byline,
        text + " ✎" * (text[-1:] == "…" and "takeaway" in paper.edited),
    )


def _encoded(postings: Iterable[int], paper: int) -> str:
    """Each is a paper's number times LEVELS, plus the level. It is written as the gap from the paper before."""
    text = ""
    for posting in postings:
        text += _digits(posting - paper * LEVELS)
        paper = posting // LEVELS
    return text


@cache
def _digits(number: int, more: int = 0) -> str:
    """Five bits a digit; the sixth says that more follow."""
    return (_digits(number >> 5, 32) if number > 31 else "") + DIGITS[number & 31 | more]


@cache
def _code(term: str) -> str:
    return DIGITS[term_hash(term) >> 6 & 63] + DIGITS[term_hash(term) & 63]

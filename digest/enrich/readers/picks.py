"""Picks each reader's papers. The picks go into the archive, so that a rebuild never changes them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from digest.archive.events import Event, Picked
from digest.archive.index import Index
from digest.config.home import Home
from digest.config.interests import Interests, like_label
from digest.config.settings import Reader
from digest.enrich.readers.keywords import Keywords
from digest.enrich.readers.likes import Likes
from digest.enrich.readers.tastes import Comparison, Taste, compare
from digest.errors import InputError
from digest.model import Paper, Pick, Work, content_hash
from digest.runtime.cores import SecondCore
from digest.text.mentions import mentions

# A new reader starts with a week's editions, not the whole archive.
RECENT_EDITIONS = 7

Reasons = list[tuple[float, str]]


@dataclass(frozen=True)
class Picking:
    events: list[Event]
    failures: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Request:
    reader: Reader
    likes: Sequence[Work]
    dislikes: Sequence[Work]
    interests: str  # a hash
    papers: list[Paper]


def pick_for_readers(home: Home, index: Index, second_core: SecondCore) -> Picking:
    """For the papers that no run has ranked yet; for all recent ones, where a reader's interests have changed."""
    ranker, likes = _Ranker(index), Likes(home, index)
    requests, failures = [], []
    for reader in home.config.readers:
        try:
            requests.append(ranker.request(reader, likes.of(reader.likes), likes.of(reader.dislikes)))
        except InputError as error:
            failures.append(f"Reader {reader.name}: {error}")
    picked = ranker.picks([request for request in requests if request.papers], second_core)
    return Picking([*likes.fetched, *picked], failures, likes.notes)


class _Ranker:
    def __init__(self, index: Index) -> None:
        self._index, self._days = index, list(index.counts())[-RECENT_EDITIONS:]
        self._subjects = index.themes() | index.topics()
        self._papers: dict[int, Paper] = {}

    def request(self, reader: Reader, likes: Sequence[Work], dislikes: Sequence[Work]) -> _Request:
        stated = (reader.keywords, reader.authors, reader.themes, reader.topics, reader.mute)
        interests = content_hash(repr((stated, [w.text for w in likes], [w.text for w in dislikes])).encode())
        papers = self._numbered(self._index.unranked_for(reader.name, interests, self._days))
        return _Request(reader, likes, dislikes, interests, papers)

    def picks(self, requests: list[_Request], second_core: SecondCore) -> Iterator[Picked]:
        later = self._compare(requests, second_core)
        mentioned = [{paper.id: self._mentioned(each.reader, paper) for paper in each.papers} for each in requests]
        comparisons = later()
        for request, by_keyword in zip(requests, mentioned, strict=True):
            name, papers = request.reader.name, request.papers
            picks = self._rank(request, by_keyword, comparisons.get(name, Comparison()))
            for day in sorted({paper.edition for paper in papers}):
                of_day = {paper.id for paper in papers if paper.edition == day}
                best = [pick for pick in picks if pick.paper in of_day][: request.reader.picks]
                yield Picked(name, day, tuple(best), request.interests)

    def _numbered(self, numbers: list[int]) -> list[Paper]:
        missing = [number for number in numbers if number not in self._papers]
        self._papers.update(zip(missing, self._index.by_number(missing), strict=True))
        return [self._papers[number] for number in numbers]

    def _compare(self, requests: list[_Request], second_core: SecondCore) -> Callable[[], dict[str, Comparison]]:
        tastes = {
            each.reader.name: Taste(each.likes, each.dislikes, [paper.id for paper in each.papers])
            for each in requests
            if each.likes or each.dislikes
        }
        if not tastes:
            return dict  # no comparisons, and no space to build
        from digest.themes.features import kept_weights

        pool = {paper.id: paper.text for paper in (*self._index.listed(self._days[0]), *self._index.context())}
        weights = kept_weights(self._index, pool.values())
        return second_core.submit(partial(compare, tastes, {paper: weights[text] for paper, text in pool.items()}))

    def _rank(self, request: _Request, by_keyword: dict[str, Reasons], comparison: Comparison) -> list[Pick]:
        interests = Interests(request.reader, self._subjects)
        known = {work.text for work in (*request.likes, *request.dislikes)}
        picks = []
        for paper in (paper for paper in request.papers if paper.text not in known):
            reasons = interests.reasons(paper) + by_keyword[paper.id]
            if paper.id in comparison.alike:
                score, like = comparison.alike[paper.id]
                reasons.append((score, like_label(like)))
            if reasons and paper.id not in comparison.unwanted and not interests.mutes(paper):
                total = round(sum(weight for weight, _ in reasons), 2)
                picks.append(Pick(paper.id, total, ", ".join(text for _, text in reasons[:3])))
        return sorted(picks, key=lambda pick: (-pick.score, pick.paper))

    def _mentioned(self, reader: Reader, paper: Paper) -> Reasons:
        found = (keyword for keyword in reader.keywords if self._keywords.is_in(keyword, paper.text))
        return [(2.0 + mentions(paper.headline, keyword), f"mentions “{keyword}”") for keyword in found]

    @cached_property
    def _keywords(self) -> Keywords:
        return Keywords(self._index.definitions())

"""Picks each reader's papers. The picks go into the archive, so that a rebuild never changes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from digest.archive.events import Event, Picked
from digest.archive.index import Index
from digest.config.home import Home
from digest.config.settings import Reader
from digest.enrich.readers.keywords import Keywords
from digest.enrich.readers.likes import Likes
from digest.errors import InputError
from digest.model import Paper, Pick, Work, content_hash
from digest.ranking.interests import Interests, like_label
from digest.text.mentions import mentions

if TYPE_CHECKING:
    from digest.enrich.readers.likeness import Tastes

# A new reader starts with a week's editions, not the whole archive.
RECENT_EDITIONS = 7

Reasons = list[tuple[float, str]]


@dataclass(frozen=True)
class Picking:
    events: list[Event]
    failures: list[str]
    notes: list[str]


def pick_for_readers(home: Home, index: Index) -> Picking:
    """For the papers that no run has ranked yet; for all recent ones, where a reader's interests have changed."""
    ranker, likes = _Ranker(index), Likes(home, index)
    events: list[Event] = []
    failures = []
    for reader in home.config.readers:
        try:
            events += ranker.picks(reader, likes.of(reader.likes), likes.of(reader.dislikes))
        except InputError as error:
            failures.append(f"Reader {reader.name}: {error}")
    return Picking([*likes.fetched, *events], failures, [*likes.notes, *ranker.notes])


class _Ranker:
    def __init__(self, index: Index) -> None:
        self._index, self._days = index, list(index.counts())[-RECENT_EDITIONS:]
        self._subjects = index.themes() | index.topics()
        self._papers: dict[int, Paper] = {}
        self.notes: list[str] = []

    def picks(self, reader: Reader, likes: Sequence[Work], dislikes: Sequence[Work]) -> list[Picked]:
        """One event for each edition that has papers which were not ranked for these interests."""
        stated: tuple[object, ...] = (reader.keywords, reader.authors, reader.themes, reader.topics, reader.mute)
        if reader.venues or reader.kinds:  # not otherwise, or every stored hash would change
            stated += (reader.venues, reader.kinds)
        interests = content_hash(repr((stated, [w.text for w in likes], [w.text for w in dislikes])).encode())
        papers = self._numbered(self._index.unranked_for(reader.name, interests, self._days))
        ranked = self._rank(reader, papers, likes, dislikes) if papers else []
        events = []
        for day in sorted({paper.edition for paper in papers}):
            of_day = {paper.id for paper in papers if paper.edition == day}
            best = [pick for pick in ranked if pick.paper in of_day][: reader.picks]
            events.append(Picked(reader.name, day, tuple(best), interests))
        return events

    def _numbered(self, numbers: list[int]) -> list[Paper]:
        missing = [number for number in numbers if number not in self._papers]
        self._papers.update(zip(missing, self._index.by_number(missing), strict=True))
        return [self._papers[number] for number in numbers]

    def _rank(self, reader: Reader, papers: list[Paper], likes: Sequence[Work], dislikes: Sequence[Work]) -> list[Pick]:
        interests = Interests(reader, self._subjects)
        self.notes += [f"Reader {line}" for line in interests.unknown_subjects()]
        alike, unwanted = self._tastes.compare(papers, likes, dislikes) if likes or dislikes else ({}, set())
        known = {work.text for work in (*likes, *dislikes)}
        picks = []
        for paper in (paper for paper in papers if paper.text not in known and not paper.notice):
            reasons = [*interests.reasons(paper), *self._mentioned(reader, paper)]
            if paper.id in alike:
                score, like = alike[paper.id]
                reasons.append((score, like_label(like)))
            if reasons and paper.id not in unwanted and not interests.mutes(paper):
                total = round(sum(weight for weight, _ in reasons), 2)
                picks.append(Pick(paper.id, total, ", ".join(text for _, text in reasons[:3])))
        return sorted(picks, key=lambda pick: (-pick.score, pick.paper))

    def _mentioned(self, reader: Reader, paper: Paper) -> Reasons:
        found = (keyword for keyword in reader.keywords if self._keywords.is_about(keyword, paper))
        return [(3.0 if mentions(paper.headline, keyword) else 2.0, f"mentions “{keyword}”") for keyword in found]

    @cached_property
    def _keywords(self) -> Keywords:
        return Keywords(self._index.definitions())

    @cached_property
    def _tastes(self) -> "Tastes":
        from digest.enrich.readers.likeness import Tastes  # here, since only likes need scikit-learn

        return Tastes([*self._index.listed(self._days[0]), *self._index.context()], self._index)

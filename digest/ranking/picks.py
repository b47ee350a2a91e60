"""Picks each reader's papers. The picks go into the archive, so that a rebuild never changes them."""

from dataclasses import dataclass, field

from digest.archive.events import Event, Picked
from digest.archive.index import Index
from digest.config.home import Home
from digest.config.settings import Reader
from digest.errors import InputError
from digest.model import Paper, Pick
from digest.ranking.interests import Matcher
from digest.ranking.likes import Likes
from digest.ranking.ranker import Profile, Ranker

# A new reader starts with a week's editions, not the whole archive.
RECENT_EDITIONS = 7


@dataclass(frozen=True)
class Picking:
    events: list[Event] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def pick_for_readers(home: Home, index: Index, likes: Likes) -> Picking:
    """For the papers that no run has ranked yet; for all recent ones, where a reader's interests have changed."""
    days, picking = list(index.counts())[-RECENT_EDITIONS:], Picking()
    waiting = []
    for reader in home.config.readers:
        try:
            profile = Profile(reader, likes.of(reader.likes), likes.of(reader.dislikes))
        except InputError as error:
            picking.failures.append(f"Reader {reader.name}: {error}")
            continue
        numbers = index.unranked_for(reader.name, profile.checksum, days)
        if numbers:
            waiting.append((reader, profile, numbers))
    if not waiting:
        return picking
    recent = list(index.listed(days[0]))
    ranker, papers = Ranker(index, recent, home.subjects), {paper.id: paper for paper in recent}
    for reader, profile, numbers in waiting:
        unranked = [papers[paper] for paper in index.ids_of(numbers).values()]
        picking.events.extend(_picks(reader, profile, unranked, ranker))
        picking.notes.extend(
            f"Reader {reader.name} {line}" for line in Matcher(reader, ranker.subjects).unknown_subjects()
        )
    return picking


def _picks(reader: Reader, profile: Profile, papers: list[Paper], ranker: Ranker) -> list[Picked]:
    """One event for each edition."""
    ranked = [each for each in ranker.rank(papers, profile) if each.is_sure]
    events = []
    for day in sorted({paper.edition for paper in papers}):
        best = [each for each in ranked if each.paper.edition == day][: reader.picks]
        picks = tuple(Pick(each.paper.id, each.score, ranker.reason(each, profile)) for each in best)
        events.append(Picked(reader.name, day, picks, profile.checksum))
    return events

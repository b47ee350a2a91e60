"""Makes an edition or a week into an issue."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from digest.archive.periods import Period, Week
from digest.archive.readers import Feature
from digest.model import Paper, Theme
from digest.publish.leads import laid_out
from digest.publish.note import Note
from digest.publish.publication import Publication
from digest.publish.templating import long_date, short_date
from digest.publish.views import EDITORS, Card, Issue, Mover, Section

PAPERS_A_THEME_A_WEEK = 4
PAPERS_A_MOVER = 3


def title_of(period: Period) -> str:
    return f"Week of {short_date(period.first)}" if isinstance(period, Week) else long_date(period.key)


def featured_cards(publication: Publication, features: Iterable[Feature]) -> list[Card]:
    """The note is the reason, marked as the editor's."""
    notes = {feature.paper: feature.note for feature in reversed(list(features))}
    papers = filter(None, map(publication.paper, reversed(notes)))
    return [Card(paper, notes[paper.id] and f"{EDITORS} {Note(notes[paper.id]).text}") for paper in papers]


def issue_of(publication: Publication, period: Period) -> Issue:
    """The latest few are kept, since a page, its email and its feed entry all ask."""
    if period not in publication.issues:
        publication.issues = dict(list(publication.issues.items())[-3:]) | {period: _issue(publication, period)}
    return publication.issues[period]


def _issue(publication: Publication, period: Period) -> Issue:
    archive, sections = publication.archive, _sections(publication, period)
    total = sum(section.count for section in sections)
    issue = Issue(period, title_of(period), period.path, sections, total, movers=_movers(publication, period, sections))
    issue = replace(issue, featured=featured_cards(publication, archive.features(period.first, period.last)))
    issue = replace(issue, notices=list(map(Card, archive.notices_told(period.first, period.last))))
    if isinstance(period, Week):
        return replace(issue, sections=[replace(s, cards=s.cards[:PAPERS_A_THEME_A_WEEK]) for s in sections])
    late = [Card(paper) for paper in archive.carried_into(period.key) if not publication.is_muted(paper)]
    openings = archive.openings(period.key)
    heading = f"Added since {short_date(late[0].paper.edition)}" if late else ""
    return replace(
        issue,
        sections=[replace(section, written=openings.get(section.id, "")) for section in sections],
        opening=[Section(None, late, len(late), heading=heading)] if late else [],
        revised=[Card(paper) for paper in archive.revised_on(period.key) if not publication.is_muted(paper)],
        note=Note(archive.arrangement(period.key).note),
        written_opening=openings.get("", ""),
        repeats=publication.editions[period.key].repeats,
    )


def _sections(publication: Publication, period: Period) -> list[Section]:
    """A muted topic takes its papers out of their themes, to be folded at the end as a muted theme's are."""
    at_first = publication.archive.topics_at_first(period.first, period.last)
    topics = {paper: tuple(publication.subjects[topic] for topic in ids) for paper, ids in at_first.items()}
    groups: defaultdict[str | None, list[Paper]] = defaultdict(list)
    for paper in publication.archive.listed(period.first, period.last):
        groups[publication.muted_topic(paper) or paper.theme].append(paper)
    marks, sections = publication.marks_of(period), []
    for key, ranked in laid_out(groups, publication.archive.arrangement(period.key).order).items():
        theme = publication.subjects[key].as_on(period.last) if key else None
        cards = [
            Card(paper, reason, tuple(topic for topic in topics.get(paper.id, ()) if topic.stands and not topic.muted))
            for paper, reason in ranked
        ]
        trend = marks[key].trend if key in marks else "steady"
        sections.append(Section(theme, cards, len(cards), trend, topics=_topics_among(cards)))
    sections.sort(key=lambda section: section.muted)
    return [replace(section, rank=rank) for rank, section in enumerate(sections)]


def _topics_among(cards: Sequence[Card]) -> list[tuple[Theme, int]]:
    """The commonest first; of those that are as common, the one that comes first for more papers."""
    counts = Counter(topic for card in cards for topic in card.topics)
    firsts = Counter(card.topics[0] for card in cards if card.topics)
    return sorted(counts.items(), key=lambda pair: (-pair[1], -firsts[pair[0]], pair[0].name))


def _movers(publication: Publication, period: Period, sections: Sequence[Section]) -> list[Mover]:
    def cards_of(subject: Theme) -> list[Card]:
        shown = (section for section in sections if not section.muted)
        return [card for s in shown for card in s.sound_cards if s.id == subject.id or subject in card.topics]

    return [Mover(subject, mark, cards_of(subject)[:PAPERS_A_MOVER]) for subject, mark in publication.moved(period)]

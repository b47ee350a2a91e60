"""Makes an edition or a week into an issue."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from digest.archive.periods import Period, Week
from digest.archive.readers import Feature
from digest.model import Paper, Theme
from digest.publish.note import Note
from digest.publish.publication import Publication
from digest.publish.templating import long_date, short_date
from digest.publish.views import EDITORS, Card, Issue, Mover, Section
from digest.ranking.leads import FEATURED, laid_out, top_papers

PAPERS_A_MOVER = 3
PAPERS_A_TOPIC_HEADING = 3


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
    archive = publication.archive
    note, order, title = archive.arrangement(period.key)
    sections, top = _sections(publication, period, order), top_papers(archive, period)
    issue = Issue(
        *(period, title_of(period), period.path, sections, sum(section.count for section in sections)),
        note=Note(note),
        editors_title=title,
        is_short=publication.home.config.has_short_mail,
        featured=featured_cards(publication, archive.features(period.first, period.last)),
        chosen=[Card(paper, why) for paper, why in top if why != FEATURED and not publication.is_muted(paper)],
        notices=list(map(Card, archive.notices_told(period.first, period.last))),
    )
    if isinstance(period, Week):
        return issue
    late = [Card(paper) for paper in archive.carried_into(period.key) if not publication.is_muted(paper)]
    openings = archive.openings(period.key)
    heading = f"Added since {short_date(late[0].paper.edition)}" if late else ""
    return replace(
        issue,
        sections=[replace(section, written=openings.get(section.id, "")) for section in sections],
        opening=[Section(None, late, len(late), heading=heading)] if late else [],
        revised=[Card(paper) for paper in archive.revised_on(period.key) if not publication.is_muted(paper)],
        written_opening=openings.get("", ""),
        repeats=publication.editions[period.key].repeats,
    )


def _sections(publication: Publication, period: Period, order: Sequence[str]) -> list[Section]:
    """A muted theme or topic takes its papers out of their sections, to be folded at the end."""
    at_first, marks = publication.archive.topics_at_first(period.first, period.last), publication.marks_of(period)
    groups: defaultdict[str | None, list[Paper]] = defaultdict(list)
    for paper in publication.archive.listed(period.first, period.last):
        groups[publication.muted_under(paper) or paper.theme].append(paper)

    def card(paper: Paper, reason: str) -> Card:
        topics = (publication.subjects[topic] for topic in at_first.get(paper.id, ()))
        return Card(paper, reason, tuple(topic for topic in topics if topic.is_shown and not topic.muted))

    def section(key: str | None, cards: Sequence[Card], parts: Sequence[Section] = ()) -> Section:
        theme = publication.subjects[key].as_on(period.last) if key else None
        cards = [*cards, *(card for part in parts for card in part.cards)]
        trend = marks[key].trend if key in marks else "steady"
        return Section(theme, cards, len(cards), trend, parts=parts, topics=_topics_among(cards))

    sections, used_topics = [], set[str]()
    for key, headings in laid_out(groups, order, publication.subjects).items():
        own = [card(*pair) for pair in headings.pop(key, ())]
        parts = [section(heading, [card(*pair) for pair in ranked]) for heading, ranked in headings.items()]
        may_divide = key and not order and any(each.paper.is_nested for each in own)
        while may_divide and (topic := _dividing_topic(own, used_topics | {key or ""})):
            used_topics.add(topic.id)
            parts.append(section(topic.id, [each for each in own if topic in each.topics]))
            own = [each for each in own if topic not in each.topics]
        sections.append(section(key, own, parts))
    sections.sort(key=lambda section: section.muted)
    return [replace(section, rank=rank) for rank, section in enumerate(sections)]


def _dividing_topic(cards: Sequence[Card], used: Container[str]) -> Theme | None:
    """The commonest topic that enough of these papers have for a subheading, and that enough others lack."""
    counts = ((topic, count) for topic, count in _topics_among(cards) if topic.id not in used)
    return next((topic for topic, count in counts if PAPERS_A_TOPIC_HEADING <= count < len(cards) - 1), None)


def _topics_among(cards: Sequence[Card]) -> list[tuple[Theme, int]]:
    """Those that several have, the commonest first."""
    counts = Counter(topic for card in cards for topic in card.topics)
    return sorted((pair for pair in counts.items() if pair[1] > 1), key=lambda pair: (-pair[1], pair[0].name))


def movers_of(publication: Publication, period: Period) -> list[Mover]:
    """Each with the papers that it has now, since a later topic may have gathered or ousted some."""
    movers = []
    for subject, mark in publication.moved(period):
        counts = publication.activity(subject.id)
        mark = mark._replace(papers=sum(count for day, count in counts.items() if mark.since <= day <= period.last))
        latest = publication.archive.latest_papers(publication.family(subject), PAPERS_A_MOVER, mark.since, period.last)
        papers = publication.archive.by_number(member.number for member in latest if mark.trend != "falling")
        movers.append(Mover(subject, mark, [Card(paper) for paper in papers if paper.may_lead], period.last))
    return movers

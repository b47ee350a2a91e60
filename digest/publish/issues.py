"""Makes an edition or a week into an issue."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from digest.archive.periods import Period, Week
from digest.archive.readers import Feature
from digest.model import Paper, Theme
from digest.publish.issue import SMALL_DAY, Issue
from digest.publish.note import Note
from digest.publish.publication import Publication
from digest.publish.templating import long_date, short_date
from digest.publish.views import EDITORS, Card, Mover, Section
from digest.ranking.order import FEATURED, best_first, laid_out, ranking_of, section_of, top_papers

PAPERS_A_MOVER = 3
PAPERS_A_SUBHEADING = 3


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
    cards = {card.paper.id: replace(card, heading=each.name) for each in sections for card in each.cards}
    chosen = [each for each in top if each.reason != FEATURED and not publication.is_muted(each.paper)]
    issue = Issue(
        period=period,
        title=title_of(period),
        path=period.path,
        sections=sections,
        total=len(cards),
        note=Note(note),
        editors_title=title,
        is_short=publication.home.config.mail.length == "short",
        featured=featured_cards(publication, archive.features(period.first, period.last)),
        chosen=[replace(cards.get(each.paper.id) or Card(each.paper), reason=each.reason) for each in chosen],
        notices=list(map(Card, archive.notices_told(period.first, period.last))),
    )
    if isinstance(period, Week):
        return issue
    late = [Card(paper) for paper in archive.carried_into(period.key) if not publication.is_muted(paper)]
    openings = archive.openings(period.key)
    heading = f"Added since {short_date(late[0].paper.edition)}" if late else ""
    return replace(
        issue,
        sections=[replace(section, written=_opening_of(section, openings)) for section in sections],
        opening=[Section(None, late, len(late), heading=heading)] if late else [],
        revised=[Card(paper) for paper in archive.revised_on(period.key) if not publication.is_muted(paper)],
        written_opening=openings.get("", ""),
        repeats=publication.editions[period.key].repeats,
    )


def _opening_of(section: Section, openings: Mapping[str, str]) -> str:
    """A section that goes by the name of its only subheading has the sentence on the broad theme."""
    broad = section.theme.within if section.theme else ""
    return openings.get(section.id) or openings.get(broad or section.id, "")


def _sections(publication: Publication, period: Period, order: Sequence[str]) -> list[Section]:
    """A muted theme or topic takes its papers out of their sections, to be folded at the end."""
    papers = list(publication.archive.listed(period.first, period.last))
    ranking = ranking_of(publication.archive, period.key)
    cards, movements = _cards(publication, period, papers, order), publication.movements_in(period)
    members = Counter(theme for paper in papers for theme in paper.themes)
    groups: defaultdict[str | None, list[Paper]] = defaultdict(list)
    for paper in papers:
        groups[publication.muted_under(paper) or paper.theme].append(paper)

    def section(key: str | None, own: Sequence[Card], parts: Sequence[Section] = ()) -> Section:
        within = [*own, *(card for part in parts for card in part.cards)]
        return Section(
            theme=publication.subjects[key].as_on(period.last) if key else None,
            cards=within,
            count=len(within),
            trend=movements[key].trend if key in movements else "steady",
            parts=parts,
            topics=_topics_among(within),
            has_more=members[key or ""] > len(within),
        )

    sections, used = [], set[str]()
    for broad, headings in laid_out(groups, order, ranking, publication.subjects).items():
        key = broad if len(headings) > 1 else next(iter(headings))  # a heading above its only child would repeat it
        own, parts = [], []
        for heading, group in headings.items():
            if heading != key and len(group) > 1:
                parts.append(section(heading, [cards[paper.id] for paper in group]))
            else:
                own += [cards[paper.id] for paper in group]
        own.sort(key=lambda card: card.rank)
        may_divide = key and not order and len(papers) > SMALL_DAY and any(card.paper.is_nested for card in own)
        if may_divide:
            for subject, its_cards in _subheadings(publication, own, used | set(headings), key).items():
                used.add(subject)
                parts.append(section(subject, its_cards))
                own = [card for card in own if card not in its_cards]
        sections.append(section(key, own, parts))
    sections.sort(key=lambda section: section.muted)
    return [replace(section, rank=rank) for rank, section in enumerate(sections)]


def _cards(publication: Publication, period: Period, papers: Sequence[Paper], order: Sequence[str]) -> dict[str, Card]:
    """By id. Where the editor has ordered the papers, no other order counts."""
    archive = publication.archive
    at_first, top = archive.topics_at_first(period.first, period.last), archive.top(period.key)
    relevant = set(top.others) if top and not order else set()
    cards = {}
    for rank, paper in enumerate(best_first(papers, [*order, *ranking_of(archive, period.key)])):
        topics = [publication.subjects[topic] for topic in at_first.get(paper.id, ())]
        shown = [
            topic for topic in topics if topic.is_shown and not topic.muted and publication.totals("topic")[topic.id]
        ]
        cards[paper.id] = Card(paper, topics=tuple(shown), rank=rank, is_relevant=paper.id in relevant)
    return cards


def main_themes(publication: Publication, day: str) -> list[str]:
    """The names of an edition's three largest sections, from its counts alone."""
    headings = defaultdict(list)
    for heading in filter(None, publication.counts.get(day, ())):
        headings[section_of(heading, publication.themes) or heading].append(heading)
    sizes = {}
    for section, within in headings.items():
        theme = publication.themes[section if len(within) > 1 else within[0]].as_on(day)
        if not theme.muted:
            sizes[theme.name] = sum(publication.counts[day][heading] for heading in within)
    return sorted(sizes, key=lambda name: (-sizes[name], name))[:3]


def _subheadings(
    publication: Publication, cards: Sequence[Card], used: Container[str | None], section: str | None
) -> dict[str, list[Card]]:
    """Divides a section's own papers by the narrower themes and the topics that some have, and others lack."""

    def subjects_of(card: Card) -> list[Theme]:
        themes = (publication.with_pages.get(theme) for theme in card.paper.themes[:1])
        return [*(theme for theme in themes if theme and theme.within == section and theme.is_shown), *card.topics]

    groups: dict[str, list[Card]] = {}
    while True:
        counts = Counter(subject for card in cards for subject in subjects_of(card) if subject.id not in used)
        dividing = [subject for subject, count in counts.items() if PAPERS_A_SUBHEADING <= count < len(cards) - 1]
        if not dividing:
            return groups
        best = min(dividing, key=lambda subject: (subject.noun == "topic", -counts[subject], subject.name))
        groups[best.id] = [card for card in cards if best in subjects_of(card)]
        cards = [card for card in cards if card not in groups[best.id]]


def _topics_among(cards: Sequence[Card]) -> list[tuple[Theme, int]]:
    """Those that several have, the commonest first."""
    counts = Counter(topic for card in cards for topic in card.topics)
    return sorted((pair for pair in counts.items() if pair[1] > 1), key=lambda pair: (-pair[1], pair[0].name))


def movers_of(publication: Publication, period: Period) -> list[Mover]:
    """Each with the papers that it has now, since a later topic may have gathered or ousted some."""
    movers = []
    for subject, movement in publication.moved(period):
        counts = publication.activity(subject.id)
        movement = movement._replace(
            papers=sum(count for day, count in counts.items() if movement.since <= day <= period.last)
        )
        latest = publication.archive.latest_papers(
            publication.family(subject), PAPERS_A_MOVER, movement.since, period.last
        )
        papers = publication.archive.by_number(member.number for member in latest if movement.trend != "falling")
        movers.append(Mover(subject, movement, [Card(paper) for paper in papers if paper.may_lead], period.last))
    return movers

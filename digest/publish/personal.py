"""An issue as one reader gets it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from digest.archive.periods import Period, Week
from digest.config.interests import Interests
from digest.config.settings import Reader
from digest.model import Pick
from digest.publish.publication import Publication
from digest.publish.views import Card, Issue, Section

GLANCES = 5


def picks_section(cards: Sequence[Card]) -> Section:
    return Section(None, cards, len(cards), heading="Picked for you", picked=True)


def cards_of(publication: Publication, picks: Sequence[Pick]) -> list[Card]:
    cards = []
    for pick in picks:
        why = pick.why
        for label, corrected in publication.new_labels.items():
            why = why.replace(label, corrected)
        if (paper := publication.paper(pick.paper)) and not paper.notice:
            cards.append(Card(paper, why))
    return cards


def picks_of(publication: Publication, reader: Reader, period: Period, late: Sequence[Card] = ()) -> list[Card]:
    archive, most = publication.archive, reader.picks * (2 if isinstance(period, Week) else 1)
    picks = archive.picks(reader.name, period.first, period.last)[:most]
    late_ids = {card.paper.id for card in late}
    for day in sorted({card.paper.edition for card in late}):
        picks += [pick for pick in archive.picks(reader.name, day, day) if pick.paper in late_ids]
    return cards_of(publication, picks)


def for_reader(publication: Publication, reader: Reader, issue: Issue) -> Issue:
    """The reader's picks first, then the rest without what they muted."""
    picks = picks_of(publication, reader, issue.period, [card for section in issue.opening for card in section.cards])
    picked, interests = {card.paper.id for card in picks}, Interests(reader, publication.subjects)

    def is_wanted(card: Card) -> bool:
        return card.paper.id not in picked and not interests.mutes(card.paper)

    def without_muted(sections: Sequence[Section]) -> list[Section]:
        kept = [(section, list(filter(is_wanted, section.cards))) for section in sections]
        return [replace(section, cards=cards, count=len(cards) + section.left_out) for section, cards in kept if cards]

    return replace(
        issue,
        opening=([picks_section(picks)] if picks else []) + without_muted(issue.opening),
        sections=without_muted(issue.sections),
        in_brief=reader.has_interests and not reader.whole_edition,
    )


def brief_forms(issue: Issue) -> Iterator[Issue]:
    """Ever shorter: the featured papers, the picks, and a line for each of a few themes."""
    picks, others = issue.picks, [section for section in issue.told if not section.picked]
    glances = [replace(section, cards=section.sound_cards[:1]) for section in others if section.sound_cards]
    brief = replace(issue, sections=[], revised=(), unshown=sum(section.count for section in others))
    steps = [
        *((len(picks), leads, GLANCES) for leads in range(min(len(picks), 10), 2, -1)),
        *((shown, min(shown, 3), 3) for shown in range(min(len(picks), 30), -1, -1)),
    ]
    for shown, leads, lines in steps:
        section = replace(picks_section(picks), cards=picks[:shown], most_leads=leads)
        yield replace(brief, opening=[section] if shown else [], glances=glances[: lines if picks[3:] else GLANCES])

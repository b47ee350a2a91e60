"""An issue as one reader gets it."""

from collections.abc import Sequence
from dataclasses import replace

from digest.archive.periods import Period, Week
from digest.config.settings import Reader
from digest.model import Pick
from digest.publish.publication import Publication
from digest.publish.views import Card, Issue, Section
from digest.ranking.interests import Interests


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
        kept = (section.only(is_wanted) for section in sections)
        return [replace(section, count=len(section.cards)) for section in kept if section.cards]

    is_short = not reader.whole_edition and (reader.has_interests or issue.is_short)
    return replace(
        issue,
        opening=([picks_section(picks)] if picks else []) + without_muted(issue.opening),
        sections=issue.sections if is_short else without_muted(issue.sections),
        chosen=list(filter(is_wanted, issue.chosen)),
        is_short=is_short,
        expects_picks=reader.has_interests,
    )

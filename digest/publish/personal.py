"""An issue as one reader gets it."""

from collections.abc import Sequence
from dataclasses import replace

from digest.archive.periods import Period, Week
from digest.config.settings import Reader
from digest.model import Pick
from digest.publish.issue import Issue
from digest.publish.publication import Publication
from digest.publish.views import Card, Section
from digest.ranking.interests import Matcher


def picks_section(cards: Sequence[Card]) -> Section:
    return Section(None, cards, len(cards), heading="Picked for you", picked=True)


def cards_of(publication: Publication, picks: Sequence[Pick]) -> list[Card]:
    papers = publication.archive.by_id(pick.paper for pick in picks)
    cards = [Card(papers[pick.paper], pick.why) for pick in picks if pick.paper in papers]
    return [card for card in cards if not card.notice]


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
    matcher = Matcher(reader, publication.subjects)
    papers = [card.paper for section in (*issue.opening, *issue.sections) for card in section.cards]
    gone = {card.paper.id for card in picks} | {paper.id for paper in papers if matcher.mutes(paper)}

    def remaining(sections: Sequence[Section]) -> list[Section]:
        shortened = (section.without(gone) for section in sections)
        return [section for section in shortened if section.cards]

    return replace(
        issue,
        opening=([picks_section(picks)] if picks else []) + remaining(issue.opening),
        sections=remaining(issue.sections),
        chosen=[card for card in issue.chosen if card.paper.id not in gone],
        is_short=not reader.whole_edition and (reader.has_interests or issue.is_short),
        expects_picks=reader.has_interests,
    )

"""An edition or a week, as the templates of pages, feeds and email get it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Self

from digest.archive.periods import Period
from digest.publish.note import NO_NOTE, Note
from digest.publish.views import Card, Detail, Mover, Section, legend

# Up to so many papers, each is shown with its summary; and up to so many, each by its title.
SMALL_DAY, MEDIUM_DAY = 15, 50


@dataclass(frozen=True)
class Issue:
    period: Period
    title: str
    path: str
    sections: Sequence[Section]
    total: int
    opening: Sequence[Section] = ()  # a reader's picks, and papers added to earlier editions
    revised: Sequence[Card] = ()
    notices: Sequence[Card] = ()  # earlier papers that have been retracted or the like
    repeats: int = 0
    also: Sequence[tuple[str, int]] = ()  # editions that a recipient was not sent, and their sizes
    detail: Detail = "titles"
    unshown: int = 0
    movers: Sequence[Mover] = ()
    written_opening: str = ""
    note: Note = NO_NOTE  # the editor's
    editors_title: str = ""
    featured: Sequence[Card] = ()
    chosen: Sequence[Card] = ()  # the top papers after the featured ones
    is_short: bool = False  # for an email that gives a large day by its sections' best titles
    expects_picks: bool = False  # for the email of a reader who has interests

    @property
    def key(self) -> str:
        return self.period.key

    @property
    def is_small(self) -> bool:
        return self.total <= SMALL_DAY

    @property
    def is_large(self) -> bool:
        return self.total > MEDIUM_DAY

    @property
    def shown(self) -> list[Section]:
        return [section for section in self.sections if not section.muted]

    @property
    def top(self) -> list[Card]:
        return [*self.featured, *self.chosen]

    @property
    def first(self) -> list[tuple[str, list[Card]]]:
        """The top papers under headings that say why they are there. A small day needs no sample of itself."""
        recommended = [*self.featured, *(card for card in self.chosen if card.reason)]
        sample = [] if self.is_small else [card for card in self.chosen if not card.reason]
        groups = [
            ("Read these first" if recommended[1:] else "Read this first", recommended),
            (f"One paper from {'each of the largest subjects' if sample[1:] else 'the largest subject'}", sample),
        ]
        return [(heading, cards) for heading, cards in groups if cards]

    @cached_property
    def first_ids(self) -> set[str]:
        return {card.paper.id for _, cards in self.first for card in cards}

    @cached_property
    def listed(self) -> list[Section]:
        """What follows the top papers. A large day's sections are whole, since they are counted."""
        if self.is_large:
            return self.shown
        sections = [section.without(self.first_ids) for section in self.shown]
        return self._for_a_small_day(sections) if self.is_small else [section for section in sections if section.cards]

    def _for_a_small_day(self, sections: list[Section]) -> list[Section]:
        """The relevant papers in their order, then those that share no heading, and then the groups."""
        cards = sorted((card for section in sections for card in section.cards), key=lambda card: card.rank)
        relevant = {card.paper.id for card in cards if card.is_relevant}
        groups = [section.without(relevant) for section in sections if section.theme]
        groups = [group for group in groups if group.count > 1 and (group.count < len(cards) or group.parts)]
        grouped = {card.paper.id for group in groups for card in group.cards}
        loose = [card for card in cards if card.paper.id not in grouped]
        if not loose:
            return groups
        return [
            Section(None, loose, len(loose), heading="Also new", is_headed=bool(self.first or self.opening)),
            *groups,
        ]

    @property
    def briefing(self) -> list[Section]:
        """The table of contents, which only a large day needs."""
        return self.shown if self.is_large else []

    @property
    def told(self) -> list[Section]:
        """What a feed entry or an email goes through, in order."""
        return [*self.opening, *self.listed]

    @property
    def picks(self) -> list[Card]:
        return [card for section in self.opening if section.picked for card in section.cards]

    @property
    def themes(self) -> list[Section]:
        return [section for section in self.shown if section.theme]

    @property
    def main_themes(self) -> str:
        largest = sorted(self.themes, key=lambda section: (-section.count, section.name))
        return ", ".join(section.name for section in largest[:3])

    @property
    def has_derived(self) -> bool:
        return any(card.derived for section in (*self.opening, *self.sections) for card in section.cards)

    @property
    def legend(self) -> str:
        """Explains the signs that the issue has."""
        cards = (*self.top, *(card for section in self.told for card in section.cards))
        return legend({sign for card in cards for sign in card.signs})

    def by_best_titles(self) -> Self:
        """With only the leads of each section, among the papers that are not top papers."""
        sections = []
        for section in self.sections:
            leads = section.without(self.first_ids).leads
            sections.append(replace(section, cards=leads, parts=()))
        return replace(self, sections=sections)

    def abridgements(self, summaries_up_to: int, most_papers: int) -> Iterator[Self]:
        """Ever shorter forms, for a medium with a size limit: first less of each paper, then fewer papers."""
        if sum(section.count for section in self.shown) <= summaries_up_to:
            yield replace(self, detail="takeaways")
        room = min(sum(len(section.cards) for section in (*self.opening, *self.shown)), most_papers)
        while room:
            yield self._with_room_for(room)
            room = int(room * 0.9)
        yield replace(self._with_room_for(0), revised=())

    def _with_room_for(self, room: int) -> Self:
        """Takes papers from every section in turn, so that no theme is left out before another is shortened."""
        opening = [replace(section, cards=section.cards[: max(room // 2, min(room, 50))]) for section in self.opening]
        turns = zip_longest(*(section.cards for section in self.shown))
        in_turn = [card.paper.id for turn in turns for card in turn if card]
        kept = set(in_turn[:room])
        sections = [section.only(lambda card: card.paper.id in kept) for section in self.sections]
        unshown = sum(section.left_out for section in (*opening, *sections) if not section.muted)
        return replace(self, opening=opening, sections=sections, unshown=unshown)

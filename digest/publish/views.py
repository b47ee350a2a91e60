"""The finished objects that templates get."""

import json
import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal, Self

from digest.archive.periods import Period
from digest.model import Mark, Paper, Theme, Trend
from digest.publish.citations import parts_of, text_and_math, year_of
from digest.publish.note import NO_NOTE, Note
from digest.publish.templating import short_date
from digest.text.kinds import MATTER
from digest.text.latex import plain, spans
from digest.text.links import all_links, labelled_links, search_link
from digest.text.sections import Section as Part
from digest.text.sections import sections
from digest.text.words import capitalised

AUTHORS_SHOWN = 4
COLOURS = 10

DERIVED, EDITORS, WRITTEN = "†", "✎", "✦"
SIGNS = {DERIVED: "Headline derived from the abstract", EDITORS: "The editor’s words", WRITTEN: "Model-written"}

NOTICES = {"retracted": "Retracted", "withdrawn": "Withdrawn", "concern": "Expression of concern"}
Detail = Literal["abstracts", "takeaways", "leads"]


def legend(signs: Container[str]) -> str:
    return " ".join(f"{sign} {meaning}." for sign, meaning in SIGNS.items() if sign in signs)


def _has_math(text: str) -> bool:
    return any(span.kind == "math" for span in spans(text))


def _around(text: str, phrase: str | None) -> tuple[str, str, str]:
    found = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text) if phrase else None
    return (text[: found.start()], found[0], text[found.end() :]) if found else (text, "", "")


@dataclass(frozen=True)
class Card:
    """One paper, as shown."""

    paper: Paper
    reason: str = ""
    topics: Sequence[Theme] = ()  # those that it came out with

    @property
    def path(self) -> str:
        return f"editions/{self.paper.edition}/#{self.paper.id}"

    @cached_property
    def headline(self) -> str:
        """As plain text. A notice stands before it, so that it is seen wherever the paper is."""
        return self._with_notice(plain(self.paper.headline))

    @property
    def notice(self) -> str:
        return NOTICES.get(self.paper.notice or "", "")

    def _with_notice(self, text: str) -> str:
        return f"[{self.notice}] {text}" if self.notice else text

    @property
    def derived(self) -> bool:
        return self.paper.is_derived

    @property
    def sign(self) -> str:
        """Says whose words `headline` is, unless it is the authors' title."""
        if self.paper.editors_headline:
            return EDITORS
        return DERIVED if self.derived else ""

    @property
    def teaser(self) -> tuple[str, str]:
        """What a link to the paper says, and its sign: a model's headline where there is one."""
        written = self.paper.written_headline
        return (self._with_notice(written), WRITTEN) if written else (self.headline, self.sign)

    @property
    def emphasis(self) -> tuple[str, str, str]:
        """The teaser as what comes before its key phrase, that phrase, and the rest. A title has no key phrase."""
        text, sign = self.teaser
        return _around(text, self.paper.key_phrase if sign == DERIVED else None)

    @property
    def headline_emphasis(self) -> tuple[str, str, str]:
        return _around(plain(self.paper.headline), self.paper.key_phrase if self.derived else None)

    @property
    def key_result(self) -> str:
        """Its main finding, or the editor's takeaway."""
        result = "" if "takeaway" in self.paper.edited else capitalised(plain(self.paper.result or ""))
        return result or self.takeaway

    @cached_property
    def takeaway(self) -> str:
        text = capitalised(plain(self.paper.takeaway or ""))
        return f"{text} {EDITORS}" if "takeaway" in self.paper.edited else text

    @property
    def sections(self) -> list[Part]:
        """The abstract, in its parts if it has any."""
        return sections(self.paper.abstract) if self.paper.abstract else []

    def texts(self, detail: Detail) -> list[str]:
        """Plain paragraphs: the takeaway or the whole abstract, and the editor's takeaway in either case."""
        if detail != "abstracts":
            return [self.takeaway] if self.takeaway else []
        parts = [plain(f"{label.capitalize()}: {text}" if label else text) for label, _, text in self.sections]
        return [self.takeaway, *parts] if "takeaway" in self.paper.edited else parts

    @property
    def signs(self) -> set[str]:
        signs = {self.sign, self.teaser[1]} - {""}
        if "takeaway" in self.paper.edited or self.reason.startswith(EDITORS):
            signs.add(EDITORS)
        if self.paper.written_summary:
            signs.add(WRITTEN)
        return signs

    @property
    def legend(self) -> str:
        return legend(self.signs)

    @property
    def byline(self) -> str:
        authors = self.paper.authors
        more = len(authors) - AUTHORS_SHOWN
        names = f"{', '.join(authors[:AUTHORS_SHOWN])} and {more} more" if more > 1 else ", ".join(authors)
        return " · ".join(filter(None, (plain(names), self.source)))

    @property
    def source(self) -> str:
        """Such as "Fictional Medicine 2026 · Trial"."""
        paper = self.paper
        venue = paper.venue or ("arXiv" if paper.arxiv else "")
        kind = next((kind for kind in paper.kinds if kind in MATTER or (kind == "preprint" and paper.doi)), "")
        return " · ".join(filter(None, (f"{venue} {year_of(paper.date, paper.arxiv)}".strip(), kind.capitalize())))

    @cached_property
    def links(self) -> dict[str, str]:
        links = labelled_links(self.paper)
        return links if "Paper" in links else {"Find the paper": search_link(self.paper), **links}

    @property
    def citation(self) -> str:
        """For `site/js/saved.js`. The headline and abstract are in it only where the page's text is not their own."""
        paper, abstract = self.paper, self.paper.abstract or ""
        parts = parts_of(vars(paper) | {"arxiv_id": paper.arxiv, "links": all_links(paper)})
        if paper.theme:
            parts["theme"] = paper.theme
        if _has_math(paper.headline):
            parts["headline"] = plain(paper.headline)
        if (paper.editors_headline and paper.title) or _has_math(paper.headline):
            parts["title"] = text_and_math(paper.title or paper.headline)
        if self.sections not in ([], [("", "", abstract)]) or _has_math(abstract):
            parts["abstract"] = text_and_math(abstract)
        return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))

    @property
    def outside_link(self) -> str:
        return self.links.get("Paper") or self.links["Find the paper"]


@dataclass(frozen=True)
class Section:
    """A theme's papers in one issue, the most worth reading first."""

    theme: Theme | None
    cards: Sequence[Card]
    count: int
    trend: Trend = "steady"
    rank: int = 0
    heading: str = ""  # for a section that is no theme
    parts: Sequence["Section"] = ()  # its subheadings, whose papers are the last of its own
    picked: bool = False  # for one reader or by the editor, so every paper leads
    topics: Sequence[tuple[Theme, int]] = ()  # of its papers, with how many have each
    written: str = ""  # a language model's sentence on what they found

    @property
    def id(self) -> str:
        return self.theme.id if self.theme else "other"

    @property
    def name(self) -> str:
        return self.theme.name if self.theme else self.heading or "Other"

    @property
    def muted(self) -> bool:
        return bool(self.theme and self.theme.muted)

    @property
    def colour(self) -> str:
        return f"c{self.rank % COLOURS}" if self.theme else "c-other"

    @property
    def lead_count(self) -> int:
        if self.picked:
            return self.count
        if self.heading or (not self.theme and self.rank):  # late papers, and "Other" beside real themes
            return 0
        return min(2 if self.count >= 6 and self.rank < 12 else 1, sum(card.paper.may_lead for card in self.cards))

    @property
    def own_cards(self) -> Sequence[Card]:
        """Those under none of its subheadings."""
        below = {card.paper.id for part in self.parts for card in part.cards}
        return [card for card in self.cards if card.paper.id not in below]

    def only(self, is_kept: Callable[[Card], bool]) -> "Section":
        parts = [part.only(is_kept) for part in self.parts]
        return replace(self, cards=list(filter(is_kept, self.cards)), parts=[part for part in parts if part.cards])

    @property
    def leads(self) -> Sequence[Card]:
        return self.cards[: self.lead_count]

    @property
    def rest(self) -> Sequence[Card]:
        return self.cards[self.lead_count :]

    @property
    def left_out(self) -> int:
        return self.count - len(self.cards)


@dataclass(frozen=True)
class Mover:
    """A theme or topic that is not steady, and some of the papers behind that."""

    subject: Theme
    mark: Mark
    cards: Sequence[Card]
    until: str  # the last day that the mark counts

    @property
    def path(self) -> str:
        """Leads to the papers that the mark counts."""
        return f"search/?{self.subject.noun}={self.subject.id}&since={self.mark.since}&until={self.until}"

    @property
    def why(self) -> str:
        shares = f"since {short_date(self.mark.since)}, which is {self.mark.share:.1%} of all"
        before = f", against {self.mark.share_before:.1%} before" if self.mark.trend in ("rising", "falling") else ""
        return shares + before


@dataclass(frozen=True)
class Issue:
    """An edition or a week."""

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
    detail: Detail = "leads"
    unshown: int = 0
    movers: Sequence[Mover] = ()
    written_opening: str = ""
    note: Note = NO_NOTE  # the editor's
    editors_title: str = ""
    featured: Sequence[Card] = ()
    chosen: Sequence[Card] = ()  # the top papers after the featured ones
    is_short: bool = False  # for an email that has the contents in place of every paper
    expects_picks: bool = False  # for the email of a reader who has interests

    @property
    def key(self) -> str:
        return self.period.key

    @property
    def shown(self) -> list[Section]:
        return [section for section in self.sections if not section.muted]

    @property
    def top(self) -> list[Card]:
        return [*self.featured, *self.chosen]

    @property
    def briefing(self) -> list[Section]:
        """The table of contents."""
        return self.shown if len(self.shown) > 1 or self.is_short or any(s.parts for s in self.shown) else []

    @property
    def told(self) -> list[Section]:
        """What a feed entry or a full email goes through, in order."""
        return [*self.opening, *self.shown]

    @property
    def picks(self) -> list[Card]:
        return [card for section in self.opening if section.picked for card in section.cards]

    @property
    def themes(self) -> list[Section]:
        return [section for section in self.shown if section.theme]

    @property
    def main_themes(self) -> str:
        return ", ".join(section.name for section in self.themes[:3])

    @property
    def has_derived(self) -> bool:
        return any(card.derived for section in (*self.opening, *self.sections) for card in section.cards)

    @property
    def legend(self) -> str:
        """Explains the signs that the issue has."""
        sections = self.opening if self.is_short else self.told
        cards = (*self.top, *(card for section in sections for card in section.cards))
        return legend({sign for card in cards for sign in card.signs})

    def abridgements(self, takeaways_up_to: int, most_papers: int) -> Iterator[Self]:
        """Ever shorter forms, for a medium with a size limit: first less of each paper, then fewer papers."""
        count = sum(section.count for section in (*self.opening, *self.shown))
        if count <= 10:
            yield replace(self, detail="abstracts")
        if count <= takeaways_up_to:
            yield replace(self, detail="takeaways")
        room = min(count, most_papers)
        while room:
            yield self._with_room_for(room)
            room = int(room * 0.8)
        yield replace(self._with_room_for(0), revised=())

    def _with_room_for(self, room: int) -> Self:
        """Takes papers from every section in turn, so that no theme is left out before another is shortened."""
        opening = [replace(section, cards=section.cards[: max(room // 2, min(room, 50))]) for section in self.opening]
        turns = zip_longest(*(section.cards for section in self.shown))
        kept = {card.paper.id for card in [card for turn in turns for card in turn if card][:room]}
        sections = [section.only(lambda card: card.paper.id in kept) for section in self.sections]
        unshown = sum(section.left_out for section in (*opening, *sections) if not section.muted)
        return replace(self, opening=opening, sections=sections, unshown=unshown)

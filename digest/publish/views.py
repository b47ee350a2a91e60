"""The finished objects that templates get: a paper's card, and a section of cards. `issue.py` has the whole."""

import json
import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from digest.model import Movement, Paper, Theme, Trend
from digest.publish.citations import parts_of, text_and_math, year_of
from digest.publish.templating import short_date
from digest.text.kinds import MATTER
from digest.text.latex import plain, spans
from digest.text.links import all_links, labelled_links, search_link
from digest.text.sections import AbstractPart, sections
from digest.text.words import capitalised

AUTHORS_SHOWN = 4
COLOURS = 10

DERIVED, EDITORS, WRITTEN = "†", "✎", "✦"
SIGNS = {DERIVED: "Headline derived from the abstract", EDITORS: "The editor’s words", WRITTEN: "Model-written"}

NOTICES = {"retracted": "Retracted", "withdrawn": "Withdrawn", "concern": "Expression of concern"}
# How much is told of each paper: its abstract, its summary, or its title alone.
Detail = Literal["abstracts", "takeaways", "titles"]
# A section of a large edition is shown by so many of its best titles.
LEADS = 3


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
    heading: str = ""  # for a top paper, the name of the section that it stands for
    rank: int = 0  # its place among the papers, the best first
    is_relevant: bool = False  # the interests or a source speak for it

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

    @cached_property
    def takeaway(self) -> str:
        text = capitalised(plain(self.paper.takeaway or ""))
        return f"{text} {EDITORS}" if "takeaway" in self.paper.edited else text

    @property
    def finding(self) -> str:
        return capitalised(plain(self.paper.result or ""))

    @property
    def key_result(self) -> str:
        """Its finding, or else its takeaway. The editor's takeaway wins."""
        return self.takeaway if "takeaway" in self.paper.edited else self.finding or self.takeaway

    @property
    def summary(self) -> str:
        return f"{self.takeaway} {self.finding}".strip()

    def texts(self, detail: Detail) -> list[str]:
        """Plain paragraphs: the summary or the whole abstract, and the editor's takeaway in either case."""
        if detail != "abstracts":
            return [self.summary] if self.summary else []
        parts = [plain(f"{label.capitalize()}: {text}" if label else text) for label, _, text in self.sections]
        return [self.takeaway, *parts] if "takeaway" in self.paper.edited else parts

    @property
    def sections(self) -> list[AbstractPart]:
        """The abstract, in its parts if it has any."""
        return sections(self.paper.abstract) if self.paper.abstract else []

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
        """Such as "Fictional Medicine 2026 · Trial". With no venue, only a year before the edition's is told."""
        paper, year = self.paper, year_of(self.paper.date, self.paper.arxiv)
        place = f"{paper.venue} {year}".strip() if paper.venue else year if year < paper.edition[:4] else ""
        kinds = (kind for kind in paper.stated_kinds if kind in MATTER or (kind == "preprint" and paper.doi))
        return " · ".join(filter(None, (place, next(kinds, "").capitalize())))

    @cached_property
    def links(self) -> dict[str, str]:
        links = labelled_links(self.paper)
        return links if "Paper" in links else {"Find the paper": search_link(self.paper), **links}

    @property
    def citation(self) -> str:
        """For `site/js/saved.js`: the parts of a citation that cannot be read from the card's own text."""
        paper, abstract = self.paper, self.paper.abstract or ""
        parts = parts_of(vars(paper) | {"arxiv_id": paper.arxiv, "links": all_links(paper)})
        if parts["links"] == list(labelled_links(paper).values()):
            del parts["links"]
        if shown := self._plain_names_shown(parts["authors"]):
            parts["moreAuthors"] = parts.pop("authors")[shown:]
        if paper.theme:
            parts["theme"] = paper.theme
        if _has_math(paper.headline):
            parts["headline"] = plain(paper.headline)
        if (paper.editors_headline and paper.title) or _has_math(paper.headline):
            parts["title"] = text_and_math(paper.title or paper.headline)
        if self.sections not in ([], [("", "", abstract)]) or _has_math(abstract):
            parts["abstract"] = text_and_math(abstract)
        return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))

    def _plain_names_shown(self, cited: list[str]) -> int:
        """How many names the byline has, if each is cited with its last word first. Else 0."""
        shown = self.paper.authors[: len(cited) if len(cited) <= AUTHORS_SHOWN + 1 else AUTHORS_SHOWN]
        turned = [re.sub(r"^([^,·]+) ([^ ,·]+)$", r"\2, \1", name) for name in shown]
        is_plain = turned == cited[: len(shown)] and not any(re.search("[,·]| and ", name) for name in shown)
        return len(shown) if is_plain else 0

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
    picked: bool = False  # for one reader
    is_headed: bool = True  # on a small day, the papers that share no heading stand under none
    topics: Sequence[tuple[Theme, int]] = ()  # of its papers, with how many have each
    written: str = ""  # a language model's sentence on what they found
    has_more: bool = False  # papers of its theme stand under other headings too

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
    def own_cards(self) -> Sequence[Card]:
        """Those under none of its subheadings."""
        below = {card.paper.id for part in self.parts for card in part.cards}
        return [card for card in self.cards if card.paper.id not in below]

    def only(self, is_kept: Callable[[Card], bool]) -> "Section":
        parts = [part.only(is_kept) for part in self.parts]
        return replace(self, cards=list(filter(is_kept, self.cards)), parts=[part for part in parts if part.cards])

    def without(self, ids: Container[str]) -> "Section":
        """As if it had never had these papers. A subheading that is left with one paper groups nothing."""
        parts = [part.without(ids) for part in self.parts]
        cards = [card for card in self.cards if card.paper.id not in ids]
        return replace(self, cards=cards, count=len(cards), parts=[part for part in parts if part.count > 1])

    @property
    def leads(self) -> Sequence[Card]:
        """Its best papers."""
        return sorted(self.cards, key=lambda card: card.rank)[:LEADS]

    @property
    def rest(self) -> Sequence[Card]:
        return [card for card in self.cards if card not in self.leads]

    @property
    def left_out(self) -> int:
        return self.count - len(self.cards)

    @property
    def legend(self) -> str:
        return legend({sign for card in self.cards for sign in card.signs})


@dataclass(frozen=True)
class Mover:
    """A theme or topic that is not steady, and some of the papers behind that."""

    subject: Theme
    mark: Movement
    cards: Sequence[Card]
    until: str  # the last day that the mark counts

    @property
    def path(self) -> str:
        """Leads to the papers that the mark counts."""
        return f"search/?{self.subject.noun}={self.subject.id}&since={self.mark.since}&until={self.until}"

    @property
    def why(self) -> str:
        shares = f"since {short_date(self.mark.since)}: {self.mark.share:.1%} of all"
        before = f", against {self.mark.share_before:.1%} before" if self.mark.trend in ("rising", "falling") else ""
        return shares + before

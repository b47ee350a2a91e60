"""The one ranker, for the digest's top papers and for each reader's picks.

Each thing that speaks for a paper is a reason with a weight. Papers that match the interests come first, and within
each group the greatest sum. Every reason rests on the interests or on a source's own field.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from digest.archive.index import Index
from digest.config.settings import Interests
from digest.config.subjects import SubjectsFile
from digest.model import Paper, Work, content_hash
from digest.ranking.interests import Matcher, Reason, with_article
from digest.ranking.keywords import Keywords
from digest.ranking.shared_words import shared_words

if TYPE_CHECKING:
    from digest.ranking.likeness import Likeness, Tastes

# What the day's most voted paper gets, and what each doubling of a paper's sources adds.
MOST_VOTED, SOURCES = 2.0, 0.5
# The kinds of study that weigh most in their fields, and those that report no study of their own.
STRONG_KINDS = {"guideline": 0.7, "meta-analysis": 0.7, "trial": 0.6, "systematic review": 0.5}
SLIGHT_KINDS = ("protocol", "editorial", "letter", "case report")
REASONS_SHOWN = 2


@dataclass(frozen=True)
class Profile:
    """Interests, with the texts of the papers that they name."""

    interests: Interests
    likes: Sequence[Work] = ()
    dislikes: Sequence[Work] = ()
    featured: Sequence[Work] = ()  # they count as likes

    @property
    def checksum(self) -> str:
        """It changes with the interests, and not with what is featured."""
        own = self.interests
        stated: tuple[object, ...] = (own.keywords, own.authors, own.themes, own.topics, own.mute)
        if own.venues or own.kinds:  # not otherwise, or every stored hash would change
            stated += (own.venues, own.kinds)
        texts = [[work.text for work in works] for works in (self.likes, self.dislikes)]
        return content_hash(repr((stated, *texts)).encode())


class Ranked(NamedTuple):
    paper: Paper
    matches: list[Reason]  # with the interests, but for the likes
    likeness: "Likeness | None"
    further: list[Reason]

    @property
    def is_wanted(self) -> bool:
        """Whether it suits the interests."""
        return bool(self.matches or self.likeness)

    @property
    def is_sure(self) -> bool:
        """Whether it matches them, or is on the very subject of some likes."""
        return bool(self.matches or (self.likeness and self.likeness.is_alike))

    @property
    def score(self) -> float:
        weights = [reason.weight for reason in (*self.matches, *self.further)]
        return round(sum(weights) + (self.likeness.score if self.likeness else 0), 2)


class Ranker:
    """Ranks any of the papers that it is made for, by any profile."""

    def __init__(self, index: Index, papers: Sequence[Paper], outline_file: SubjectsFile | None) -> None:
        self._index, self._papers, self._outline_file = index, papers, outline_file
        self.subjects = index.themes() | index.topics()
        days = [paper.edition for paper in papers]
        self._sources = index.sources_of(min(days, default=""), max(days, default=""))

    def rank(self, papers: Sequence[Paper], profile: Profile) -> list[Ranked]:
        """The papers that anything speaks for, the best first."""
        matcher = Matcher(profile.interests, self.subjects)
        likes = [*profile.likes, *profile.featured]
        close = self._tastes.close_to(likes, papers) if likes else {}
        most_votes = max((paper.upvotes or 0 for paper in papers), default=0)
        ranked = []
        for paper in self.allowed(papers, profile):
            matches = [*matcher.reasons(paper), *self._keywords_in(paper, profile.interests)]
            each = Ranked(paper, matches, close.get(paper.id), self._further_reasons(paper, most_votes))
            if each.is_wanted or each.further:
                ranked.append(each)
        return sorted(ranked, key=lambda each: (not each.is_wanted, -each.score, each.paper.id))

    def allowed(self, papers: Sequence[Paper], profile: Profile) -> list[Paper]:
        """Without the papers that have a notice, are muted or disliked, or are liked already."""
        matcher, likes = Matcher(profile.interests, self.subjects), [*profile.likes, *profile.featured]
        known = {work.text for work in (*likes, *profile.dislikes)}
        disliked = self._tastes.disliked(profile.dislikes, likes, papers) if profile.dislikes else set()
        kept = (paper for paper in papers if paper.text not in known and paper.id not in disliked)
        return [paper for paper in kept if not (paper.notice or matcher.mutes(paper))]

    def reason(self, ranked: Ranked, profile: Profile) -> str:
        """In words that may be public: none of them is taken from a liked paper."""
        texts = [reason.text for reason in sorted(ranked.matches, reverse=True)]
        if ranked.likeness:
            nearest = ranked.likeness.nearest
            what = "a featured paper" if nearest[0] in profile.featured else "your library"
            words = " and ".join(shared_words(ranked.paper, nearest, self._tastes.pool))
            texts.append(f"close to {what} on {words}" if words else f"close to {what}")
        texts += [reason.text for reason in sorted(ranked.further, reverse=True)]
        return ", ".join(texts[:REASONS_SHOWN])

    def _keywords_in(self, paper: Paper, interests: Interests) -> list[Reason]:
        weights = {keyword: self._keywords.weight(keyword, paper) for keyword in interests.keywords}
        return [Reason(weight, f"matches {keyword}") for keyword, weight in weights.items() if weight]

    def _further_reasons(self, paper: Paper, most_votes: int) -> list[Reason]:
        reasons = []
        if paper.upvotes:
            weight = MOST_VOTED * math.log1p(paper.upvotes) / math.log1p(max(most_votes, 10))
            reasons.append(Reason(weight, "1 upvote" if paper.upvotes == 1 else f"{paper.upvotes} upvotes"))
        if is_slight(paper):
            return reasons
        sources = self._sources[paper.id]
        if sources:
            reasons.append(Reason(SOURCES * math.log2(sources), f"in {sources} of your sources"))
        for kind, weight in STRONG_KINDS.items():
            if kind in paper.stated_kinds:
                return [*reasons, Reason(weight, f"listed as {with_article(kind)}")]
        return reasons

    @cached_property
    def _keywords(self) -> Keywords:
        return Keywords(self._index.definitions())

    @cached_property
    def _tastes(self) -> "Tastes":
        from digest.ranking.likeness import Tastes  # here, since only likes need scikit-learn

        return Tastes([*self._papers, *self._index.context()], self._index, self._outline_file)


def is_slight(paper: Paper) -> bool:
    return any(kind in SLIGHT_KINDS for kind in paper.kinds)

"""Chooses the papers that open an edition or a week, and says why.

Each thing that speaks for a paper has a weight and a reason. The papers with the greatest sums are chosen, one to a
narrow subject, and each shows its two weightiest reasons.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from digest.archive.events import TopChosen
from digest.archive.index import Index
from digest.archive.periods import Day, Period, Week, week_of
from digest.model import Paper
from digest.ranking.leads import MOST
from digest.text.links import labelled_links
from digest.text.words import has_figure

# What a kind of study adds to a paper's score, and how a reason names it.
KINDS = {
    "guideline": (2.0, "a guideline"),
    "meta-analysis": (2.0, "meta-analysis"),
    "trial": (1.8, "a trial"),
    "systematic review": (1.5, "systematic review"),
    **dict.fromkeys(("protocol", "editorial", "letter", "case report"), (-3.0, "")),
}
LINKS = {
    "Code": (1.0, "code released"),
    "Data": (0.7, "data released"),
    "Model": (0.7, "model released"),
    "Project": (1.0, "has a project page"),
}
FEATURED_COMPARED = 30


def choose_top(index: Index) -> list[TopChosen]:
    """For the days that lack them, and then for the weeks of those that are published."""
    waiting = index.drafts().keys() & index.counts()  # a draft changes nothing in an edition that is out
    days = {day: _choice(index, Day(day)) for day in index.lacking_top() if day not in waiting}
    weeks = []
    for week in sorted({week_of(day) for day in days if day in index.counts()}):
        of_days = (days.get(day, index.chosen(day)) for day in index.counts() if week_of(day) == week)
        weeks.append(TopChosen(week.key, _Scorer(index, week).best([p for chosen in of_days for p in chosen], [])))
    return [*(TopChosen(day, chosen) for day, chosen in days.items()), *weeks]


def _choice(index: Index, day: Day) -> dict[str, str]:
    """What was chosen stays, with its reasons brought up to date. Once the edition is out, only late papers join."""
    scorer, is_settled = _Scorer(index, day), index.has_top(day.key) and day.key not in index.drafts()
    candidates = [paper.id for paper in index.added_later(day.key)] if is_settled else list(scorer.papers)
    return scorer.best(candidates, list(index.chosen(day.key)))


class _Scorer:
    def __init__(self, index: Index, period: Period) -> None:
        self._index, self._period = index, period
        self.papers = {paper.id: paper for paper in (*index.listed(period.first, period.last), *index.held(period.key))}
        self._subjects, self._marks = index.themes() | index.topics(), index.marks(period.key)
        self._sources = index.sources_of(period.first, period.last)
        self._most_votes = max((paper.upvotes or 0 for paper in self.papers.values()), default=0)
        self._under = Counter(heading for paper in self.papers.values() for heading in self._headings(paper))

    def best(self, candidates: Sequence[str], kept: Sequence[str]) -> dict[str, str]:
        chosen = [self.papers[paper] for paper in kept if paper in self.papers]
        eligible = [self.papers[p] for p in candidates if p in self.papers and p not in kept and self._may_lead(p)]
        scores = {paper.id: sum(weight for weight, _ in self._merits(paper)) for paper in eligible}
        while len(chosen) < MOST and (eligible := [paper for paper in eligible if self._differs(paper, chosen)]):
            # Each paper from a section makes the next from there a point less welcome.
            sections = Counter(heading for paper in chosen for heading in self._headings(paper)[-1:])
            chosen.append(
                max(eligible, key=lambda p: (scores[p.id] - sum(sections[h] for h in self._headings(p)), p.id))
            )
        return {paper.id: self._reason(paper) for paper in chosen}

    def _may_lead(self, paper_id: str) -> bool:
        paper = self.papers[paper_id]
        is_muted = any(self._subjects[subject].muted for subject in (*paper.themes, *paper.topics[:1]))
        return paper.may_lead and not is_muted

    def _differs(self, paper: Paper, chosen: Sequence[Paper]) -> bool:
        """Whether it shares its heading, its first topic and any narrow theme with none of them."""

        def narrow(each: Paper) -> set[str]:
            themes = (theme for theme in each.themes if self._subjects[theme].within or theme == each.theme)
            return {each.id, *themes, *each.topics[:1]}

        return all(narrow(paper).isdisjoint(narrow(other)) for other in chosen)

    def _headings(self, paper: Paper) -> list[str]:
        """Its own, and that of the section above it."""
        theme = self._subjects.get(paper.theme or "")
        return [heading for heading in (paper.theme, theme and paper.is_nested and theme.within) if heading]

    def _merits(self, paper: Paper) -> Iterator[tuple[float, str]]:
        if votes := paper.upvotes:
            yield 6 * math.log1p(votes) / math.log1p(max(self._most_votes, 10)), f"{votes} upvote{'s' * (votes > 1)}"
        if sources := self._sources[paper.id]:
            yield 1.5 * math.log2(sources), f"in {sources} of your sources"
        if paper.id in self._like_featured:
            yield 2.5, "like a paper that was featured"
        if kind := next((kind for kind in KINDS if kind in paper.kinds), None):
            yield KINDS[kind]
        yield from (LINKS[label] for label in labelled_links(paper) if label in LINKS)
        if paper.theme and (count := self._under[paper.theme]) > 2:
            when = "this week" if isinstance(self._period, Week) else "today"
            yield 0.4 * math.log(count), f"one of {count} {when} on {self._subjects[paper.theme].name}"
        marks = ((subject, self._marks.get(subject)) for subject in (*paper.themes, *paper.topics))
        if rising := next((subject for subject, mark in marks if mark and mark.trend == "rising"), None):
            yield 0.8, f"{self._subjects[rising].name} is rising"
        # A figure is most often a measured result, but not surely enough to say so.
        yield paper.fit + paper.headline_clarity + 0.4 * has_figure(paper.result or paper.takeaway or ""), ""

    def _reason(self, paper: Paper) -> str:
        reasons = [reason for _, reason in sorted(self._merits(paper), reverse=True) if reason]
        return ", ".join(reasons[:2]) or (
            f"on {self._subjects[paper.theme].name}" if paper.theme else "new in this digest"
        )

    @cached_property
    def _like_featured(self) -> set[str]:
        latest = [feature.paper for feature in self._index.features("", self._period.last)[:FEATURED_COMPARED]]
        if not (featured := self._index.by_id(latest)) or not self.papers:
            return set()
        from digest.enrich.readers.likeness import Tastes  # here, since only this needs scikit-learn

        papers = list(self.papers.values())
        alike = Tastes([*papers, *self._index.context()], self._index).compare(papers, [*featured.values()], [])[0]
        return alike.keys() - featured.keys()

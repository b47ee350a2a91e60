"""Chooses the papers that open an edition or a week.

They are the ranker's best, by the digest's own interests. Where nothing speaks for any paper, they are one from each of
the largest subjects, with no reason.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from digest.archive.events import TopChosen
from digest.archive.index import Index
from digest.archive.periods import week_of
from digest.config.home import Home
from digest.config.settings import Interests
from digest.model import Paper, Theme
from digest.ranking.order import BY_THE_EDITOR, MOST, promise, section_of
from digest.ranking.ranker import Profile, Ranked, Ranker, is_slight

FEATURED_COMPARED = 30


def outdated_top(index: Index, profile: Profile) -> list[str]:
    """The latest edition and any draft, if their top papers were chosen by other interests."""
    days = {*list(index.counts())[-1:], *index.drafts()}
    tops = filter(None, map(index.top, sorted(days)))
    return [top.day for top in tops if top.interests != _checksum(profile)]


def choose_top(index: Index, home: Home, profile: Profile, days: Sequence[str]) -> list[TopChosen]:
    """For these days, and then for the weeks of those that are published."""
    published = index.counts()
    days = [day for day in days if not (day in published and day in index.drafts())]  # a draft changes nothing there
    weeks = {week_of(day) for day in days if day in published}
    papers = {day: [*index.listed(day, day), *index.held(day)] for day in days}
    papers |= {week.key: list(index.listed(week.first, week.last)) for week in sorted(weeks)}
    latest = [feature.paper for feature in index.features("", "9")[:FEATURED_COMPARED]]
    profile = replace(profile, featured=list(index.by_id(latest).values()))
    ranker = Ranker(index, [paper for group in papers.values() for paper in group], home.subjects)
    chooser = _Chooser(index, ranker, profile)
    return [chooser.for_day(key, group) if key in days else chooser.anew(key, group) for key, group in papers.items()]


def _checksum(profile: Profile) -> str:
    return profile.checksum if profile.interests != Interests() else ""


class _Chooser:
    def __init__(self, index: Index, ranker: Ranker, profile: Profile) -> None:
        self._index, self._ranker, self._profile = index, ranker, profile

    def for_day(self, day: str, papers: list[Paper]) -> TopChosen:
        """A draft's are chosen from all that it has. Once an edition is out they stay, and late papers may join."""
        before, now = self._index.top(day), self.anew(day, papers)
        if not before or day in self._index.drafts():
            return now
        if before.interests != now.interests:
            kept = {paper: why for paper, why in before.papers.items() if why == BY_THE_EDITOR}
            joining = list(now.papers)
        else:
            late = {paper.id for paper in self._index.added_later(day)}
            kept, joining = before.papers, [paper for paper in now.papers if paper in late]
        if any(now.papers[paper] for paper in joining):  # those that only stood for their subjects give way
            kept = {paper: why for paper, why in kept.items() if why}
        elif any(kept.values()):
            joining = []
        chosen = kept | {paper: now.papers[paper] for paper in joining if paper not in kept}
        chosen = dict(list(chosen.items())[:MOST])
        ranked = [paper for paper, why in now.papers.items() if why] + list(now.others)
        return replace(now, papers=chosen, others=tuple(paper for paper in ranked if paper not in chosen))

    def anew(self, key: str, papers: list[Paper]) -> TopChosen:
        papers = [paper for paper in papers if not self._is_muted(paper)]
        ranked = self._ranker.rank(papers, self._profile)
        best = _best(ranked)
        if best:
            chosen = {each.paper.id: self._ranker.reason(each, self._profile) for each in best}
        else:
            allowed = self._ranker.allowed(papers, self._profile)
            chosen = dict.fromkeys(_one_of_each_subject(allowed, self._ranker.subjects), "")
        others = tuple(each.paper.id for each in ranked if each.paper.id not in chosen)
        return TopChosen(key, chosen, others, _checksum(self._profile))

    def _is_muted(self, paper: Paper) -> bool:
        return any(self._ranker.subjects[subject].muted for subject in (*paper.themes, *paper.topics[:1]))


def _best(ranked: list[Ranked]) -> list[Ranked]:
    """Any number may share a subject that the interests ask for. Of the others, each heading's best comes first."""
    wanted = [each for each in ranked if each.is_wanted]
    others = [each for each in ranked if not each.is_wanted and each.paper.may_lead]
    firsts = {each.paper.theme: each for each in reversed(others)}
    others.sort(key=lambda each: firsts[each.paper.theme] is not each)
    chosen = {each.paper.id for each in [*wanted, *others][:MOST]}
    return [each for each in ranked if each.paper.id in chosen]


def _one_of_each_subject(papers: list[Paper], themes: Mapping[str, Theme]) -> list[str]:
    """The subjects are the edition's sections; or its headings, if it has too few sections."""
    subjects = {paper.id: section_of(paper.theme, themes) for paper in papers}
    if len(set(subjects.values()) - {None}) < MOST:
        subjects = {paper.id: paper.theme for paper in papers}
    sizes = Counter(filter(None, subjects.values()))
    largest = sorted(sizes, key=lambda subject: (-sizes[subject], subject))[:MOST]
    best = sorted(papers, key=lambda paper: (not paper.may_lead, is_slight(paper), -promise(paper), paper.id))
    first = {subjects[paper.id]: paper.id for paper in reversed(best)}
    return [first[subject] for subject in largest] or list(first.values())

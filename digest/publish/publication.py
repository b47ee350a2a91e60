"""The archive as the renderers see it: editions, weeks and readers' picks, made into issues."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property, lru_cache

from digest.archive.store import Archive
from digest.archive.trends import Trends
from digest.config.home import Home
from digest.config.interests import is_muted
from digest.config.settings import Reader
from digest.model import Paper, Theme
from digest.period import Period, Week, week_of
from digest.publish.incremental.keys import build_key, hashed
from digest.publish.leads import rank_with_reasons
from digest.publish.templating import Templates, long_date, short_date
from digest.publish.views import Card, Issue, Section

# Where `digest serve` listens. Feeds need absolute links, also before the site has an address.
LOCAL_URL = "http://127.0.0.1:8000/"
PAPERS_A_THEME_A_WEEK = 4


def title_of(period: Period) -> str:
    return f"Week of {short_date(period.first)}" if isinstance(period, Week) else long_date(period.key)


def picks_section(cards: Sequence[Card]) -> Section:
    return Section(None, cards, len(cards), heading="Picked for you", picked=True)


class Publication:
    def __init__(self, home: Home, archive: Archive) -> None:
        self.home, self.archive, self.site = home, archive, home.config.site
        self.url = home.config.site_url or LOCAL_URL
        self.editions = archive.editions()
        self.counts = archive.counts()
        self.trends = Trends(self.counts)
        self.themes = archive.themes()
        self.days = list(self.counts)  # those with papers, oldest first
        self.digest_id = uuid.UUID(archive.log.digest_id() or uuid.UUID(int=0).hex)
        self.templates = Templates(home.root, site=self.site, url=self.url, hosted=bool(home.config.site_url))
        self.issue = lru_cache(maxsize=4)(self._issue)
        self.fingerprint = cache(self._fingerprint)

    @cached_property
    def build_key(self) -> str:
        return build_key(self.home, self.digest_id)

    def feed_id(self, item: str) -> str:
        return uuid.uuid5(self.digest_id, item).urn

    def published(self, day: str, at: str | None = None) -> datetime:
        """When an edition came out; for one that was backfilled, the end of its own day."""
        edition = self.editions[day]
        came_out = datetime.fromisoformat(at or edition.first_at or edition.updated_at)
        end = datetime.fromisoformat(f"{day}T23:59:59").replace(tzinfo=UTC)
        return came_out if came_out - end < timedelta(hours=12) else end

    def updated(self, period: Period) -> datetime:
        return max(datetime.fromisoformat(self.editions[day].updated_at) for day in self.days_in(period))

    def days_in(self, period: Period) -> list[str]:
        return self.weeks[period] if isinstance(period, Week) else [period.key]

    @cached_property
    def weeks(self) -> dict[Week, list[str]]:
        weeks = defaultdict(list)
        for day in self.editions:
            weeks[week_of(day)].append(day)
        return dict(weeks)

    @cached_property
    def finished_weeks(self) -> list[Week]:
        """A week is over once a later one has an edition; the clock has no say, so a quiet day changes nothing."""
        return sorted({week_of(day) for day in self.days})[:-1]

    @cached_property
    def totals(self) -> Counter[str | None]:
        totals: Counter[str | None] = Counter()
        for counts in self.counts.values():
            totals.update(counts)
        return totals

    @cached_property
    def _looks(self) -> dict[str | None, str]:
        return {theme.id: repr((theme.name, theme.keywords)) for theme in self.themes.values()}

    def _fingerprint(self, period: Period) -> str:
        """Changes whenever the issue does."""
        marks = self.trends.marks(period.first, period.last)
        return hashed(
            period,
            [(self.editions[day].stamp, self.editions[day].repeats) for day in self.days_in(period)],
            [(theme, self._looks.get(theme), mark) for theme, mark in marks.items()],
            [
                (theme.id, theme.merged_into, theme.muted)
                for theme in self.themes.values()
                if theme.merged_into or theme.muted
            ],
        )

    def _issue(self, period: Period) -> Issue:
        first, last = period.first, period.last
        sections = self._sections(self.archive.listed(first, last), first, last)
        total = sum(section.count for section in sections)
        if isinstance(period, Week):
            leads = [replace(section, cards=section.cards[:PAPERS_A_THEME_A_WEEK]) for section in sections]
            return Issue(period, title_of(period), period.path, leads, total)
        late = [Card(paper) for paper in self.archive.carried_into(first) if not self.is_muted(paper)]
        heading = f"Added since {short_date(late[0].paper.edition)}" if late else ""
        opening = [Section(None, late, len(late), heading=heading)] if late else []
        revised = [Card(paper) for paper in self.archive.revised_on(first) if not self.is_muted(paper)]
        return Issue(
            period, title_of(period), period.path, sections, total, opening, revised, self.editions[first].repeats
        )

    def standing(self, theme: Theme) -> Theme:
        """The theme itself, or the one that it was merged into."""
        return self.themes.get(theme.merged_into or "", theme)

    def is_muted(self, paper: Paper) -> bool:
        return paper.theme is not None and self.themes[paper.theme].muted

    def _sections(self, papers: Iterable[Paper], first: str, last: str) -> list[Section]:
        by_theme = defaultdict(list)
        for paper in papers:
            by_theme[paper.theme].append(paper)
        marks = self.trends.marks(first, last)
        sections = [
            Section(
                self.themes.get(theme or ""),
                [Card(*ranked) for ranked in rank_with_reasons(group)],
                len(group),
                marks[theme],
            )
            for theme, group in by_theme.items()
        ]
        sections.sort(key=lambda section: (section.muted, not section.theme, -section.count, section.id))
        return [replace(section, rank=rank) for rank, section in enumerate(sections)]

    def picks(self, reader: Reader, period: Period, late: Sequence[Card] = ()) -> list[Card]:
        first, last = period.first, period.last
        picks = self.archive.picks(reader.name, first, last)[: reader.picks * (2 if isinstance(period, Week) else 1)]
        for day in sorted({card.paper.edition for card in late}):
            picks += [
                p for p in self.archive.picks(reader.name, day, day) if p.paper in {card.paper.id for card in late}
            ]
        papers = self.archive.by_id(pick.paper for pick in picks)
        return [Card(papers[pick.paper], pick.why) for pick in picks if pick.paper in papers]

    def reader_issue(self, reader: Reader, issue: Issue) -> Issue:
        """The reader's picks first, then the rest without what they muted."""
        picks = self.picks(reader, issue.period, [card for section in issue.opening for card in section.cards])
        picked = {card.paper.id for card in picks}

        def without_muted(sections: Sequence[Section]) -> list[Section]:
            kept = [
                (
                    section,
                    [
                        c
                        for c in section.cards
                        if c.paper.id not in picked and not is_muted(reader, c.paper, self.themes)
                    ],
                )
                for section in sections
            ]
            return [
                replace(section, cards=cards, count=len(cards) + section.left_out) for section, cards in kept if cards
            ]

        first = [picks_section(picks)] if picks else []
        return replace(issue, opening=[*first, *without_muted(issue.opening)], sections=without_muted(issue.sections))

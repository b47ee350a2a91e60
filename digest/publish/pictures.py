"""The bars of a subject's chart. Templates draw them as SVG."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cache

from digest.archive.periods import week_of
from digest.publish.publication import Publication
from digest.publish.templating import short_date
from digest.publish.views import Section
from digest.ranking.order import section_of

EDITIONS_OF_A_SECTION = 14


@dataclass(frozen=True)
class History:
    """A theme's papers in each period, oldest first."""

    unit: str
    periods: list[tuple[str, int]]

    @property
    def peak(self) -> int:
        return max((count for _, count in self.periods), default=0)

    @property
    def bars(self) -> str:
        """An SVG path in a box 4 wide a period and 20 high."""
        heights = (max(0.6, 20 * count / (self.peak or 1)) for _, count in self.periods)
        return "".join(f"M{4 * n} 20v-{height:.1f}h3V20z" for n, height in enumerate(heights))


def history(publication: Publication, theme: str, until: str, length: int, by_week: bool = False) -> History:
    days, counts = publication.days[: bisect_right(publication.days, until)], publication.activity(theme)
    if not by_week or len(days) <= 30:
        return History("edition", [(short_date(day), counts.get(day, 0)) for day in days[-length:]])
    weeks: Counter[str] = Counter()
    for day in days[-7 * length :]:
        weeks[_week_label(day)] += counts.get(day, 0)
    return History("week", list(weeks.items())[-length:])


def section_history(publication: Publication, section: Section, until: str) -> History:
    """It counts as the section does, so that its last bar is the section's own number."""

    def size(day: str) -> int:
        counts = publication.counts[day]
        return sum(counts[key] for key in counts if section.id in (key or "other", section_of(key, publication.themes)))

    days = publication.days[: bisect_right(publication.days, until)][-EDITIONS_OF_A_SECTION:]
    return History("edition", [(short_date(day), size(day)) for day in days])


@cache  # every theme asks for the same days
def _week_label(day: str) -> str:
    return short_date(week_of(day).first)

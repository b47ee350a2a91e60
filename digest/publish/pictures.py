"""The geometry of the pictures. Templates draw them as SVG."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from digest.archive.periods import week_of
from digest.publish.publication import Publication
from digest.publish.templating import short_date
from digest.publish.views import Card, Section

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
SPACING = 7.0
# Points start this many places out, which leaves the middle of an island for its number.
HOLE = 4
MOST_POINTS_A_THEME = 150


@dataclass(frozen=True)
class Island:
    section: Section
    x: float
    y: float
    radius: float

    @property
    def points(self) -> list[tuple[int, int, Card]]:
        """A sunflower, with the papers that fit the theme best in the middle."""
        cards = sorted(self.section.cards[:MOST_POINTS_A_THEME], key=lambda card: -card.paper.fit)
        turns = ((SPACING * math.sqrt(n), n * GOLDEN_ANGLE, card) for n, card in enumerate(cards, HOLE))
        return [(round(self.x + r * math.cos(a)), round(self.y + r * math.sin(a)), card) for r, a, card in turns]


@dataclass(frozen=True)
class Map:
    islands: list[Island]
    view_box: str
    width: int


def edition_map(sections: Sequence[Section]) -> Map:
    """Packs one island a theme, each as near as it can get to the theme that its papers came closest to."""
    islands: dict[str, Island] = {}
    for section in sections:
        radius = SPACING * math.sqrt(min(section.count, MOST_POINTS_A_THEME) + HOLE) + 7
        near = Counter(card.paper.near_theme or "" for card in section.cards if card.paper.near_theme in islands)
        neighbour = islands[near.most_common(1)[0][0]] if near else None
        islands[section.id] = Island(section, *_free_place(list(islands.values()), radius, neighbour), radius)
    placed = list(islands.values())
    left, top = min(i.x - i.radius for i in placed) - 2, min(i.y - i.radius for i in placed) - 2
    width, height = max(i.x + i.radius for i in placed) - left + 2, max(i.y + i.radius for i in placed) - top + 2
    return Map(placed, f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}", round(width))


def _free_place(islands: list[Island], radius: float, neighbour: Island | None) -> tuple[int, int]:
    """Points are complex numbers here."""
    import numpy as np  # here, so that a quiet run does not load it

    if not islands:
        return 0, 0
    centres = np.array([complex(island.x, island.y) for island in islands])
    reach = np.array([island.radius + radius + 4 for island in islands])
    places = (centres[:, None] + reach[:, None] * np.exp(1j * np.pi * np.arange(24) / 12)).round().ravel()
    places = places[(abs(places[:, None] - centres) >= reach - 2).all(axis=1)]
    pull = abs(places - complex(neighbour.x, neighbour.y)) if neighbour else 0
    best = places[np.argmin((np.hypot(places.real, 1.25 * places.imag) + 0.45 * pull).round(3))]
    return int(best.real), int(best.imag)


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


@cache  # every theme asks for the same days
def _week_label(day: str) -> str:
    return short_date(week_of(day).first)

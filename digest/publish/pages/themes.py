"""Each theme's page, the index of themes, and trends."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from markupsafe import Markup

from digest.archive.trends import is_dormant, is_rising
from digest.model import Theme
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import Page, Target
from digest.publish.layout import page
from digest.publish.pages.theme_feeds import feed_title
from digest.publish.pictures import History, history
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import Card

LATEST_PAPERS = 30
TREND_EDITIONS = 14


@dataclass(frozen=True)
class Row:
    theme: Theme
    total: int
    last_day: str
    dormant: bool
    history: History
    share: float  # of the latest editions
    share_before: float
    movement: str


def targets(publication: Publication) -> Iterator[Target]:
    active = {theme: publication.trends.active_days(theme) for theme in publication.themes}
    for theme in publication.themes.values():
        standing = publication.standing(theme)
        days = active[standing.id]
        chart = history(publication, standing.id, max(days, default=""), 52, by_week=True)
        family = [other.id for other in publication.themes.values() if other.merged_into == standing.id]
        key = (theme, standing, family, chart, "".join(publication.editions[day].stamp for day in days))
        yield Target.of_page(
            f"themes/{theme.id}", key, partial(_theme, publication, theme, standing, family, days, chart)
        )
    rows = _rows(publication, active)
    yield Target.of_page("themes", rows, partial(page, publication, "themes/", "themes", "Themes", rows=rows))
    span = _span(publication)
    yield Target.of_page(
        "trends", (rows, span), partial(page, publication, "trends/", "trends", "Trends", rows=rows, span=span)
    )


def _span(publication: Publication) -> int:
    return max(1, min(TREND_EDITIONS, len(publication.days) // 2))


def _rows(publication: Publication, active: dict[str, list[str]]) -> list[Row]:
    span, days = _span(publication), publication.days
    now, before = (
        sum((publication.counts[day] for day in period), Counter[str | None]())
        for period in (days[-span:], days[-4 * span : -span])
    )
    rows = []
    for theme in publication.themes.values():
        if not theme.merged_into:
            last = max(active[theme.id], default="")
            recent, past = (now[theme.id], now.total()), (before[theme.id], before.total())
            movement = "rising" if is_rising(*recent, *past) else "falling" if is_rising(*past, *recent) else "steady"
            if before and last and active[theme.id][0] >= days[-span]:
                movement = "new"
            chart = history(publication, theme.id, max(days, default=""), 26, by_week=True)
            share, share_before = (count / (total or 1) for count, total in (recent, past))
            dormant = not last or is_dormant(last, days[-1])
            rows.append(Row(theme, publication.totals[theme.id], last, dormant, chart, share, share_before, movement))
    return sorted(rows, key=lambda row: (-row.share, -row.total, row.theme.id))


def _theme(
    publication: Publication, theme: Theme, standing: Theme, family: list[str], days: list[str], chart: History
) -> Page:
    path, total = f"themes/{theme.id}/", publication.totals[standing.id]
    latest = groupby(publication.archive.latest_of([standing.id, *family], LATEST_PAPERS), lambda paper: paper.edition)
    with FragmentCache(publication, f"{path}papers", str) as papers:
        return page(
            *(publication, path, "theme", standing.name),
            description=f"{counted(total, 'paper')} on {standing.name}.",
            feed=feed_title(publication, standing),
            theme=standing,
            merged=theme if theme.merged_into else None,
            total=total,
            days=days,
            history=chart,
            latest=[(day, [Card(paper) for paper in group]) for day, group in latest],
            kept=lambda card, caller: Markup(papers.get(card, caller)),
        )

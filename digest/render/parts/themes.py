"""Each theme's page and feeds, the index of themes, and trends."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from digest.model import Theme
from digest.render.feeds import Item, feed_files, issue_item
from digest.render.layout import page
from digest.render.pictures import History, history
from digest.render.products import Part, Product
from digest.render.publication import Publication
from digest.render.templating import counted, long_date, short_date
from digest.render.views import Card, Issue, Section
from digest.summaries.leads import rank_with_reasons
from digest.themes.trends import is_dormant, is_rising

LATEST_PAPERS = 30
FEED_ENTRIES = 10
FEED_BYTES = 100_000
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


def parts(publication: Publication) -> Iterator[Part]:
    active = {theme: publication.trends.active_days(theme) for theme in publication.themes}
    for theme in publication.themes.values():
        standing = publication.themes.get(theme.merged_into or "", theme)
        days = active[standing.id]
        chart = history(publication, standing.id, max(days, default=""), 52, by_week=True)
        family = [other.id for other in publication.themes.values() if other.merged_into == standing.id]
        key = (theme, standing, family, chart, "".join(publication.editions[day].stamp for day in days))
        yield Part(f"themes/{theme.id}", key, partial(_theme, publication, theme, standing, family, days, chart))
    rows = _rows(publication, active)
    yield Part.of_one("themes", rows, partial(page, publication, "themes/", "themes", "Themes", rows=rows))
    span = _span(publication)
    yield Part.of_one(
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
) -> Iterator[Product]:
    archive = publication.archive
    latest = [
        paper
        for member in (standing.id, *family)
        for paper in archive.select(
            "p.n IN (SELECT n FROM papers WHERE theme = ? AND state = 'listed' ORDER BY edition DESC, n DESC LIMIT ?)",
            *(member, LATEST_PAPERS),
        )
    ]
    latest = sorted(latest, key=lambda paper: paper.edition, reverse=True)[:LATEST_PAPERS]
    total, title = publication.totals[standing.id], f"{publication.site.title}: {standing.name}"
    yield page(
        *(
            publication,
            f"themes/{theme.id}/",
            "theme",
            standing.name,
            f"{counted(total, 'paper')} on {standing.name}.",
            title,
        ),
        theme=standing,
        merged=theme if theme.merged_into else None,
        total=total,
        days=days,
        history=chart,
        latest=[(day, [Card(paper) for paper in group]) for day, group in groupby(latest, lambda paper: paper.edition)],
    )
    items = _items(publication, theme, standing)
    yield from feed_files(publication, f"themes/{theme.id}/", title, items, FEED_ENTRIES, FEED_BYTES)


def _items(publication: Publication, theme: Theme, standing: Theme) -> Iterator[Item]:
    """A merged theme's feed keeps its own entries, and goes on with those that the other gets after the merge.

    So a merge sends no subscriber of either a backlog.
    """
    entries = publication.archive.rows(
        "SELECT DISTINCT edition, theme FROM papers WHERE state = 'listed' AND (theme = ?1 OR (theme = ?2 AND batch > "
        "(SELECT merged_batch FROM themes WHERE id = ?1))) ORDER BY edition DESC, theme LIMIT ?3",
        *(theme.id, standing.id, FEED_ENTRIES),
    )
    for day, member in entries:
        papers = list(publication.archive.select("state = 'listed' AND edition = ? AND theme = ?", day, member))
        cards = [Card(*ranked) for ranked in rank_with_reasons(papers)]
        section = Section(Theme(id=standing.id, name=standing.name), cards, len(cards))
        issue = Issue(day, long_date(day), f"editions/{day}/#{standing.id}", [section], len(cards))
        title = f"{standing.name}: {counted(len(cards), 'paper')}, {short_date(day)}"
        yield issue_item(publication, issue, f"theme/{member}/{day}", title)

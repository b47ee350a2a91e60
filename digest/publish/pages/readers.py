"""The page and feeds of each reader who chose to have them public."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from markupsafe import Markup

from digest.archive.periods import Day, Period, week_of
from digest.archive.readers import Ranking
from digest.config.settings import Reader
from digest.publish.feeds import Item, feed_files, issue_item
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import title_of
from digest.publish.layout import page
from digest.publish.personal import cards_of, picks_of, picks_section
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import Card, Issue

EDITIONS_SHOWN, WEEKS_SHOWN = 14, 7
# A reader whose subject is rare still finds their latest picks.
EDITIONS_SEARCHED = 90


def targets(publication: Publication) -> Iterator[Target]:
    since = min(publication.days[-EDITIONS_SEARCHED:], default="")
    for reader in (reader for reader in publication.home.config.readers if reader.public):
        ranked = publication.archive.rankings(reader.name, since, "9")
        rankings = [ranking for ranking in reversed(ranked) if ranking.day in publication.editions]
        stamps = [publication.editions[ranking.day].stamp for ranking in rankings]
        merges = [theme.merged_into for theme in publication.themes.values() if theme.merged_into]
        weeks = publication.finished_weeks[-1:] if reader.rhythm == "weekly" else None
        key = (reader.picks, weeks, rankings, stamps, publication.withdrawn_labels, merges)
        yield Target(f"readers/{reader.name}", key, partial(_reader, publication, reader, rankings))


def _reader(publication: Publication, reader: Reader, rankings: list[Ranking]) -> Iterator[File]:
    weekly, days = reader.rhythm == "weekly", dict.fromkeys(ranking.day for ranking in rankings if ranking.picks)
    path, title = f"readers/{reader.name}/", f"Picks for {reader.name}"
    periods = [*dict.fromkeys(map(week_of, days))][:WEEKS_SHOWN] if weekly else [*map(Day, days)][:EDITIONS_SHOWN]
    issues = [_issue(reader, period, cards) for period in periods if (cards := picks_of(publication, reader, period))]
    feed = f"{publication.site.title}: {title}"
    with FragmentCache(publication.cache, f"{path}papers", str) as papers:
        yield page(
            *(publication, path, "reader", title),
            feed=feed,
            issues=issues,
            is_ranked=bool(rankings),
            kept=lambda card, caller: Markup(papers.get(card, caller)),
        )
    if weekly:
        entries = [(issue, "") for issue in issues if issue.period in publication.finished_weeks]
    else:
        entries = list(_daily_entries(publication, reader, [r for r in rankings if Day(r.day) in periods]))
    with FragmentCache(publication.cache, f"{path}feed", Item) as kept:
        items = (
            kept.get(
                ([(card.path, card.reason) for card in issue.picks], late, publication.fingerprint(issue.period)),
                partial(_item, publication, reader, issue, late),
            )
            for issue, late in entries
        )
        yield from feed_files(publication, path, feed, items)


def _daily_entries(publication: Publication, reader: Reader, rankings: list[Ranking]) -> Iterator[tuple[Issue, str]]:
    """Picks among papers that were added later have an entry of their own, or no feed reader would show them."""
    for (day, late), group in groupby(rankings, lambda ranking: (ranking.day, ranking.late)):
        picks = sorted((pick for ranking in group for pick in ranking.picks), key=lambda p: (-p.score, p.paper))
        if cards := cards_of(publication, picks[: reader.picks]):
            yield _issue(reader, Day(day), cards), late


def _item(publication: Publication, reader: Reader, issue: Issue, late: str) -> Item:
    title = f"{issue.title}: {counted(issue.total, 'more pick' if late else 'pick')}"
    item = issue_item(publication, issue, f"reader/{reader.name}/{issue.key}", title)
    return replace(item, key=f"{item.key}/{late}") if late else item


def _issue(reader: Reader, period: Period, cards: Sequence[Card]) -> Issue:
    return Issue(
        period, title_of(period), f"readers/{reader.name}/#{period.key}", [], len(cards), [picks_section(cards)]
    )

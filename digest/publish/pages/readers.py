"""The page and feeds of each reader who chose to have them public."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from digest.archive.periods import Day, Period, week_of
from digest.archive.readers import Ranking
from digest.config.settings import Reader
from digest.publish.feeds import Item, feed_files, selection_item
from digest.publish.incremental.targets import File, Target
from digest.publish.issue import Issue
from digest.publish.issues import title_of
from digest.publish.layout import page
from digest.publish.personal import cards_of, picks_of, picks_section
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import Card
from digest.ranking.interests import Matcher

EDITIONS_SHOWN, WEEKS_SHOWN = 14, 7
# A reader whose subject is rare still finds their latest picks.
EDITIONS_SEARCHED = 90


def targets(publication: Publication) -> Iterator[Target]:
    names = publication.public_readers
    index = partial(page, publication, "readers/", "readers", "Readers", readers=names)
    yield Target(f"readers {names}", [], index)
    for reader in (reader for reader in publication.home.config.readers if reader.public):
        followed, days = _followed(publication, reader), list(publication.editions)[-EDITIONS_SEARCHED:]
        papers = [publication.inputs.headings[day] for day in days]
        inputs = reader, followed, days, papers, publication.archive.rankings(reader.name, min(days, default=""), "9")
        yield Target(f"readers/{reader.name}", inputs, partial(_reader, publication, reader, followed))


def _followed(publication: Publication, reader: Reader) -> dict[str, list[str]]:
    """What the reader follows, by kind. What they mute and dislike is their own affair."""
    named = Matcher(reader, publication.subjects).named([*reader.themes, *reader.topics])
    followed = {
        "Keywords": list(reader.keywords),
        "Authors": list(reader.authors),
        "Subjects": sorted(publication.subjects[subject].name for subject in named),
        "Venues": list(reader.venues),
        "Kinds": list(reader.kinds),
        "Also": ["papers like those that they liked"] if reader.likes else [],
    }
    return {label: names for label, names in followed.items() if names}


def _reader(publication: Publication, reader: Reader, followed: dict[str, list[str]]) -> Iterator[File]:
    ranked = publication.archive.rankings(reader.name, min(publication.days[-EDITIONS_SEARCHED:], default=""), "9")
    rankings = [ranking for ranking in reversed(ranked) if ranking.day in publication.editions]
    weekly, days = reader.rhythm == "weekly", dict.fromkeys(ranking.day for ranking in rankings if ranking.picks)
    path, title = f"readers/{reader.name}/", f"Picks for {reader.name}"
    periods = [*dict.fromkeys(map(week_of, days))][:WEEKS_SHOWN] if weekly else [*map(Day, days)][:EDITIONS_SHOWN]
    issues = [_issue(reader, period, cards) for period in periods if (cards := picks_of(publication, reader, period))]
    feed = f"{publication.site.title}: {title}"
    values = {"issues": issues, "is_ranked": bool(rankings)}
    yield page(publication, path, "reader", title, "", feed, followed=followed, **values)
    if weekly:
        entries = [(issue, "") for issue in issues if issue.period in publication.finished_weeks]
    else:
        entries = list(_daily_entries(publication, reader, [r for r in rankings if Day(r.day) in periods]))
    yield from feed_files(publication, path, feed, (_item(publication, reader, *entry) for entry in entries))


def _daily_entries(publication: Publication, reader: Reader, rankings: list[Ranking]) -> Iterator[tuple[Issue, str]]:
    """Picks among papers that were added later have an entry of their own, or no feed reader would show them."""
    for (day, late), group in groupby(rankings, lambda ranking: (ranking.day, ranking.late)):
        picks = sorted((pick for ranking in group for pick in ranking.picks), key=lambda p: (-p.score, p.paper))
        if cards := cards_of(publication, picks[: reader.picks]):
            yield _issue(reader, Day(day), cards), late


def _item(publication: Publication, reader: Reader, issue: Issue, late: str) -> Item:
    title = f"{issue.title}: {counted(issue.total, 'more pick' if late else 'pick')}"
    return selection_item(publication, issue, f"reader/{reader.name}/{issue.key}/{late}".rstrip("/"), title)


def _issue(reader: Reader, period: Period, cards: Sequence[Card]) -> Issue:
    return Issue(
        period, title_of(period), f"readers/{reader.name}/#{period.key}", [], len(cards), [picks_section(cards)]
    )

"""The page of each theme and topic, and the lists of them."""

from collections import UserList, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from markupsafe import Markup

from digest.archive import changes
from digest.archive.periods import PAST_EDITIONS, Day, days_after, is_dormant
from digest.model import Mark, Theme, Trend
from digest.publish.incremental.fragment_cache import FragmentCache
from digest.publish.incremental.targets import File, Target
from digest.publish.layout import page
from digest.publish.pages.subject_feeds import feed_title
from digest.publish.pictures import History, history
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import Card

# A theme's page shows its papers in full, and a topic's in two lines each.
LATEST_PAPERS = {"theme": 30, "topic": 50}
# After those, a theme's page lists the headlines of so many days, up to this many.
DAYS_LISTED, MOST_LISTED = 14, 1500
TOPICS_LISTED = 20


@dataclass(frozen=True)
class Row:
    """A theme or topic in a list."""

    theme: Theme
    total: int
    last_day: str
    dormant: bool
    history: History
    share: float  # of the latest editions
    share_before: float
    movement: Trend


def targets(publication: Publication) -> Iterator[Target]:
    for subject in publication.with_pages:
        follows = [changes.subject(member.id) for member in publication.family(publication.standing(subject))]
        yield Target.of_one(subject.path, follows, partial(_subject, publication, subject))
    yield Target("themes and topics", [changes.ANYTHING], partial(_lists, publication))


def _lists(publication: Publication) -> Iterator[File]:
    rows = theme_rows(publication)
    yield page(publication, "themes/", "themes", "Themes", rows=rows, fields=_by_field(rows))
    topics = [(topic, total) for topic, total in publication.listed("topic") if not topic.muted]
    yield page(publication, "topics/", "topics", "Topics", topics=topics)


def _latest_papers(publication: Publication, subject: Theme) -> dict[int, str]:
    family, activity = publication.family(subject), publication.activity(subject.id)
    latest = publication.archive.latest_papers(family, LATEST_PAPERS[subject.noun])
    if subject.noun == "theme" and activity:
        latest |= publication.archive.latest_papers(family, MOST_LISTED, days_after(max(activity), -DAYS_LISTED))
    return latest


def _topics_of(publication: Publication, papers: Iterable[int]) -> list[tuple[Theme, int]]:
    counts = ((publication.subjects[topic], count) for topic, count in publication.archive.topics_among(papers).items())
    shown = [(topic, count) for topic, count in counts if topic.stands and not topic.muted]
    return sorted(shown, key=lambda pair: (-pair[1], pair[0].name))[:TOPICS_LISTED]


def _by_field(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """The field with most papers first, and dormant themes last."""
    fields = defaultdict(list)
    for row in rows:
        fields["Dormant" if row.dormant else row.theme.field or "The editor’s themes"].append(row)
    return dict(sorted(fields.items(), key=lambda item: (item[0] == "Dormant", -sum(row.total for row in item[1]))))


def theme_rows(publication: Publication) -> list[Row]:
    days = publication.days
    marks = publication.marks_of(Day(days[-1])) if days else {}
    rows = []
    for theme, total in publication.listed("theme"):
        last = max(publication.activity(theme.id), default="")
        mark = marks.get(theme.id) or _steady(publication, theme)
        chart = history(publication, theme.id, max(days, default=""), 26, by_week=True)
        dormant = not last or is_dormant(last, days[-1])
        rows.append(Row(theme, total, last, dormant, chart, mark.share, mark.share_before, mark.trend))
    return sorted(rows, key=lambda row: (-row.share, -row.total, row.theme.id))


def _steady(publication: Publication, theme: Theme) -> Mark:
    """Over the same editions as a mark would be."""
    days, start = publication.days, publication.recent_start
    now, before = days[start:], days[max(0, start - PAST_EDITIONS) : start]
    figures = (
        sum(counted.get(day, 0) for day in span)
        for span in (now, before)
        for counted in (publication.activity(theme.id), publication.sizes)
    )
    return Mark("steady", min(now, default=""), *figures)


def _subject(publication: Publication, subject: Theme) -> File:
    standing = publication.standing(subject)
    activity, latest = publication.activity(standing.id), _latest_papers(publication, standing)
    days, total = list(activity), sum(activity.values())
    newest_first, in_full = list(latest.items()), LATEST_PAPERS[subject.noun]
    months = groupby(days[::-1], lambda day: day[:7])
    with FragmentCache(publication.cache, f"{subject.path}papers", str) as fragments:
        return page(
            *(publication, subject.path, subject.noun, standing.name),
            description=f"{counted(total, 'paper')} on {standing.name}.",
            feed=feed_title(publication, standing),
            theme=standing,
            merged=subject if subject.merged_into else None,
            parent=publication.subjects.get(standing.split_from or ""),
            total=total,
            days=days,
            months=[(month, sum(activity[day] for day in group)) for month, group in months],
            history=history(publication, standing.id, max(days, default=""), 52, by_week=True),
            topics=_topics_of(publication, latest) if subject.noun == "theme" else [],
            latest=_by_edition(publication, newest_first[:in_full]),
            earlier=_by_edition(publication, newest_first[in_full:]),
            kept=lambda *shown, caller: Markup(fragments.get(shown, caller)),
        )


class DaysCards(UserList[Card]):
    """Some papers of one edition. They are read only if a template goes through them, so a kept block costs nothing."""

    def __init__(self, publication: Publication, day: str, numbers: list[int]) -> None:
        self._publication, self._day, self._numbers = publication, day, numbers

    @cached_property
    def data(self) -> list[Card]:  # type: ignore[override]
        return list(map(Card, self._publication.archive.by_number(self._numbers)))

    def __getitem__(self, place: Any) -> Any:
        return self.data[place]

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        """What a block that shows them is kept under."""
        return repr((self._numbers, self._publication.stamps([changes.papers(self._day)])))


def _by_edition(publication: Publication, papers: Sequence[tuple[int, str]]) -> list[tuple[str, DaysCards]]:
    by_day = groupby(papers, lambda paper: paper[1])
    return [(day, DaysCards(publication, day, [number for number, _ in group])) for day, group in by_day]

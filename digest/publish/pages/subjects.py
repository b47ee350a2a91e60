"""The page of each theme and topic, the lists of them, and the trends."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from digest.archive.periods import PAST_EDITIONS, Day, is_dormant
from digest.archive.subjects import Member
from digest.model import Movement, Theme, Trend
from digest.publish.incremental.targets import File, Target
from digest.publish.issues import movers_of
from digest.publish.layout import page
from digest.publish.pages.subject_feeds import feed_title
from digest.publish.pictures import History, history
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import Card
from digest.ranking.order import best_first

# A subject's page lists so many papers, or all those of its latest edition. Older ones are a link away.
PAPERS_LISTED = 50
TOPICS_LISTED = 20


@dataclass(frozen=True)
class Row:
    """A theme or topic in a list."""

    theme: Theme
    total: int
    dormant: bool
    history: History
    share: float  # of the latest editions
    share_before: float
    movement: Trend


def targets(publication: Publication) -> Iterator[Target]:
    inputs = publication.inputs
    for subject in publication.with_pages.values():
        target = publication.merge_target(subject)
        last = max(publication.activity(target.id), default="")
        shown = (
            inputs.of_subject.get(target.id),
            inputs.subjects([subject.id, target.id, target.split_from or ""]),
        )
        around = (
            bisect_right(publication.days, last),
            _topics_of(publication, target),
            _narrower(publication, target),
        )
        yield Target(subject.path, (shown, around), partial(_subject, publication, subject))
    yield Target("themes and topics", publication.inputs.anything, partial(_lists, publication))


def _lists(publication: Publication) -> Iterator[File]:
    rows = _theme_rows(publication)
    yield page(publication, "themes/", "themes", "Themes", rows=rows, fields=_by_field(rows))
    movers = movers_of(publication, Day(publication.days[-1])) if publication.days else []
    span = len(publication.days) - publication.recent_start
    yield page(publication, "trends/", "trends", "Trends", movers=movers, rows=rows, span=span)
    topics = [(topic, total) for topic, total in publication.listed("topic") if not topic.muted]
    yield page(publication, "topics/", "topics", "Topics", topics=topics)


def _topics_of(publication: Publication, theme: Theme) -> list[tuple[Theme, int]]:
    """Those of its latest papers."""
    latest = publication.archive.latest_papers(publication.family(theme), 30) if theme.noun == "theme" else []
    counts = publication.archive.topics_among(member.number for member in latest) if latest else {}
    topics = ((publication.subjects[topic], count) for topic, count in counts.items())
    shown = [(topic, count) for topic, count in topics if topic.is_shown and not topic.muted]
    return sorted(shown, key=lambda pair: (-pair[1], pair[0].name))[:TOPICS_LISTED]


def _narrower(publication: Publication, theme: Theme) -> list[Theme]:
    within = publication.with_pages.values() if theme.noun == "theme" else ()
    return [other for other in within if other.within == theme.id and other.is_shown]


def _by_field(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """The field with most papers first, and dormant themes last."""
    fields = defaultdict(list)
    for row in rows:
        fields["Dormant" if row.dormant else row.theme.field or "The editor’s themes"].append(row)
    return dict(sorted(fields.items(), key=lambda item: (item[0] == "Dormant", -sum(row.total for row in item[1]))))


def _theme_rows(publication: Publication) -> list[Row]:
    days = publication.days
    movements = publication.movements_in(Day(days[-1])) if days else {}
    rows = []
    for theme, total in publication.listed("theme"):
        last = max(publication.activity(theme.id), default="")
        movement = movements.get(theme.id) or _steady(publication, theme)
        chart = history(publication, theme.id, max(days, default=""), 26, by_week=True)
        dormant = not last or is_dormant(last, days[-1])
        rows.append(Row(theme, total, dormant, chart, movement.share, movement.share_before, movement.trend))
    return sorted(rows, key=lambda row: (-row.share, -row.total, row.theme.id))


def _steady(publication: Publication, theme: Theme) -> Movement:
    """Over the same editions as a movement would be."""
    days, start = publication.days, publication.recent_start
    now, before = days[start:], days[max(0, start - PAST_EDITIONS) : start]
    figures = (
        sum(counted.get(day, 0) for day in span)
        for span in (now, before)
        for counted in (publication.activity(theme.id), publication.sizes)
    )
    return Movement("steady", min(now, default=""), *figures)


def _subject(publication: Publication, subject: Theme) -> File:
    target = publication.merge_target(subject)
    activity = publication.activity(target.id)
    days, total = list(activity), sum(activity.values())
    listed = max(PAPERS_LISTED, activity[days[-1]] if days else 0)
    latest = publication.archive.latest_papers(publication.family(target), listed)
    months = groupby(days[::-1], lambda day: day[:7])
    return page(
        publication,
        subject.path,
        template=subject.noun,
        title=target.name,
        description=f"{counted(total, 'paper')} on {target.name}.",
        feed=feed_title(publication, target),
        theme=target,
        merged=subject if subject.merged_into else None,
        parent=publication.subjects.get(target.split_from or ""),
        narrower=_narrower(publication, target),
        total=total,
        days=days,
        months=[(month, sum(activity[day] for day in group)) for month, group in months],
        history=history(publication, target.id, max(days, default=""), 52, by_week=True),
        topics=_topics_of(publication, target),
        latest=_by_edition(publication, latest),
    )


def _by_edition(publication: Publication, members: Sequence[Member]) -> list[tuple[str, list[Card]]]:
    """The latest edition first, and in each its best papers."""
    papers = publication.archive.by_number(member.number for member in members)
    editions = groupby(reversed(papers), lambda paper: paper.edition)
    return [(day, list(map(Card, best_first(group)))) for day, group in editions]

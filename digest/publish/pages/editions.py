"""Each edition's page and email, and the archive by month."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from digest.archive.periods import Day, Period, week_of
from digest.publish.email import bulletin, compose
from digest.publish.incremental.targets import File, Target
from digest.publish.issue import Issue
from digest.publish.issues import issue_of, main_themes
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.templating import counted, month_name
from digest.publish.views import EDITORS, Card, Section

# An edition larger than this lists headlines only, and gives the papers in full on further pages.
ONE_PAGE = 700
PAPERS_A_PAGE = 300


def targets(publication: Publication) -> Iterator[Target]:
    days = list(publication.editions)
    for before, day, after in zip([None, *days], days, [*days[1:], None], strict=False):
        slim = publication.is_slim(day)
        name, inputs = f"{day}/{'slim' if slim else 'full'}", publication.inputs.issue(Day(day))
        make = partial(_edition, publication, day, before, after, slim)
        yield Target(f"editions/{name} {before} {after}", inputs, make)
        yield Target(f"email/{name}", inputs, partial(email_files, publication, Day(day), slim))
    months = {month: list(group) for month, group in groupby(days[::-1], lambda day: day[:7])}
    for month, of_month in months.items():
        of_days = [publication.inputs.issue(Day(day)) for day in of_month]
        yield Target(f"archive/{month}", of_days, partial(_month, publication, month, of_month))
    for path in ("archive/", "editions/"):
        listing = partial(_archive, publication, path, months)
        yield Target(f"list of {path}", publication.inputs.anything, listing)


def _month(publication: Publication, month: str, days: list[str]) -> File:
    editions = [_summary(publication, day) for day in days]
    return page(publication, f"archive/{month}/", "month", month_name(month), editions=editions)


def _archive(publication: Publication, path: str, months: dict[str, list[str]]) -> File:
    editions = {month: [_summary(publication, day) for day in days] for month, days in months.items()}
    return page(publication, path, "archive", "Archive", months=editions)


def email_files(publication: Publication, period: Period, slim: bool) -> Iterator[File]:
    issue = issue_of(publication, period)
    yield File(f"{issue.path}bulletin.html", bulletin(publication, issue, slim).encode())
    message = compose(publication, issue, slim=slim)
    message["X-Unsent"] = "1"  # Outlook then opens it as a draft
    yield File(f"{issue.path}email.eml", message.as_bytes())


def describe(issue: Issue) -> str:
    return counted(issue.total, "new paper") + (f": {issue.main_themes} and more." if issue.themes else ".")


def _summary(publication: Publication, day: str) -> tuple[str, str, int, list[str]]:
    """Its day, its week, its size, and what it is about: the editor's title, and its main themes."""
    title = publication.archive.arrangement(day).title
    about = [f"{title} {EDITORS}"] if title else []
    return day, week_of(day).key, publication.sizes.get(day, 0), about + main_themes(publication, day)


def _edition(publication: Publication, day: str, before: str | None, after: str | None, slim: bool) -> Iterator[File]:
    archive, issue = publication.archive, issue_of(publication, Day(day))
    cards = [card for section in issue.sections for card in section.cards]
    size = publication.editions[day].size  # it never shrinks, so neither does the number of pages
    pages = [cards[start : start + PAPERS_A_PAGE] for start in range(0, size, PAPERS_A_PAGE)] if size > ONE_PAGE else []
    related = {} if slim else archive.by_id(other for card in cards for other in card.paper.related)
    linked = publication.themes.keys() & {*publication.inputs.feeds[day], *publication.counts.get(day, ())}
    muted = [section for section in issue.sections if section.muted]
    edition_page = partial(
        page,
        publication,
        description=describe(issue),
        issue=issue,
        related={paper.id: Card(paper) for paper in related.values()},
        arrival={paper: position for position, paper in enumerate(archive.arrivals(day))},
        slim=slim,
        page_count=len(pages),
    )
    yield edition_page(
        issue.path,
        "edition",
        issue.title,
        before=before,
        after=after,
        week=week_of(day).key,
        page_of={card.paper.id: number for number, chunk in enumerate(pages, 1) for card in chunk},
        added=[Card(paper) for paper in archive.added_later(day)],
        emptied=sorted(linked - {part.id for section in (*issue.listed, *muted) for part in (section, *section.parts)}),
        removed=archive.removed_from(day),
        summary=publication.templates.render("chat.txt", issue=issue),
    )
    for number, chunk in enumerate(pages, 1):
        title = f"{issue.title}, page {number}"
        yield edition_page(f"{issue.path}{number}/", "edition-page", title, number=number, sections=_only(issue, chunk))


def _only(issue: Issue, cards: list[Card]) -> list[Section]:
    wanted = {card.paper.id for card in cards}
    sections = (section.only(lambda card: card.paper.id in wanted) for section in issue.sections)
    return [section for section in sections if section.cards]

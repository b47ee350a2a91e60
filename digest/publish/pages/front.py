"""The briefing, the status page, and what every page loads."""

from collections.abc import Iterator
from functools import partial

from digest.errors import UsageError
from digest.period import Day, week_of
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.issues import issue_of
from digest.publish.layout import logo_path, page
from digest.publish.pages.editions import describe
from digest.publish.pictures import history
from digest.publish.publication import Publication
from digest.publish.views import Issue, Mover
from digest.runtime.bundle import RESOURCES

# Two minutes are about 500 words: so many themes get a card, so many more a line, and the rest their name.
CARDS = 12
LINES = 10
RISING = 5
RUNS_SHOWN = 40
EDITIONS_TO_CATCH_UP = 90


def targets(publication: Publication) -> Iterator[Target]:
    recent = [
        (day, publication.counts[day].total(), publication.counts[day])
        for day in publication.days[-EDITIONS_TO_CATCH_UP:]
    ]
    key = [publication.fingerprint(Day(day)) for day in publication.days[-1:]]
    yield Target("briefing", (key, recent), partial(_briefing, publication, recent))
    runs = publication.archive.runs(RUNS_SHOWN)
    yield Target("status", (runs, list(publication.editions)), partial(_status, publication))
    logo = _logo(publication)
    yield Target("assets", logo, partial(_assets, publication, logo))


def _briefing(publication: Publication, recent: object) -> Iterator[File]:
    yield json_file("recent.json", recent)
    if not publication.days:
        yield page(publication, "", "empty", "")
        yield json_file("topics/latest.json", {"topics": {}, "papers": []})
        return
    issue = issue_of(publication, Day(publication.days[-1]))
    risen = issue.risen
    by_news = sorted(issue.shown, key=lambda section: section.rank >= CARDS - 3 and section not in risen)
    cards = sorted(by_news[:CARDS], key=lambda section: section.rank)
    others = sorted(by_news[CARDS:], key=lambda section: section.rank)
    yield _days_topics(publication, issue)
    charts = {section.id: history(publication, section.id, issue.key, 14) for section in cards if section.theme}
    yield page(
        *(publication, "", "briefing", "", f"{issue.title}. {describe(issue)}"),
        issue=issue,
        cards=cards,
        lines=others[:LINES],
        names=others[LINES:],
        charts=charts if len(publication.days) > 2 else {},
        rising=[mover for mover in issue.movers if mover.mark.trend == "rising" or _is_new_topic(mover)][:RISING],
        week=week_of(issue.key).key,
    )


def _is_new_topic(mover: Mover) -> bool:
    """A new theme is marked on its card."""
    return mover.mark.trend == "new" and mover.subject.noun == "topic"


def _days_topics(publication: Publication, issue: Issue) -> File:
    """For `site/js/topics.js`. Whoever followed a topic that was merged follows the one that took it in."""
    cards = [card for section in issue.shown for card in section.cards if card.topics]
    standing = dict.fromkeys(topic for card in cards for topic in card.topics)
    topics = {member.id: {"id": t.id, "name": t.name} for t in standing for member in publication.family(t)}
    papers = [(card.path, card.headline, card.sign, [topic.id for topic in card.topics]) for card in cards]
    return json_file("topics/latest.json", {"topics": topics, "papers": papers})


def _status(publication: Publication) -> Iterator[File]:
    runs = publication.archive.runs(RUNS_SHOWN)
    yield page(publication, "status/", "status", "Status", runs=runs, editions=publication.editions)
    last = {"at": runs[0].at, "status": runs[0].status} if runs else {}
    yield json_file("status/last-run.json", last | {"staleAfterHours": publication.site.stale_after_hours})


def _logo(publication: Publication) -> bytes:
    if not publication.site.logo:
        return publication.templates.render("layout/logo.svg").encode()
    path = publication.home.root / publication.site.logo
    if not path.is_file() or path.suffix.lower() not in (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".ico"):
        raise UsageError(f'digest.toml: site.logo "{path.name}" is not an image file in the home.')
    return path.read_bytes()


def _assets(publication: Publication, logo: bytes) -> Iterator[File]:
    yield from (File(path, text.encode()) for path, text in publication.frames.style_sheets.items())
    yield File(logo_path(publication), logo)
    styles = b"\n".join(path.read_bytes() for path in sorted((RESOURCES / "site/css").glob("*.css")))
    yield File("assets/digest.css", styles + publication.templates.render("layout/colours.css").encode())
    for script in sorted((RESOURCES / "site/js").glob("*.js")):
        yield File(f"assets/js/{script.name}", script.read_bytes())
    yield page(publication, "saved/", "saved", "Saved papers")
    yield page(publication, "404.html", "not-found", "Page not found")

"""The briefing, and what every page loads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from digest.archive.periods import Day, week_of
from digest.errors import UsageError
from digest.model import Json, content_hash
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.issues import issue_of, movers_of
from digest.publish.layout import logo_path, page
from digest.publish.pages.editions import describe
from digest.publish.pictures import history
from digest.publish.publication import Publication
from digest.publish.views import Mover
from digest.runtime.bundle import RESOURCES
from digest.text.latex import plain

# So many sections of the contents get a chart. The rest are lines, and past the second number only names.
CARDS, LINES = 12, 40
RISING = 5
# Catch-up knows of every edition, and of the latest ones also the themes.
EDITIONS_WITH_THEMES = 30


def targets(publication: Publication) -> Iterator[Target]:
    yield Target(f"briefing {publication.public_readers}", publication.inputs.anything, partial(_briefing, publication))
    logo = _logo(publication)
    sources = [path.read_bytes() for path in sorted(RESOURCES.glob("site/*/*.*"))]
    yield Target("assets", content_hash(b"".join([logo, *sources])), partial(_assets, publication, logo))


def _briefing(publication: Publication) -> Iterator[File]:
    detailed = publication.days[-EDITIONS_WITH_THEMES:]
    recent = [
        (day, size, publication.counts[day] if day in detailed else {}) for day, size in publication.sizes.items()
    ]
    yield json_file("recent.json", recent)
    yield json_file("corrections.json", _corrections(publication))
    if not publication.days:
        yield page(publication, "", "empty", "")
        return
    issue = issue_of(publication, Day(publication.days[-1]))
    cards, movers = issue.shown[:CARDS], movers_of(publication, issue.period)
    charts = {section.id: history(publication, section.id, issue.key, 14) for section in cards if section.theme}
    yield page(
        *(publication, "", "briefing", "", f"{issue.title}. {describe(issue)}"),
        issue=replace(issue, movers=movers),
        cards=cards,
        lines=issue.shown[CARDS:LINES],
        names=issue.shown[LINES:],
        charts=charts if len(publication.days) > 2 else {},
        rising=[mover for mover in movers if mover.mark.trend == "rising" or _is_new_topic(mover)][:RISING],
        readers=publication.public_readers,
        week=week_of(issue.key).key,
    )


def _corrections(publication: Publication) -> Json:
    """What has become of papers that a browser may have saved as they were."""
    corrected = (paper for paper, _ in publication.archive.corrected() if publication.paper(paper.id))
    return {
        "notices": {paper.id: paper.notice for paper in publication.archive.with_notices()},
        "headlines": {paper.id: plain(paper.headline) for paper in corrected},
    }


def _is_new_topic(mover: Mover) -> bool:
    """A new theme is marked on its card."""
    return mover.mark.trend == "new" and mover.subject.noun == "topic"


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
    yield page(publication, "for-you/", "for-you", "For you")
    yield page(publication, "saved/", "saved", "Saved papers")
    yield page(publication, "404.html", "not-found", "Page not found")

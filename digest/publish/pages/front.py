"""The front page, and what every page loads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from digest.archive.periods import Day, week_of
from digest.errors import UsageError
from digest.model import Json, content_hash
from digest.publish.citations import GREEK_TEXT, SYMBOLS
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.issues import issue_of, movers_of
from digest.publish.layout import logo_path, page
from digest.publish.pages.editions import describe
from digest.publish.pictures import section_history
from digest.publish.publication import Publication
from digest.ranking.order import section_of
from digest.runtime.bundle import RESOURCES
from digest.text.latex import plain

# So many sections of a large day get a chart. Past the second number they show no titles.
CARDS, LINES = 12, 40
RISING = 5
# Catch-up knows of every edition, and of the latest ones also the themes.
EDITIONS_WITH_THEMES = 30


def targets(publication: Publication) -> Iterator[Target]:
    yield Target(
        f"front page {publication.public_readers}", publication.inputs.anything, partial(_front_page, publication)
    )
    logo = _logo(publication)
    sources = [path.read_bytes() for path in sorted(RESOURCES.glob("site/*/*.*"))]
    yield Target("assets", content_hash(b"".join([logo, *sources])), partial(_assets, publication, logo))


def _front_page(publication: Publication) -> Iterator[File]:
    yield json_file("recent.json", _recent(publication))
    yield json_file("corrections.json", _corrections(publication))
    if not publication.days:
        yield page(publication, "", "empty", "")
        return
    issue = issue_of(publication, Day(publication.days[-1]))
    sections, movers = issue.briefing, movers_of(publication, issue.period)
    yield page(
        publication,
        path="",
        template="briefing",
        title="",
        description=f"{issue.title}. {describe(issue)}",
        issue=replace(issue, movers=movers),
        cards=sections[:CARDS],
        lines=sections[CARDS:LINES],
        names=sections[LINES:],
        charts={section.id: section_history(publication, section, issue.key) for section in sections[:CARDS]},
        rising=[mover for mover in movers if mover.mark.trend == "rising"][:RISING],
        readers=publication.public_readers,
        week=week_of(issue.key).key,
    )


def _recent(publication: Publication) -> list[object]:
    """Each edition with its size. The latest also have each heading, the section above it, and its papers."""
    detailed, recent = publication.days[-EDITIONS_WITH_THEMES:], list[object]()
    for day, size in publication.sizes.items():
        counts = publication.counts[day].items() if day in detailed else ()
        recent.append((day, size, [(heading, section_of(heading, publication.themes), n) for heading, n in counts]))
    return recent


def _corrections(publication: Publication) -> Json:
    """What has become of papers that a browser may have saved as they were."""
    return {
        "notices": {paper.id: paper.notice for paper in publication.archive.with_notices()},
        "headlines": {paper.id: plain(paper.headline) for paper in publication.archive.corrected()},
    }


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
    yield json_file("saved/symbols.json", {"symbols": SYMBOLS, "greekText": GREEK_TEXT})
    yield page(publication, "404.html", "not-found", "Page not found")

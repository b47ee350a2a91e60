"""Commands that show what is published: export, search, serve."""

import json
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli.app import HERE, HomeOption, JsonOption, SinceOption, ThemeOption, UntilOption, app, iso_day, opened
from digest.model import Paper

if TYPE_CHECKING:
    from collections.abc import Iterator

    from digest.archive.store import Archive


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    BIBTEX = "bibtex"
    RIS = "ris"


def _papers(archive: "Archive", since: str | None, until: str | None, theme: str | None) -> "Iterator[Paper]":
    from digest.themes.edits import find_theme

    wanted = find_theme(archive, theme).id if theme else None
    papers = archive.listed(iso_day(since, "--since") or "", iso_day(until, "--until") or "9")
    return (paper for paper in papers if wanted in (None, paper.theme))


@app.command()
def export(
    home: HomeOption = HERE,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False, help="What to print.")] = Format.JSONL,
    since: SinceOption = None,
    until: UntilOption = None,
    theme: ThemeOption = None,
) -> None:
    """Print the published papers, oldest first."""
    from digest.archive.store import with_archive
    from digest.publish.export import WRITERS, as_row

    with opened(home) as digest:
        themes, papers = with_archive(digest, lambda a: (a.themes(), list(_papers(a, since, until, theme))))
        WRITERS[form]((as_row(paper, themes) for paper in papers), sys.stdout)


@app.command()
def search(
    query: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words or authors; a paper must have all.")],
    home: HomeOption = HERE,
    theme: ThemeOption = None,
    month: Annotated[str | None, typer.Option(metavar="YYYY-MM", help="Only editions of this month.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many papers to show.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Search every abstract ever published, best match first."""
    from digest.archive.store import with_archive
    from digest.publish.export import as_row
    from digest.publish.search import search as find
    from digest.text.latex import plain

    with opened(home) as digest:
        first = iso_day(f"{month}-01", "--month") if month else None

        def look(archive: "Archive") -> list[Paper]:
            papers = _papers(archive, first, None, theme)
            return find((p for p in papers if not first or p.edition[:7] == first[:7]), " ".join(query))

        themes, hits = with_archive(digest, lambda archive: (archive.themes(), look(archive)))
        for row in (as_row(paper, themes) for paper in hits[:limit]):
            link = f"{digest.config.site_url}editions/{row['edition']}/#{row['id']}"
            headline = plain(row["headline"]) + " (derived)" * row["headline_derived"]
            text = f"{headline}\n  {row['theme_label'] or 'Other'}: {link}"
            print(json.dumps(row, ensure_ascii=False) if as_json else text)
        if not as_json:
            print(f"{min(limit, len(hits))} of {len(hits)} found." if hits else "No paper has all of these words.")


@app.command()
def serve(
    home: HomeOption = HERE,
    host: Annotated[str, typer.Option(help="The address to listen on; by default this machine only.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Preview the site in a browser."""
    from digest.archive.store import with_archive
    from digest.operate.serve import serve_site
    from digest.publish.build import build_site

    with opened(home) as digest:
        if not (digest.public / "index.html").exists():
            with_archive(digest, lambda archive: build_site(digest, archive))
        serve_site(digest, host, port)

"""Commands that show what is published: export, search, serve."""

import sys
from typing import Annotated

import typer

import digest
from digest.cli.app import HERE, HomeOption, JsonOption, SinceOption, ThemeOption, TopicOption, UntilOption, app, opened


@app.command()
def export(
    home: HomeOption = HERE,
    form: Annotated[str, typer.Option("--format", metavar="jsonl|csv|bibtex|ris", help="What to print.")] = "jsonl",
    since: SinceOption = None,
    until: UntilOption = None,
    theme: ThemeOption = None,
    topic: TopicOption = None,
) -> None:
    """Print the published papers, oldest first."""
    papers = digest.Digest(home).papers(since=since, until=until, theme=theme, topic=topic)
    digest.Digest(home).export(papers, sys.stdout, form.lower())


@app.command()
def search(
    query: Annotated[
        list[str], typer.Argument(metavar="WORD...", help="Words, 'phrases', authors or an id; a paper must have all.")
    ],
    home: HomeOption = HERE,
    theme: ThemeOption = None,
    topic: TopicOption = None,
    month: Annotated[str | None, typer.Option(metavar="YYYY-MM", help="Only editions of this month.")] = None,
    venue: Annotated[str | None, typer.Option(metavar="WORDS", help="Only venues with these words.")] = None,
    kind: Annotated[str | None, typer.Option(help='Only this kind, such as "trial".')] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many papers to show.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Search every abstract ever published, best match first."""
    from digest.text.latex import plain
    from digest.text.mentions import mentions

    text, site_url = " ".join(query), opened(home).config.site_url
    hits = digest.Digest(home).search(text, theme=theme, topic=topic, month=month, venue=venue, kind=kind, limit=limit)
    if as_json:
        digest.Digest(home).export(hits, sys.stdout)
        return
    for paper in hits:
        marks = (paper.notice, paper.headline_derived and "derived", "headline" in paper.edited and "the editor's")
        print(plain(paper.headline), *(f"({mark})" for mark in marks if mark))
        if paper.authors:
            asked_for = (name for name in paper.authors[4:] if any(mentions(name, word) for word in text.split()))
            shown = [*paper.authors[:4], *asked_for]
            print("  " + ", ".join(shown) + (" and others" if len(paper.authors) > len(shown) else ""))
        print(f"  {paper.theme_label or 'Other'}: {site_url}editions/{paper.edition}/#{paper.id}")
    print(f"{len(hits)} of {hits.total} found." if hits else "No paper has all of these words.")


@app.command()
def serve(
    date: Annotated[str | None, typer.Argument(help="With --draft: its date, if there are several.")] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Show the site and email that a draft would make.")] = False,
    home: HomeOption = HERE,
    host: Annotated[str, typer.Option(help="The address to listen on; by default this machine only.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Preview the site in a browser."""
    from digest.operate.serve import serve_draft, serve_site

    if draft or date:
        serve_draft(opened(home), date, host, port)
        return
    if not (home / "public/index.html").exists():
        digest.Digest(home).build()
    serve_site(opened(home), host, port)

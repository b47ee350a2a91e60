"""Commands that change what is published: draft, approve, edit, feature, withdraw, undo, accept-loss."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

import digest
from digest.cli.app import HERE, BuildOption, HomeOption, app, report_messages, say

PaperArgument = Annotated[str, typer.Argument(help="A paper's id, arXiv id, DOI or link.")]
DateArgument = Annotated[str | None, typer.Argument(help="The edition, as YYYY-MM-DD. Else the draft that waits.")]


def change(home: Path, build: bool, edit: Callable[["digest.Digest"], str]) -> None:
    say(edit(digest.Digest(home)))
    if build:
        digest.Digest(home).build()


@app.command()
def draft(date: DateArgument = None, home: HomeOption = HERE) -> None:
    """Write an edition to drafts/DATE.md, to correct it or to put back a paper that was cut."""
    path = digest.Digest(home).draft(date)
    say(f"Edit {path}, then apply it with `digest approve {path.stem}`.")


@app.command()
def approve(
    date: DateArgument = None,
    home: HomeOption = HERE,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and who would get it.")] = False,
    build: BuildOption = True,
) -> None:
    """Apply a draft, then publish and send its edition."""
    approved = digest.Digest(home).approve(date, dry_run=dry_run, build=build)
    say("\n".join(approved.changes))
    report_messages(approved.sent, approved.failures, dry_run)
    if not approved.sent and not approved.failures and (build or dry_run):
        say("No message is due.")
    if dry_run:
        say("This was a dry run: nothing was changed.")
    raise typer.Exit(bool(approved.failures))


@app.command()
def edit(
    paper: PaperArgument,
    headline: Annotated[str | None, typer.Option(help="Shown in place of its title, marked as yours.")] = None,
    takeaway: Annotated[str | None, typer.Option(help="Shown under the headline, marked as yours.")] = None,
    title: Annotated[str | None, typer.Option(help="The paper's real title.")] = None,
    link: Annotated[str | None, typer.Option(help="Where the paper is.")] = None,
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Correct one paper, everywhere and for good. An empty text takes a correction back."""
    change(home, build, lambda digest: digest.edit(paper, headline=headline, takeaway=takeaway, title=title, link=link))


@app.command()
def feature(
    paper: PaperArgument,
    note: Annotated[str, typer.Option(help="Why it is worth reading; shown as your words.")] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Stop featuring it.")] = False,
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Put a paper first in the latest edition, its feed entry and its messages."""
    change(home, build, lambda digest: digest.feature(paper, note, remove=remove))


@app.command()
def withdraw(paper: PaperArgument, home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Take a paper off the site and feeds, for good."""
    change(home, build, lambda digest: digest.withdraw(paper))


@app.command()
def undo(
    dump: Annotated[str, typer.Argument(help="The dump's path, or its name or hash from `digest status --dumps`.")],
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Take back a wrong dump.

    Its papers go, and the file is ignored unless you run it with another --date. They may also come from another dump.
    """
    change(home, build, lambda digest: digest.undo(dump))


@app.command("accept-loss")
def accept_loss(home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Go on without the files that are missing from archive/. What they held leaves the site."""
    change(home, build, lambda digest: digest.accept_loss())

"""Commands that change what is published: edit, feature, withdraw, undo, accept-loss."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli.app import HERE, BuildOption, HomeOption, app, using

if TYPE_CHECKING:
    from digest.api import Digest

PaperArgument = Annotated[str, typer.Argument(help="A paper's id, arXiv id, DOI or link.")]


def change(home: Path, build: bool, edit: Callable[["Digest"], str]) -> None:
    with using(home) as digest:
        print(edit(digest))
        if build:
            digest.build()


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

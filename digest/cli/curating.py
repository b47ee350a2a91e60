"""Commands that change what is published: withdraw, undo."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli.app import HERE, BuildOption, HomeOption, app, using

if TYPE_CHECKING:
    from digest.api import Digest

PaperArgument = Annotated[str, typer.Argument(help="A paper's id, permanent link, arXiv id or DOI.")]


def change(home: Path, build: bool, edit: Callable[["Digest"], str]) -> None:
    with using(home) as digest:
        print(edit(digest))
        if build:
            digest.build()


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

    Its papers go, and the file is ignored from then on. They may come again from another dump.
    """
    change(home, build, lambda digest: digest.undo(dump))

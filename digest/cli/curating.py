"""Commands that change what is published: themes, withdraw, undo."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli.app import HERE, BuildOption, HomeOption, JsonOption, app, using

if TYPE_CHECKING:
    from digest.api import Digest

themes = typer.Typer(rich_markup_mode=None)
app.add_typer(themes, name="themes")

ThemeArgument = Annotated[str, typer.Argument(help="A theme's id or name.")]
PaperArgument = Annotated[str, typer.Argument(help="A paper's id, permanent link, arXiv id or DOI.")]


def _home(context: typer.Context, home: Path) -> Path:
    """`--home` may stand before the subcommand or after it."""
    return Path(context.obj) if home == HERE and context.obj else home


def _change(home: Path, build: bool, edit: Callable[["Digest"], str]) -> None:
    with using(home) as digest:
        print(edit(digest))
        if build:
            digest.build()


@themes.callback(invoke_without_command=True)
def _themes(context: typer.Context, home: HomeOption = HERE, as_json: JsonOption = False) -> None:
    """List, rename, merge, mute or pin themes."""
    context.obj = home
    if context.invoked_subcommand is None:
        list_themes(context, home, as_json)


@themes.command("list")
def list_themes(context: typer.Context, home: HomeOption = HERE, as_json: JsonOption = False) -> None:
    """List the themes, largest first."""
    with using(_home(context, home)) as digest:
        rows = list(map(vars, digest.themes()))
    lines = ["{id}  {papers:6}  {state:7}  {name}  ({0})".format(", ".join(row["keywords"][:4]), **row) for row in rows]
    print(json.dumps(rows, ensure_ascii=False) if as_json else "\n".join(lines) or "No theme yet.")


@themes.command()
def rename(
    context: typer.Context, theme: ThemeArgument, name: str, home: HomeOption = HERE, build: BuildOption = True
) -> None:
    """Give a theme another name. Its id, page and feeds stay."""
    _change(_home(context, home), build, lambda digest: digest.rename_theme(theme, name))


@themes.command()
def merge(
    context: typer.Context,
    theme: ThemeArgument,
    into: ThemeArgument,
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Merge the first theme into the second. The URLs of both keep working."""
    _change(_home(context, home), build, lambda digest: digest.merge_themes(theme, into))


@themes.command()
def mute(context: typer.Context, theme: ThemeArgument, home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Keep a theme out of the briefing, the main feeds and email."""
    _change(_home(context, home), build, lambda digest: digest.mute_theme(theme, True))


@themes.command()
def unmute(context: typer.Context, theme: ThemeArgument, home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Show a muted theme again."""
    _change(_home(context, home), build, lambda digest: digest.mute_theme(theme, False))


@themes.command()
def pin(
    context: typer.Context,
    theme: Annotated[str, typer.Argument(help="A theme's id or name; a new name founds a theme.")],
    keywords: Annotated[list[str] | None, typer.Argument(help="Words or phrases; none removes the pin.")] = None,
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Send each new paper that mentions a keyword to this theme."""
    _change(_home(context, home), build, lambda digest: digest.pin_theme(theme, keywords or []))


@themes.command()
def move(
    context: typer.Context,
    paper: PaperArgument,
    theme: ThemeArgument,
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Move a published paper to another theme."""
    _change(_home(context, home), build, lambda digest: digest.move(paper, theme))


@app.command()
def withdraw(paper: PaperArgument, home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Take a paper off the site and feeds, for good."""
    _change(home, build, lambda digest: digest.withdraw(paper))


@app.command()
def undo(
    dump: Annotated[str, typer.Argument(help="The dump's path, or its name or hash from `digest status --dumps`.")],
    home: HomeOption = HERE,
    build: BuildOption = True,
) -> None:
    """Take back a wrong dump.

    Its papers go, and the file is ignored from then on. They may come again from another dump.
    """
    _change(home, build, lambda digest: digest.undo(dump))

"""`digest themes` and `digest topics`, which list and edit in the same way."""

import json
from typing import Annotated, Literal

import typer

import digest
from digest.cli.app import HERE, BuildOption, HomeOption, JsonOption, SinceOption, app
from digest.cli.curating import PaperArgument, change

Wanted = Annotated[str, typer.Argument(metavar="ID|NAME")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="List the papers that would move, and change nothing.")]


def _commands_for(level: Literal["theme", "topic"]) -> typer.Typer:
    group = typer.Typer(rich_markup_mode=None)
    app.add_typer(group, name=f"{level}s")

    @group.callback(invoke_without_command=True, help=f"List, rename, merge, mute or pin {level}s.")
    def without_command(context: typer.Context, home: HomeOption = HERE, as_json: JsonOption = False) -> None:
        if context.invoked_subcommand is None:
            list_them(home, as_json)

    @group.command("list", help=f"List the {level}s, largest first.")
    def list_them(home: HomeOption = HERE, as_json: JsonOption = False) -> None:
        rows = digest.Digest(home).themes() if level == "theme" else digest.Digest(home).topics()
        lines = [f"{'ID':8}  {'Papers':6}  {'State':7}  Name (keywords)"] if rows else []
        for row in rows:
            keywords = f"  ({', '.join(row.keywords[:4])})" if row.keywords else ""
            lines.append(f"{row.id}  {row.papers:6}  {row.state:7}  {row.name}{keywords}")
        print(json.dumps([*map(vars, rows)], ensure_ascii=False) if as_json else "\n".join(lines) or f"No {level} yet.")

    @group.command(help=f"Give a {level} a name that Digest never replaces. Its id, page and feeds stay.")
    def rename(wanted: Wanted, name: str, home: HomeOption = HERE, build: BuildOption = True) -> None:
        change(home, build, lambda digest: digest.rename(wanted, name, level=level))

    @group.command(help=f"Merge the first {level} into the second. The URLs of both keep working.")
    def merge(wanted: Wanted, into: Wanted, home: HomeOption = HERE, build: BuildOption = True) -> None:
        change(home, build, lambda digest: digest.merge(wanted, into, level=level))

    @group.command(help=f"Keep a {level} and its papers off the front page, the main feeds and email.")
    def mute(wanted: Wanted, home: HomeOption = HERE, build: BuildOption = True) -> None:
        change(home, build, lambda digest: digest.mute(wanted, level=level))

    @group.command(help=f"Show a muted {level} again.")
    def unmute(wanted: Wanted, home: HomeOption = HERE, build: BuildOption = True) -> None:
        change(home, build, lambda digest: digest.mute(wanted, muted=False, level=level))

    @group.command(help=f"Send each new paper that mentions a keyword to this {level}. A new name founds one.")
    def pin(
        wanted: Wanted,
        keywords: Annotated[list[str] | None, typer.Argument(help="Words or phrases; none removes the pin.")] = None,
        past: Annotated[bool, typer.Option("--past", help="Gather the published papers too.")] = False,
        dry_run: DryRunOption = False,
        home: HomeOption = HERE,
        build: BuildOption = True,
    ) -> None:
        words, build = keywords or [], build and not dry_run
        change(home, build, lambda digest: digest.pin(wanted, words, past=past, dry_run=dry_run, level=level))

    return group


themes = _commands_for("theme")
_commands_for("topic")


@themes.command()
def move(paper: PaperArgument, theme: Wanted, home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Move a published paper to another theme, or to "Other"."""
    change(home, build, lambda digest: digest.move(paper, theme))


@themes.command()
def split(theme: Wanted, dry_run: DryRunOption = False, home: HomeOption = HERE, build: BuildOption = True) -> None:
    """Carve the largest narrower subject out of a theme. The rest keeps the id, page and feeds."""
    change(home, build and not dry_run, lambda digest: digest.split(theme, dry_run=dry_run))


@themes.command()
def regroup(
    since: SinceOption = None, dry_run: DryRunOption = False, home: HomeOption = HERE, build: BuildOption = True
) -> None:
    """Put published papers into the themes that fit them today."""
    change(home, build and not dry_run, lambda digest: digest.regroup(since=since, dry_run=dry_run))

"""What the commands share: the options, and how a failure is reported."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest import __version__
from digest.errors import DigestError, UsageError, describe

if TYPE_CHECKING:
    from digest.config.home import Home

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

HomeOption = Annotated[Path, typer.Option("--home", metavar="DIR", help="The digest's folder; made if missing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
BuildOption = Annotated[bool, typer.Option(help="Bring public/ up to date afterwards.")]
ThemeOption = Annotated[str | None, typer.Option(metavar="ID|NAME", help="Only papers of this theme.")]
SinceOption = Annotated[str | None, typer.Option("--since", "--from", metavar="DATE", help="From this edition on.")]
UntilOption = Annotated[str | None, typer.Option("--until", "--to", metavar="DATE", help="Up to this edition.")]
HERE = Path()


@app.callback(invoke_without_command=True)
def _digest(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """A daily research digest: reads abstracts, drops repeats, groups them by theme, and publishes a site, feeds and
    email. Start with `digest init`.

    Exit status: 0 published or quiet; 1 something failed (what was good is still published); 2 wrong usage or config.
    """
    if version:
        print(f"digest {__version__}")


@contextmanager
def opened(root: Path) -> Iterator["Home"]:
    """The home. What goes wrong inside ends the command with one line."""
    from digest.config.home import Home

    try:
        yield Home.open(root)
    except BrokenPipeError:
        raise
    except (DigestError, OSError, sqlite3.Error) as error:
        tell(describe(error, root))
        raise typer.Exit(getattr(error, "exit_status", 1)) from None


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def now() -> datetime:
    return datetime.now(UTC)


def iso_day(text: str | None, option: str) -> str | None:
    if text is None:
        return None
    try:
        day = date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        day = date.min
    if not 1900 <= day.year < 2200:
        raise UsageError(f"{option} {text!r} is not a date. Write it as YYYY-MM-DD, such as 2026-01-05.")
    return day.isoformat()

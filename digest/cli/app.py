"""What the commands share: the options, and how a failure is reported."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest import __version__
from digest.errors import DigestError, describe

if TYPE_CHECKING:
    from digest.api import Digest
    from digest.config.home import Home

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

HomeOption = Annotated[Path, typer.Option("--home", metavar="DIR", help="The digest's folder; made if missing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
BuildOption = Annotated[bool, typer.Option(help="Bring public/ up to date afterwards.")]
ThemeOption = Annotated[str | None, typer.Option(metavar="ID|NAME", help="Only papers of this theme.")]
TopicOption = Annotated[str | None, typer.Option(metavar="ID|NAME", help="Only papers with this topic.")]
SinceOption = Annotated[str | None, typer.Option("--since", metavar="DATE", help="From this edition on.")]
UntilOption = Annotated[str | None, typer.Option("--until", metavar="DATE", help="Up to this edition.")]
HERE = Path()


@app.callback(invoke_without_command=True)
def _digest(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """A daily research digest: reads abstracts, drops repeats, groups them by theme, and publishes a site, feeds and
    email. Start with `digest init`.

    Exit status: 0 all went well; 1 something failed (what was good is still published); 2 wrong usage or config.
    """
    if version:
        print(f"digest {__version__}")


@contextmanager
def using(root: Path) -> Iterator["Digest"]:
    """What goes wrong inside ends the command with one line."""
    from digest.api import Digest

    try:
        yield Digest(root)
    except BrokenPipeError:
        raise
    except (DigestError, OSError) as error:
        tell(describe(error, root))
        raise typer.Exit(getattr(error, "exit_status", 1)) from None


@contextmanager
def opened(root: Path) -> Iterator["Home"]:
    """Gives the home with its settings, and like `using` ends the command with one line if something goes wrong."""
    from digest import api

    with using(root) as digest, api.opened(digest.home) as home:
        yield home


def tell(message: str) -> None:
    print(message, file=sys.stderr)

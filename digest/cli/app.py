"""What the commands share: the options, and how a failure is reported."""

import re
import shlex
import sys
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from digest import __version__
from digest.errors import DigestError, describe

if TYPE_CHECKING:
    from digest.config.home import Home

HERE = Path()
_named_home = ContextVar("home", default=HERE)
_SUGGESTED = re.compile(r"(?<=`)digest [a-z][^`]*(?=`)")
WHAT_IS_SENT = "That sends the first 250 characters of each abstract to Hugging Face, and ten of its words to arXiv."


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """What the operator can mend ends the command with one line."""
        _named_home.set(HERE)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (DigestError, OSError) as error:
            tell(describe(error, _named_home.get()))
            raise typer.Exit(getattr(error, "exit_status", 1)) from None


def _home(home: Path) -> Path:
    """`--home` may stand before a subcommand or after it."""
    if home != HERE:
        _named_home.set(home.expanduser())
    return _named_home.get()


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)

HomeOption = Annotated[Path, typer.Option(metavar="DIR", callback=_home, help="The digest's folder; made if missing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
BuildOption = Annotated[bool, typer.Option(help="Bring public/ up to date afterwards.")]
ThemeOption = Annotated[str | None, typer.Option(metavar="ID|NAME", help="Only papers of this theme.")]
TopicOption = Annotated[str | None, typer.Option(metavar="ID|NAME", help="Only papers with this topic.")]
SinceOption = Annotated[str | None, typer.Option("--since", metavar="DATE", help="From this edition on.")]
UntilOption = Annotated[str | None, typer.Option("--until", metavar="DATE", help="Up to this edition.")]


@app.callback(invoke_without_command=True)
def _digest(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """A daily research digest: reads abstracts, drops repeats, groups them by theme, and publishes a site, feeds and
    email. Start with `digest init`.

    Exit status: 0 all went well; 1 something failed (what was good is still published); 2 wrong usage or config.
    """
    if version:
        print(f"digest {__version__}")


def opened(root: Path) -> "Home":
    from digest.api import open_home

    return open_home(root)


def report_messages(sent: Sequence[str], failures: Sequence[str], dry_run: bool) -> None:
    for message in sent:
        print(f"{'Would send' if dry_run else 'Sent'} {message}.")
    for failure in failures:
        tell(failure)


def say(message: str) -> None:
    print(_with_home(message), flush=True)


def tell(message: str) -> None:
    print(_with_home(message), file=sys.stderr)


def _with_home(message: str) -> str:
    """A command that a message suggests must work as it is shown."""
    home = _named_home.get()
    return (
        message
        if home == HERE
        else _SUGGESTED.sub(lambda found: f"{found[0]} --home {shlex.quote(str(home))}", message)
    )


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()

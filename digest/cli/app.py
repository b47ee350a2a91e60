"""What the commands share: the options, and how a failure is reported."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from digest import __version__
from digest.errors import DigestError, describe

if TYPE_CHECKING:
    from digest.config.home import Home

HERE = Path()
WHAT_IS_SENT = "That sends the first 250 characters of each abstract to Hugging Face, and ten of its words to arXiv."


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """What the operator can mend ends the command with one line."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (DigestError, OSError) as error:
            tell(describe(error, ctx.meta.get("home", HERE)))
            raise typer.Exit(getattr(error, "exit_status", 1)) from None


def _home(context: typer.Context, home: Path) -> Path:
    """`--home` may stand before a subcommand or after it."""
    if home != HERE:
        context.meta["home"] = home.expanduser()
    return Path(context.meta.get("home", HERE))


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


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()

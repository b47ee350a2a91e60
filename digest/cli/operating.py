"""Commands that set up and check: init, status, doctor."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli.app import HERE, WHAT_IS_SENT, HomeOption, JsonOption, app, is_interactive, opened, say, tell

if TYPE_CHECKING:
    from digest.operate.init import Answers

SourceOption = Annotated[
    str | None,
    typer.Option(metavar="GIT_URL@COMMIT", help="Where the workflow installs Digest from; else this copy's origin."),
]


@app.command()
def init(
    home: HomeOption = HERE,
    github: Annotated[bool, typer.Option("--github", help="Add a README, and a workflow for Pages.")] = False,
    source: SourceOption = None,
) -> None:
    """Set up a home. No existing file is overwritten."""
    from digest.operate.init import Answers, set_up

    is_new = not (home / "digest.toml").exists()
    answers = _interview(home) if is_new and is_interactive() else Answers()
    print("\n".join(set_up(opened(home), github, source, answers)))


def _interview(home: Path) -> "Answers":
    from digest.config.settings import split_phrases
    from digest.operate.init import Answers

    tell("Your interests choose each day's top papers. Press Enter to skip a question.")
    keywords = split_phrases(_ask("What is this digest about? Give a few keywords, with commas between"))
    library = _library(home)
    tell(f"Digest can look up the titles of abstracts that have none. {WHAT_IS_SENT}")
    look_up = typer.confirm("Will all your abstracts be public, and may it?", default=False, err=True)
    return Answers(keywords, library, look_up)


def _library(home: Path) -> str:
    """Its path from the home, if it lies there. It is not copied, since a home may become public."""
    while True:
        typed = _ask("Is there a library export to learn from, such as Zotero's? Give its path").strip(" '\"")
        if not typed:
            return ""
        for path in (Path(typed).expanduser().resolve(), (home / typed).resolve()):
            if path.is_file():
                return (path.relative_to(home.resolve()) if path.is_relative_to(home.resolve()) else path).as_posix()
        tell(f"There is no file {typed}.")


def _ask(question: str) -> str:
    return str(typer.prompt(question, default="", show_default=False, err=True))


@app.command()
def status(
    home: HomeOption = HERE,
    runs: Annotated[int, typer.Option(min=1, help="How many runs to list.")] = 5,
    dropped: Annotated[
        bool, typer.Option("--dropped", help="List each record that was not new, why, and what it matched.")
    ] = False,
    dump: Annotated[str | None, typer.Option(metavar="NAME", help="With --dropped: this dump, not the latest.")] = None,
    dumps: Annotated[bool, typer.Option("--dumps", help="List every dump that was read.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show what the last runs read, dropped and published."""
    from digest.operate import status as report

    if dropped or dump:
        lines = report.dropped_lines(opened(home), dump)
    else:
        lines = report.dump_lines(opened(home)) if dumps else report.run_lines(opened(home), runs, as_json)
    show = print if as_json else say
    show("\n".join(lines))


@app.command()
def doctor(home: HomeOption = HERE) -> None:
    """Check the config, archive, sources, site URL and mail, and say what to do.

    It asks each source and logs in to the mail server, but publishes and sends nothing.
    """
    from digest.operate.doctor import examine

    healthy = True
    for finding in examine(opened(home), datetime.now(UTC)):
        say(f"{finding.verdict:7} {finding.subject}: {finding.text}")
        healthy &= finding.verdict != "PROBLEM"
    raise typer.Exit(not healthy)

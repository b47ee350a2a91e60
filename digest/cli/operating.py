"""Commands that set up and check: init, status, doctor."""

import json
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli.app import HERE, HomeOption, JsonOption, app, opened

if TYPE_CHECKING:
    from digest.config.home import Home


@app.command()
def init(
    home: HomeOption = HERE,
    github: Annotated[
        bool, typer.Option("--github", help="Add a README and a workflow that publishes to Pages.")
    ] = False,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="GIT_URL@COMMIT", help="Where the workflow installs Digest from; else where this copy came from."
        ),
    ] = None,
) -> None:
    """Set up a home. No existing file is overwritten."""
    from digest.operate.init import set_up

    with opened(home) as digest:
        print("\n".join(set_up(digest, github, source)))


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

    def lines(digest: "Home") -> list[str]:
        if dropped or dump:
            return report.dropped_lines(digest, dump)
        if dumps:
            return report.dump_lines(digest)
        latest = report.latest_runs(digest, runs)
        stale = report.is_stale(latest, digest, datetime.now(UTC))
        drafts = report.waiting_drafts(digest)
        if as_json:
            summary = {"status": latest[0].status if latest else None, "stale": stale, "drafts": list(drafts)}
            return [json.dumps(summary | {"runs": [run.to_json() for run in latest]}, ensure_ascii=False)]
        return [*drafts.values(), *report.run_lines(latest, stale)]

    with opened(home) as digest:
        print("\n".join(lines(digest)))


@app.command()
def doctor(home: HomeOption = HERE) -> None:
    """Check the config, archive, sources, site URL and mail, and say what to do.

    It asks each source and logs in to the mail server, but publishes and sends nothing.
    """
    from digest.operate.doctor import examine

    healthy = True
    with opened(home) as digest:
        for finding in examine(digest, datetime.now(UTC)):
            print(f"{finding.verdict:7} {finding.subject}: {finding.text}", flush=True)
            healthy &= finding.verdict != "PROBLEM"
    raise typer.Exit(not healthy)

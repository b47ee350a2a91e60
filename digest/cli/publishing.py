"""Commands that publish: run, add, build, send, watch."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

import digest
from digest.cli.app import (
    HERE,
    WHAT_IS_SENT,
    BuildOption,
    HomeOption,
    JsonOption,
    app,
    is_interactive,
    opened,
    report_messages,
    say,
    tell,
)


@app.command()
def run(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH]...", help="Dumps, or folders of them.")] = None,
    home: HomeOption = HERE,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The edition. Else a date in the dump's name, else today.")
    ] = None,
    as_json: JsonOption = False,
    build: BuildOption = True,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")] = False,
    look_up: Annotated[
        bool, typer.Option("--look-up", help=f"Find the titles of this run's untitled papers. {WHAT_IS_SENT}")
    ] = False,
) -> None:
    """Read new dumps, and publish their papers.

    With no PATH, reads inbox/ and the sources of digest.toml. Sends email too, once that is set up.
    """
    result = digest.Run(datetime.now(UTC).isoformat(timespec="seconds"), failures=["The run stopped; stderr says why."])
    try:
        consent = _ask_to_look_up if is_interactive() and not look_up else look_up
        result = digest.Digest(home).run(paths or (), date=date, build=build, dry_run=dry_run, look_up=consent)
        _report(result, home, quietly=as_json, built=build and not dry_run, dry_run=dry_run)
    finally:
        if as_json:
            print(json.dumps(result.to_json(), ensure_ascii=False))
    raise typer.Exit(bool(result.errors))


@app.command()
def add(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="arXiv ids, DOIs, PubMed ids, or links with one.")],
    home: HomeOption = HERE,
    date: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The edition; else today.")] = None,
    as_json: JsonOption = False,
    build: BuildOption = True,
) -> None:
    """Fetch papers by their ids, and publish them."""
    result = digest.Digest(home).add(ids, date=date, build=build)
    _report(result, home, quietly=as_json, built=build, dry_run=False)
    if as_json:
        print(json.dumps(result.to_json(), ensure_ascii=False))
    raise typer.Exit(bool(result.errors))


def _ask_to_look_up(count: int) -> bool:
    tell(f"This run brings papers with no title ({count} so far). Digest can look them up. {WHAT_IS_SENT}")
    return typer.confirm("Are these abstracts public, and may it?", default=False, err=True)


def _report(result: "digest.Run", home: Path, quietly: bool, built: bool, dry_run: bool) -> None:
    notes = [f"{source.name}, {note}" for source in result.sources for note in source.notes]
    for line in (*notes[:30], *result.notes, *result.errors):
        tell(line)
    if result.errors and not result.totals["read"]:
        return
    if built and result.editions:
        _mention_site_url(home)
    if quietly:
        return
    say("Read {read}: {new} new, {seen} seen before, {revised} revised, {skipped} skipped.".format(**result.totals))
    days = result.editions
    span = ", ".join(days) if len(days) <= 3 else f"{len(days)} editions, {days[0]} to {days[-1]}"
    if result.held:
        say(f"{'Would hold' if dry_run else 'Held'} for review. Edit drafts/{result.held}.md, then `digest approve`.")
    if not days and result.held:
        return
    if not days:
        say("Nothing new." if result.errors else "Nothing new: a quiet run.")
    elif built and not result.is_built:
        say(f"Archived {span}, but the site was not built. Mend the fault, then use `digest build`.")
    else:
        say(f"{'Would publish' if dry_run else 'Published'} {span}.")
    report_messages(result.sent, [], dry_run)
    if result.is_built:
        say(f"The site is in {home / 'public'}; see it with:  digest serve --home {home}")


def _mention_site_url(home: Path) -> None:
    if not opened(home).config.site_url:
        tell("Feeds link to `digest serve` for now. Before you publish, set [site] url in digest.toml.")


@app.command()
def build(home: HomeOption = HERE) -> None:
    """Render public/ from the archive.

    Only what has changed is rendered again. No paper is read, and none changes its theme.
    """
    built = digest.Digest(home).build()
    _mention_site_url(home)
    say(f"Built {home / 'public'}: {built.files:,} files, {built.size / 1e6:.1f} MB.")


@app.command()
def send(
    home: HomeOption = HERE,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what is due, and send nothing.")] = False,
    test: Annotated[
        str | None, typer.Option(metavar="ADDRESS|CHAT", help="Send a test message to this one alone.")
    ] = None,
    again: Annotated[
        str | None, typer.Option(metavar="DATE", help="Send this edition, or a week such as 2026-W02, once more.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="ADDRESS|NAME", help="With --again: to this one alone.")] = None,
    if_configured: Annotated[
        bool, typer.Option("--if-configured", help="Do nothing if no mail or chat is set up.")
    ] = False,
    prepare: Annotated[bool, typer.Option("--prepare", help="Only record what the next `send` will send.")] = False,
) -> None:
    """Send each recipient and chat what they have not had yet."""
    if if_configured and not digest.Digest(home).can_send():
        return
    if prepare:
        digest.Digest(home).prepare_to_send()
        return
    delivered = digest.Digest(home).send(dry_run=dry_run, test=test, again=again, to=to)
    report_messages(delivered.sent, delivered.failures, dry_run)
    if not delivered.sent and not delivered.failures:
        say("No mail is due.")
    raise typer.Exit(bool(delivered.failures))


@app.command()
def watch(home: HomeOption = HERE) -> None:
    """Run the job on a schedule, until stopped.

    The times are [watch] at, or every_minutes, in digest.toml. A run that was missed is made up at once.
    """
    from digest.operate.watch import keep_running

    keep_running(opened(home))

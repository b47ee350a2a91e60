"""The run records, as text for a terminal."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from digest.archive.events import DumpRead
from digest.archive.index import Index
from digest.archive.store import reading
from digest.config.home import Home
from digest.errors import UsageError
from digest.model import Run

SOURCES_SHOWN = 20
_COUNTS = "read {read}, new {new}, seen {seen}, revised {revised}, skipped {skipped}"


def is_stale(runs: Sequence[Run], home: Home, now: datetime) -> bool:
    hours = home.config.site.stale_after_hours
    return bool(runs and hours and now - datetime.fromisoformat(runs[0].at) > timedelta(hours=hours))


def waiting_drafts(home: Home, index: Index) -> list[str]:
    hours = home.config.editor.approve_after_hours
    deadline = f" Else the first run after {hours:g} hours of waiting sends it." if hours else ""
    held = index.drafts()
    corrections = [path.stem for path in sorted(home.drafts.glob("????-*.md")) if path.stem not in held]
    return [
        *(
            f"drafts/{day}.md has waited since {_when(home, at)}. Use `digest approve`.{deadline}"
            for day, at in held.items()
        ),
        *(f"drafts/{day}.md is a correction that waits. Use `digest approve {day}`." for day in corrections),
    ]


def _when(home: Home, at: str) -> str:
    return f"{home.local_time(at):%Y-%m-%d %H:%M %Z}"


def dump_lines(home: Home) -> list[str]:
    with reading(home) as archive:
        return [f"{row.hash}  {row.day}  {row.state:6}  {row.name}" for row in archive.dumps().values()]


def run_lines(home: Home, count: int, as_json: bool) -> list[str]:
    with reading(home) as archive:
        runs, days, lines = archive.runs(count), list(archive.drafts()), waiting_drafts(home, archive)
    stale = is_stale(runs, home, datetime.now(UTC))
    if as_json:
        summary = {"status": runs[0].status if runs else None, "stale": stale, "drafts": days}
        return [json.dumps(summary | {"runs": [run.to_json() for run in runs]}, ensure_ascii=False)]
    if not runs:
        lines.append("The job has not run yet. Start it with `digest run`.")
    if stale:
        lines.append("Stale: the job has not run for a while. Check its schedule.")
    for run in runs:
        lines.append(f"{_when(home, run.at)}  {run.status:9}  {_COUNTS.format(**run.totals)}")
        for source in run.sources[-SOURCES_SHOWN:] if run is runs[0] else ():
            lines.append(f"  - {source.name}: {_COUNTS.format(**Run(run.at, [source]).totals)}")
            lines += [f"      {note}" for note in source.notes]
        lines += [f"  - {note}" for note in run.notes if run is runs[0]]
        lines += [f"  ! {error}" for error in run.errors[:SOURCES_SHOWN]]
    return lines


def dropped_lines(home: Home, name: str | None) -> list[str]:
    """For the dump of this name, or for those of the latest commit that read any."""
    with reading(home) as archive:
        rows = [row for row in archive.dumps().values() if row.name]
        if name:
            rows = [row for row in rows if Path(name).name in (row.hash, Path(row.name).name)]
        if not rows:
            raise UsageError("No such dump was read. `digest status --dumps` lists them.")
        hashes = {row.hash for row in rows if row.commit_no == rows[-1].commit_no}
        lines = []
        for event in archive.log.read(archive.log.commits()[rows[-1].commit_no - 1]):
            if isinstance(event, DumpRead) and event.hash in hashes:
                for dropped in event.dropped:
                    paper = archive.paper(dropped.paper) if dropped.paper else None
                    match = f" -> {paper.id} of {paper.edition}: {paper.headline}" if paper else ""
                    lines.append(f"{event.name}, {dropped.place}: {dropped.verdict}, {dropped.reason}{match}")
        return lines or [f"Nothing was dropped from {rows[-1].name}."]

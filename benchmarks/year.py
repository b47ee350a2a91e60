"""A year of arXiv through the real command: time, peak memory and bytes for each stage, beside the baseline.

Usage: python -m benchmarks.year [FOLDER]   (a folder keeps the homes, to look at afterwards)
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median

from benchmarks.data import arxiv_year, ask
from benchmarks.stage import HEADER, sizes, stage
from benchmarks.subjects import theme_figures
from digest.archive.store import Archive

ROUNDS = 3
ORDINARY_DAY = "2026-03-18"


def copy(home: Path, name: str, *only: str) -> Path:
    """The whole home as it is; or, as in a fresh checkout, `only` some of its folders, all with new times."""
    copied = home.with_name(name)
    shutil.rmtree(copied, ignore_errors=True)
    copied.mkdir()
    subprocess.run(["cp", "-R" if only else "-a", *(f"{home}/{folder}" for folder in only or "."), copied], check=True)
    return copied


def backfill(work: Path, past: list[Path]) -> dict[str, float]:
    seconds = []
    for name, days in (("half", past[: len(past) // 2]), ("year", past)):
        read = stage(f"Backfill, {name}", work / name, "run", *days)
        seconds.append((read, stage(f"Rebuild from nothing, {name}", copy(work / name, "rebuilt", "archive"), "build")))
    half, year = (ask(work / name, Archive.size) for name in ("half", "year"))
    return {
        "Papers, year / half": year / half,
        "Backfill, year / half (at most 2.3)": seconds[1][0] / seconds[0][0],
        "Rebuild, year / half (at most 2.3)": seconds[1][1] / seconds[0][1],
    }


def one_round(year: Path, baseline: Path, day: Path) -> tuple[float, float, float, float]:
    shutil.rmtree(empty := year.with_name("empty"), ignore_errors=True)
    on_empty = stage("An ordinary day, on an empty archive", empty, "run", day)
    on_year = stage("  on the year", copy(year, "next-day"), "run", day)
    actions = copy(year, "actions", "archive", ".cache")
    on_actions = stage("  as on Actions: read, dedupe, themes", actions, "run", day, "--no-build")
    on_actions += stage("  as on Actions: site, feeds, search", actions, "build")
    plain = stage("  the baseline, on the year", copy(baseline, "baseline-next"), day, module="benchmarks.baseline")
    return on_empty, on_year, on_actions, plain


def with_revisions(day: Path, past: list[Path]) -> Path:
    earlier = [json.loads(path.read_text().splitlines()[0]) for path in past[:: len(past) // 6][:6]]
    lines = [json.dumps(record | {"summary": record["summary"] + " Code is now public."}) for record in earlier]
    (revised := day.with_stem(f"{day.stem}-revised")).write_text("\n".join([*day.read_text().splitlines(), *lines]))
    return revised


def add_a_day(work: Path, past: list[Path], day: Path) -> dict[str, float]:
    """The rounds take turns, so that a slow minute of the machine does not decide a ratio."""
    year, baseline = work / "year", work / "baseline"
    stage("Baseline: backfill", baseline, *past, module="benchmarks.baseline")
    rounds = [one_round(year, baseline, day) for _ in range(ROUNDS)]
    on_empty, on_year, on_actions, plain = map(median, zip(*rounds, strict=True))
    stage("The day, revising papers of six earlier months", copy(year, "revised"), "run", with_revisions(day, past))
    stage("The day, with the cache lost", copy(year, "rebuilt", "archive"), "run", day)
    counts = ask(work / "next-day", Archive.counts)
    return {
        "New papers on the ordinary day": counts[ORDINARY_DAY].total(),
        "A day on the year / on an empty archive (at most 2)": on_year / on_empty,
        "A day as on Actions / on an empty archive (at most 2)": on_actions / on_empty,
        "The baseline's day / Digest's (at least 5)": plain / on_year,
        "The baseline's day / Digest's as on Actions (at least 5)": plain / on_actions,
    }


def quiet_runs(home: Path, days: list[Path]) -> dict[str, float]:
    no_inbox = stage("Quiet run, empty inbox", home, "run")
    shutil.copytree(days[0].parent, home / "inbox")
    full_inbox = stage(f"Quiet run, {len(days)} known files", home, "run")
    return {"Quiet run, full inbox / empty (at most 2)": full_inbox / no_inbox}


def slim(year: Path) -> None:
    home = copy(year, "slim")
    (home / "digest.toml").write_text("[site]\nfull_days = 1\n")
    stage("Slimming the year with full_days", home, "build")


def large_editions(work: Path, days: list[Path]) -> dict[str, float]:
    lines = list({line[:20]: line for day in days[:60] for line in day.read_text().splitlines()}.values())
    seconds = []
    for count in (500, 5000):
        (dump := work / f"{count}.jsonl").write_text("\n".join(lines[:count]))
        seconds.append(stage(f"An edition of {count:,}", work / f"edition-{count}", "run", dump))
    return {"An edition of 5,000 / of 500 (at most 15)": seconds[1] / seconds[0]}


def describe(archive: Archive) -> dict[str, float]:
    counts = archive.counts()
    text = sum(len(f"{p.title}{''.join(p.authors)}{p.abstract}".encode()) for p in archive.listed())
    public = archive.log.folder.parent / "public"
    return theme_figures(archive) | {
        "Archive / its titles, authors and abstracts (at most 2)": sum(sizes(archive.log.folder)) / text,
        "Themes in an edition of 350 to 450, mean": fmean(len(c) for c in counts.values() if 350 <= c.total() <= 450),
        "kB, home page (at most 150)": (public / "index.html").stat().st_size / 1e3,
        "kB, largest theme page (at most 500)": max(p.stat().st_size for p in public.glob("themes/*/index.html")) / 1e3,
    }


def main() -> None:
    with arxiv_year() as days, tempfile.TemporaryDirectory() as scratch:
        work = Path(sys.argv[1] if sys.argv[1:] else scratch)
        work.mkdir(exist_ok=True)
        # An ordinary day is held back, and added as the day after the year's last.
        ordinary = min(days[-15:], key=lambda day: abs(day.stat().st_size - median(sizes(day.parent))))
        past = [day for day in days if day.read_bytes() != ordinary.read_bytes()]
        day, year = Path(shutil.copy(ordinary, work / f"{ORDINARY_DAY}.jsonl")), work / "next-day"
        print(HEADER)
        figures = backfill(work, past) | add_a_day(work, past, day) | quiet_runs(year, days)
        slim(year)
        figures |= large_editions(work, days) | ask(year, describe)
    print()
    for label, value in figures.items():
        print(f"{label:60}{value:8.2f}")


if __name__ == "__main__":
    main()

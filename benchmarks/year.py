"""A year of arXiv through the real command: time, peak memory and bytes for each stage, beside the baseline.

Usage: python -m benchmarks.year [FOLDER]   (a folder keeps the homes, to look at afterwards)
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from benchmarks.data import arxiv_year
from digest.archive.store import Archive, with_archive
from digest.home import Home


def sizes(folder: Path) -> list[int]:
    return [path.stat().st_size for path in folder.rglob("*") if path.is_file()]


def stage(label: str, home: Path, *arguments: object, module: str = "digest") -> float:
    command = [*arguments, "--home", home] if module == "digest" else [home, *arguments]
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen([sys.executable, "-m", module, *map(str, command)], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        if status:
            sys.exit(f"{label} failed:\n{log.read()}")
    archive, public, cache = (sizes(home / name) for name in ("archive", "public", ".cache"))
    megabytes = "".join(f"{sum(found) / 1e6:9.1f}" for found in (archive, cache, public))
    print(f"{label:44}{seconds:8.1f}{usage.ru_maxrss / 1024:9.0f}{megabytes}{len(public):7}", flush=True)
    return seconds


def fresh_checkout(home: Path, copy: Path) -> Path:
    """As on GitHub Actions: the archive and the restored cache, all with new times, and no `public/`."""
    shutil.copytree(home, copy, ignore=shutil.ignore_patterns("public"), copy_function=shutil.copyfile)
    return copy


def rebuild(label: str, home: Path, copy: Path) -> float:
    shutil.copytree(home / "archive", copy / "archive")
    return stage(label, copy, "build")


def grow(work: Path, days: list[Path]) -> dict[str, float]:
    # An ordinary day is held back, and added as the day after the year's last.
    ordinary = min(days[-15:], key=lambda day: abs(day.stat().st_size - median(sizes(day.parent))))
    past = [day for day in days if day.read_bytes() != ordinary.read_bytes()]
    last = Path(shutil.copy(ordinary, work / "2026-03-18.jsonl"))
    half, year = work / "half", work / "year"
    half_backfill = stage("Backfill, half the year", half, "run", *past[: len(past) // 2])
    half_rebuild = rebuild("Rebuild from nothing, half", half, work / "half-rebuilt")
    backfill = stage("Backfill, the year but a day", year, "run", *past)
    year_rebuild = rebuild("Rebuild from nothing, the year", year, work / "year-rebuilt")
    actions, staged = fresh_checkout(year, work / "actions"), fresh_checkout(year, work / "staged")
    first_day = stage("An ordinary day, on an empty archive", work / "empty", "run", last)
    last_day = stage("An ordinary day, on the year", year, "run", last)
    on_actions = stage("The same, from checkout and cache", actions, "run", last)
    stage("  its first stage: read, dedupe, themes", staged, "run", last, "--no-build")
    stage("  its second stage: site, feeds, search", staged, "build")
    stage("Baseline: backfill", work / "baseline", *past, module="benchmarks.baseline")
    baseline = stage("Baseline: that day, on the year", work / "baseline", last, module="benchmarks.baseline")
    no_inbox = stage("Quiet run, empty inbox", year, "run")
    shutil.copytree(ordinary.parent, year / "inbox")
    full_inbox = stage(f"Quiet run, {len(days)} known files", year, "run")
    papers = [sum(day.total() for day in with_archive(Home.open(h), Archive.counts).values()) for h in (half, year)]
    return {
        "A day on the year / on an empty archive (at most 3)": max(last_day, on_actions) / first_day,
        "Baseline's day / Digest's (at least 5)": baseline / max(last_day, on_actions),
        "Quiet run, full inbox / empty (at most 2)": full_inbox / no_inbox,
        "New papers on the ordinary day": with_archive(Home.open(year), Archive.counts)["2026-03-18"].total(),
        "Papers, year / half": papers[1] / papers[0],
        "Backfill, year / half (at most 2.3)": backfill / half_backfill,
        "Rebuild, year / half (at most 2.3)": year_rebuild / half_rebuild,
    }


def large_editions(work: Path, days: list[Path]) -> dict[str, float]:
    lines = list({line[:20]: line for day in days[:60] for line in day.read_text().splitlines()}.values())
    seconds = []
    for count in (500, 5000):
        (dump := work / f"{count}.jsonl").write_text("\n".join(lines[:count]))
        seconds.append(stage(f"An edition of {count:,}", work / f"edition-{count}", "run", dump))
    return {"An edition of 5,000 / of 500 (at most 15)": seconds[1] / seconds[0]}


def describe(archive: Archive) -> dict[str, float]:
    counts, days = archive.counts(), list(archive.counts())
    founded = {theme: day for day in reversed(days) for theme in counts[day] if theme}
    later = [day for day in days if day >= "2025-04-18" and counts[day].total() >= 20]
    joined = [sum(n for t, n in counts[day].items() if t and founded[t] < day) / counts[day].total() for day in later]
    totals = sum(counts.values(), Counter())
    text = sum(len(f"{p.title}{''.join(p.authors)}{p.abstract}".encode()) for p in archive.listed())
    public = archive.log.folder.parent / "public"
    return {
        "Archive / its titles, authors and abstracts (at most 2)": sum(sizes(archive.log.folder)) / text,
        "Themes": len(founded),
        "Themes founded in the last quarter": sum(day >= days[len(days) * 3 // 4] for day in founded.values()),
        "% joining an old theme after a month, mean (at least 80)": 100 * fmean(joined),
        "% joining an old theme, worst edition": 100 * min(joined),
        "% in Other, worst edition (at most 15)": 100 * max(counts[day][None] / counts[day].total() for day in later),
        "% in the largest theme (at most 10)": 100 * max(totals[theme] for theme in founded) / totals.total(),
        "Themes in an edition of 350 to 450, mean": fmean(len(c) for c in counts.values() if 350 <= c.total() <= 450),
        "kB, home page (at most 150)": (public / "index.html").stat().st_size / 1e3,
        "kB, largest theme page (at most 500)": max(p.stat().st_size for p in public.glob("themes/*/index.html")) / 1e3,
    }


def main() -> None:
    with arxiv_year() as days, tempfile.TemporaryDirectory() as scratch:
        work = Path(sys.argv[1] if sys.argv[1:] else scratch)
        work.mkdir(exist_ok=True)
        print(f"{'':44}{'seconds':>8}{'peak MB':>9}{'archive':>9}{'.cache':>9}{'public':>9}{'files':>7}")
        figures = grow(work, days) | large_editions(work, days) | with_archive(Home.open(work / "year"), describe)
    print()
    for label, value in figures.items():
        print(f"{label:60}{value:8.2f}")


if __name__ == "__main__":
    main()

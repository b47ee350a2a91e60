"""A year of arXiv through the real command: time, peak memory and bytes for each stage, beside the baseline.

Usage: python -m benchmarks.year FOLDER [CLONE]

FOLDER keeps the homes, and a backfill that it has already is not run again. CLONE is a clone of an earlier commit, to
be timed too.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import fmean, median

from benchmarks.data import arxiv_year, ask, hf_weekly, ordinary_day
from benchmarks.stage import HEADER, sizes, stage
from benchmarks.subjects import theme_figures
from digest import Digest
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


def backfill(work: Path, past: list[Path], clone: Path | None) -> None:
    if not (work / "year").exists():
        stage("The year's backfill", work / "year", "run", *past)
    if clone and not (work / "earlier").exists():
        stage("  the earlier commit's", work / "earlier", "run", *past, clone=clone)
    if not (work / "baseline").exists():
        stage("  the baseline's", work / "baseline", *past, module="benchmarks.baseline")


def one_round(work: Path, day: Path, clone: Path | None) -> dict[str, float]:
    shutil.rmtree(empty := work / "empty", ignore_errors=True)
    seconds = {
        "empty": stage("An ordinary day, on an empty archive", empty, "run", day),
        "year": stage("  on the year", copy(work / "year", "next-day"), "run", day),
    }
    actions = copy(work / "year", "actions", "archive", ".cache", "public")
    seconds["actions"] = stage("  as on Actions: read, dedupe, themes", actions, "run", day, "--no-build")
    seconds["actions"] += stage("  as on Actions: site, feeds, search", actions, "build")
    if clone:
        earlier = copy(work / "earlier", "earlier-next")
        shutil.rmtree(empty)
        seconds["earlier empty"] = stage("  the earlier commit, on an empty archive", empty, "run", day, clone=clone)
        seconds["earlier"] = stage("  the earlier commit, on the year", earlier, "run", day, clone=clone)
    return seconds


def with_revisions(day: Path, past: list[Path]) -> Path:
    earlier = [json.loads(path.read_text().splitlines()[0]) for path in past[:: len(past) // 6][:6]]
    lines = [json.dumps(record | {"summary": record["summary"] + " Code is now public."}) for record in earlier]
    (revised := day.with_stem(f"{day.stem}-revised")).write_text("\n".join([*day.read_text().splitlines(), *lines]))
    return revised


def add_a_day(work: Path, past: list[Path], clone: Path | None) -> dict[str, float]:
    """The rounds take turns, so that a slow minute of the machine does not decide a ratio."""
    year = work / "year"
    day = ordinary_day(work / f"{ORDINARY_DAY}.jsonl", year)
    rounds = [one_round(work, day, clone) for _ in range(ROUNDS)]
    seconds = {name: median(each[name] for each in rounds) for name in rounds[0]}
    plain = stage("The baseline's day", copy(work / "baseline", "baseline-next"), day, module="benchmarks.baseline")
    for label, name, dump, *only in (
        ("The day, revising papers of six earlier months", "revised", with_revisions(day, past)),
        ("The day, with the cache lost", "rebuilt", day, "archive"),
    ):
        stage(label, copy(year, name, *only), "run", dump)
        if clone:
            stage("  the earlier commit's", copy(work / "earlier", name, *only), "run", dump, clone=clone)
    smallest = [topic.id for topic in Digest(year).topics() if topic.papers and not topic.merged_into][-2:]
    merge = stage("Merging the two smallest topics", copy(year, "merged"), "topics", "merge", *smallest)
    search = stage("digest search model", work / "next-day", "search", "model")
    return {
        "New papers on the ordinary day": ask(work / "next-day", Archive.counts)[ORDINARY_DAY].total(),
        "A day on the year / on an empty archive (at most 1.3)": seconds["year"] / seconds["empty"],
        "A small merge / a day (at most 1)": merge / seconds["year"],
        "A search / a day (at most 0.33)": search / seconds["year"],
        "A day as on Actions / on an empty archive": seconds["actions"] / seconds["empty"],
        "The baseline's day / Digest's (at least 12)": plain / seconds["year"],
        **({"A day on the year / the earlier commit's": seconds["year"] / seconds["earlier"]} if clone else {}),
    }


def quiet_runs(home: Path, days: list[Path]) -> dict[str, float]:
    no_inbox = stage("Quiet run, empty inbox", home, "run")
    shutil.copytree(days[0].parent, home / "inbox")
    full_inbox = stage(f"Quiet run, {len(days)} known files", home, "run")
    return {"Quiet run, full inbox / empty (at most 2)": full_inbox / no_inbox}


def large_editions(work: Path, days: list[Path]) -> dict[str, float]:
    lines = list({line[:20]: line for day in days[:60] for line in day.read_text().splitlines()}.values())
    seconds = []
    for count in (500, 5000):
        (dump := work / f"{count}.jsonl").write_text("\n".join(lines[:count]))
        shutil.rmtree(work / f"edition-{count}", ignore_errors=True)
        seconds.append(stage(f"An edition of {count:,}", work / f"edition-{count}", "run", dump))
    return {"An edition of 5,000 / of 500 (at most 15)": seconds[1] / seconds[0]}


def top_papers_over_chance(archive: Archive) -> float:
    """The year has no votes. Chance is that of five papers drawn from each edition."""
    listed, found, expected = {record.arxiv for record in hf_weekly()}, 0, 0.0
    for day in archive.counts():
        is_listed = {paper.id: paper.arxiv in listed for paper in archive.listed(day, day)}
        found += sum(is_listed[paper] for paper in archive.chosen(day))
        expected += len(archive.chosen(day)) * fmean(is_listed.values())
    return found / expected


def describe(archive: Archive) -> dict[str, float]:
    counts = archive.counts()
    text = sum(len(f"{p.title}{''.join(p.authors)}{p.abstract}".encode()) for p in archive.listed())
    public = archive.log.folder.parent / "public"
    return theme_figures(archive) | {
        "Archive / its titles, authors and abstracts (at most 2)": sum(sizes(archive.log.folder)) / text,
        "Themes in an edition of 350 to 450, mean": fmean(len(c) for c in counts.values() if 350 <= c.total() <= 450),
        "Top papers in Hugging Face's lists / chance (at least 2)": top_papers_over_chance(archive),
        "kB, home page (at most 100)": (public / "index.html").stat().st_size / 1e3,
        "kB, largest theme page (at most 500)": max(p.stat().st_size for p in public.glob("themes/*/index.html")) / 1e3,
    }


def main() -> None:
    work, *clones = (Path(argument).absolute() for argument in sys.argv[1:])
    clone, year = next(iter(clones), None), work / "next-day"
    work.mkdir(exist_ok=True)
    with arxiv_year() as days:
        print(HEADER)
        backfill(work, days, clone)
        figures = add_a_day(work, days, clone) | quiet_runs(year, days) | large_editions(work, days)
        figures |= ask(year, describe)
    print()
    for label, value in figures.items():
        print(f"{label:60}{value:8.2f}")


if __name__ == "__main__":
    main()

"""Five years of arXiv with the default settings: the size of the site, and the cost of a day.

Usage: python -m benchmarks.five_years FOLDER   (the folder of `benchmarks.year`, after that has run)

The year's commits are repeated under earlier dates and new ids, with the text varied. So the papers keep their themes
and topics, of which five real years would have more.
"""

import json
import re
import sys
from pathlib import Path

from benchmarks.data import ordinary_day
from benchmarks.stage import HEADER, stage
from benchmarks.year import ORDINARY_DAY, ROUNDS, copy
from digest.archive.events import Event, from_line, to_line
from digest.archive.log import Log
from digest.archive.periods import Week, days_after, week_of
from digest.model import content_hash

# Whole weeks, so that each copy has the same weeks.
DAYS_A_COPY = 371
_NAMES = re.compile(r'"(?:(20\d\d-\d\d-\d\d)|(20\d\d-W\d\d)|(p[\da-f]{11}|[\da-f]{16}))"')


def moved_back(event: Event, years: int) -> Event:
    def renamed(found: re.Match[str]) -> str:
        day, week, name = found.groups()
        if name:
            return f'"{name[0]}{content_hash(f"{years}{name}".encode())[: len(name) - 1]}"'
        earlier = days_after(day or Week(week).first, -years * DAYS_A_COPY)
        return f'"{earlier if day else week_of(earlier).key}"'

    line = json.loads(_NAMES.sub(renamed, json.dumps(to_line(event))))
    for fields in (line, line.get("set", {})):
        if fields.get("abstract"):
            fields["abstract"] = " ".join(
                f"{word} v{years}" if word.endswith(",") else word for word in fields["abstract"].split()
            )
        if fields.get("title"):
            fields["title"] += f" ({'I' * years})"
        if fields.get("arxiv"):
            fields["arxiv"] = f"{int(fields['arxiv'][:2]) - 2 * years}{fields['arxiv'][2:]}"
    return from_line(line)


def repeat(year: Path, home: Path) -> None:
    source, target = Log(year / "archive"), Log(home / "archive")
    commits = [(years, commit) for years in (4, 3, 2, 1, 0) for commit in source.commits()]
    for number, (years, commit) in enumerate(commits, 1):
        events = [moved_back(event, years) if years else event for event in source.read(commit)]
        target.append(number, Path(commit.path).parts[-3], commit.name[7:17], events)


def main() -> None:
    work = Path(sys.argv[1]).absolute()
    home, day = work / "five-years", work / f"{ORDINARY_DAY}.jsonl"
    print(HEADER)
    if not home.exists():
        repeat(work / "year", home)
    # A whole day first, so that both caches are as a daily run leaves them.
    day_before = ordinary_day(work / "2026-03-17-more.jsonl", work / "year", place=1)
    one_year = copy(work / "year", "one-year")
    stage("The day before, on one year", one_year, "run", day_before)
    stage("  on five years", home, "run", day_before)
    for _ in range(ROUNDS):
        stage("A day on one year", copy(one_year, "one-year-next"), "run", day)
        stage("  on five years", copy(home, "five-years-next"), "run", day)


if __name__ == "__main__":
    main()

"""Whether a home that holds the arXiv year has a topic or theme for subjects that researchers follow.

Usage: python -m benchmarks.subjects HOME
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.data import ask
from digest import Digest
from digest.archive.store import Archive

SUBJECTS = {
    "video generation": r"video generat",
    "world models": r"world[ -]model",
    "flow matching": r"flow[ -]matching",
    "vision-language-action models": r"vision[ -]language[ -]action|\bVLAs?\b",
    "diffusion language models": r"diffusion(?:-based)? (?:large )?(?:language model|LLM)|\bdLLM",
    "code generation": r"code generation",
    "KV caches": r"(?:\bKV|key[ -]value)\)?[ -]cach",
    "watermarking": r"watermark",
}


def best_matches(home: Path) -> dict[str, tuple[str, float, float]]:
    """For each subject: the best name, its share of the papers so titled, and the share of its own that mention it."""
    members = defaultdict(list)
    for paper in (papers := Digest(home).papers()):
        for name in [*(f"theme {t['name']}" for t in paper.themes), *(t["name"] for t in paper.topics)]:
            members[name].append(paper.id)
    found = {}
    for subject, pattern in SUBJECTS.items():
        titled = {p.id for p in papers if re.search(pattern, p.title or "", re.I)}
        mention = titled | {p.id for p in papers if re.search(pattern, p.abstract or "", re.I)}
        shares = [
            (name, len(titled.intersection(ids)) / len(titled), len(mention.intersection(ids)) / len(ids))
            for name, ids in members.items()
        ]
        found[subject] = max(shares, key=lambda row: min(row[1:]))
    return found


def theme_figures(archive: Archive) -> dict[str, float]:
    counts, themes = archive.counts(), archive.themes().values()
    totals, large = sum(counts.values(), Counter()), [day for day in counts.values() if day.total() >= 100]
    return {
        "Themes": len(themes),
        "Topics": len(archive.topics()),
        "% in the largest theme (at most 10)": 100 * max(n for t, n in totals.items() if t) / totals.total(),
        "% of an edition in one theme (at most 33)": 100 * max(n / c.total() for c in large for t, n in c.items() if t),
        "% in Other (at most 12)": 100 * totals[None] / totals.total(),
        "% in Other, worst edition (at most 20)": 100 * max(day[None] / day.total() for day in large),
    }


def main() -> None:
    home = Path(sys.argv[1])
    for subject, (name, holds, mention) in best_matches(home).items():
        print(f"{subject:32}{name:44} holds {holds:4.0%}, {mention:4.0%} of its papers mention it (at least 70%)")
    for label, value in ask(home, theme_figures).items():
        print(f"{label:60}{value:8.1f}")


if __name__ == "__main__":
    main()

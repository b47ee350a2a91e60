"""Four papers with a subject in their titles are saved. What do `for-you/` and a reader's picks then show?

Usage: python -m benchmarks.for_you FOLDER [--list]   (FOLDER keeps the homes; --list prints the picks, to be read)

A pick counts as surely on the subject if its text names it. The others may be too, and are marked "?" in the list.
"""

import json
import random
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from playwright.sync_api import Page, sync_playwright

from benchmarks.data import DATA, arxiv_year, ask
from digest import Digest, PublishedPaper
from tests.support.servers import serving_site

EDITIONS, SAVED = 7, 4
SUBJECTS = {
    "arxiv": [
        r"robot\w* manipulation", "gaussian splatting", "retrieval.augmented", "hallucination", "jailbreak",
        "time.series", "video generation", "federated learning", "autonomous driving", "quantiz", "speech recognition",
        "unlearning",
    ],
    "biorxiv": ["alzheimer", "microbio(me|ta)", "cryo.?e"],
    "medrxiv": ["mendelian randomi", "parkinson"],
    "physics-and-maths": ["black hole"],
    "socarxiv": ["covid", "immigra"],
}  # fmt: skip
_SAVE = """async (paths) => {
  const { describeAt } = await import("../assets/js/saved.js");
  const papers = await Promise.all(paths.map(describeAt));
  localStorage.setItem("digest:/sub/:saved", JSON.stringify(Object.fromEntries(papers.map((p) => [p.id, p]))));
}"""


def make_home(root: Path, name: str) -> None:
    """Earlier editions to save from, and the seven that are ranked."""
    if name == "arxiv":
        with arxiv_year() as days:
            Digest(root).run(days[-45:])
        return
    lines = (DATA / f"fields/{name}.jsonl").read_text().splitlines()
    random.Random(0).shuffle(lines)
    (root / "inbox").mkdir(parents=True)
    for day in range(EDITIONS + 1):
        part = lines[len(lines) // 2 :][day - 1 :: EDITIONS] if day else lines[: len(lines) // 2]
        (root / f"inbox/2026-01-{day + 1:02}.jsonl").write_text("\n".join(part))
    Digest(root).run()


def in_browser(page: Page, url: str, saved: list[PublishedPaper]) -> list[str]:
    page.goto(f"{url}for-you/")
    page.evaluate(_SAVE, [f"editions/{paper.edition}/#{paper.id}" for paper in saved])
    page.reload()
    page.wait_for_selector("#for-you li, #for-you-status:has-text('None')")
    return page.eval_on_selector_all("#for-you li > a", "(links) => links.map((link) => link.hash.slice(1))")


def for_reader(root: Path, saved: list[PublishedPaper], since: str) -> list[str]:
    (root / "digest.toml").write_text(f'[[readers]]\nname = "r"\nlikes = {json.dumps([paper.id for paper in saved])}')
    Digest(root).run(build=False)
    return [pick.paper for pick in ask(root, lambda archive: archive.picks("r", since, "9"))]


def trials(root: Path, subjects: list[str]) -> Iterator[tuple[str, list[PublishedPaper], dict[str, PublishedPaper]]]:
    papers = Digest(root).papers()
    since = sorted({paper.edition for paper in papers})[-EDITIONS]
    for subject in subjects:
        earlier = [p for p in papers if p.edition < since and re.search(subject, p.headline, re.I)]
        saved = random.Random(subject).sample(earlier, min(SAVED, len(earlier)))
        yield subject, saved, {paper.id: paper for paper in papers if paper.edition >= since}


def main() -> None:
    figures: dict[str, list[tuple[int, int, float]]] = {"browser": [], "reader": []}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, subjects in SUBJECTS.items():
            if not (root := Path(sys.argv[1], name)).exists():
                make_home(root, name)
            with serving_site(root / "public") as url:
                for subject, saved, recent in trials(root, subjects):
                    titled = {paper.id for paper in recent.values() if re.search(subject, paper.headline, re.I)}
                    since = min(paper.edition for paper in recent.values())
                    shown = {"browser": in_browser(page, url, saved), "reader": for_reader(root, saved, since)}
                    for where, ids in shown.items():
                        unsure = [
                            i for i in ids if not re.search(subject, f"{recent[i].headline} {recent[i].abstract}", re.I)
                        ]
                        figures[where].append((len(ids), len(unsure), len(titled & {*ids}) / (len(titled) or 1)))
                        print(f"{subject}, {where}: {len(ids)} shown, {len(titled & {*ids})} of {len(titled)} by title")
                        for paper in unsure if "--list" in sys.argv else ():
                            print(f"  ? {recent[paper].headline[:110]}")
    for where, rows in figures.items():
        shown, unsure, found = zip(*rows, strict=True)
        print(f"{where}: {sum(shown)} shown, of which {sum(unsure)} do not name the subject; finds {fmean(found):.0%}")


if __name__ == "__main__":
    main()

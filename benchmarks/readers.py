"""Precision at 10 when ten papers of a track are the likes: Digest's picks, the browser's, and a linear SVM's.

Usage: python -m benchmarks.readers [HOME]   (with a home that holds the arXiv year: also what a hundred readers cost)
"""

import json
import random
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from playwright.sync_api import Page, sync_playwright
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.data import CONFERENCES, conference, ordinary_day
from benchmarks.stage import HEADER, stage
from benchmarks.year import ORDINARY_DAY, copy
from digest import Digest
from digest.archive.periods import days_after
from digest.model import Work
from digest.ranking.likeness import Space
from digest.themes.analysis import CELL, weights_row
from digest.themes.outline import load_outline
from tests.support.servers import serving_site

DAY = "2026-01-05"
# The likes are not in the edition, as a reader's saved papers are not in tomorrow's.
IN_BROWSER = f"""async (likes) => {{
  const {{ Space, countsOf, readEdition }} = await import("./assets/js/ranking.js");
  window.all ??= readEdition("", await (await fetch("for-you/{DAY}.json")).json());
  const rest = all.filter(({{ id }}) => !(id in likes));
  const subjects = (liked) => all.find(({{ id }}) => id === liked).subjects.map(([subject]) => subject);
  const scores = new Space(rest).likeness(Object.entries(likes).map(([id, text]) => countsOf(text, subjects(id))));
  return Object.fromEntries(rest.map(({{ id }}, row) => [id, scores[row].score]));
}}"""


def draws(labels: list[str]) -> Iterator[tuple[str, np.ndarray]]:
    for track in (track for track, count in Counter(labels).items() if count >= 20):
        for seed in range(5):
            rows = np.random.RandomState(seed).choice(np.flatnonzero(np.array(labels) == track), 10, replace=False)
            yield track, np.isin(np.arange(len(labels)), rows)


def precision(name: str, page: Page | None = None, ids: list[str] | None = None) -> dict[str, float]:
    abstracts, labels = conference(name)
    weights = [np.frombuffer(weights_row(Work(abstract=text)), CELL) for text in abstracts]
    outline = load_outline()
    evidence = np.array([outline.evidence(outline.terms_of(Work(abstract=text))) for text in abstracts])
    space, matrix = (
        Space(weights, evidence),
        TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(abstracts),
    )
    found = defaultdict(list)
    for track, liked in draws(labels):
        rows = np.flatnonzero(liked)
        scores = {
            "Digest": space.compare([weights[row] for row in rows], evidence[rows]).scores,
            "SVM": LinearSVC(class_weight="balanced", C=0.01).fit(matrix, liked).decision_function(matrix),
        }
        if page and ids:
            by_id = page.evaluate(IN_BROWSER, {ids[row]: abstracts[row] for row in rows if ids[row]})
            scores["Browser"] = np.array([by_id.get(paper, 0) for paper in ids])
        for method, score in scores.items():
            found[method].append(np.mean(np.array(labels)[~liked][np.argsort(-score[~liked])[:10]] == track))
    return {method: round(fmean(values), 3) for method, values in found.items()}


def with_browser(name: str) -> None:
    abstracts = conference(name)[0]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (dump := Path(folder, "dump.json")).write_text(json.dumps([{"abstract": text} for text in abstracts]))
        Digest(folder).run(dump, date=DAY)
        ids = {(paper.abstract or "")[:80]: paper.id for paper in Digest(folder).papers()}
        with serving_site(Path(folder, "public")) as url:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(url)
            print(name, precision(name, page, [ids.get(text[:80], "") for text in abstracts]))
        size = Path(folder, f"public/for-you/{DAY}.json").stat().st_size
        print(f"  the browser's file: {size / len(abstracts) * 400 / 1000:.0f} kB for 400 papers")


def cost(year: Path) -> None:
    """Both copies first get one day, in which the readers start, so that the timed one is an ordinary day."""
    papers, chance = Digest(year).papers(), random.Random(0)
    days = [ordinary_day(year.with_name(f"day-{place}.jsonl"), year, place) for place in range(2)]
    topics, seconds = [topic.name for topic in Digest(year).topics()], []
    print(HEADER)
    for count in (0, 100):
        (home := copy(year, "with-readers")).joinpath("readers").mkdir()
        for number in range(count):
            likes = [paper.id for paper in chance.sample(papers, 10)]
            settings = {"keywords": chance.sample(topics, 3), "likes": likes, "public": number < 10}
            (home / f"readers/r{number}.toml").write_text(
                "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items())
            )
        for later, path in enumerate(days):
            seconds.append(stage(f"{count} readers", home, "run", path, "--date", days_after(ORDINARY_DAY, later)))
    print(f"A hundred readers add {seconds[3] / seconds[1] - 1:.0%} to a day (at most 50%)")


def main() -> None:
    if sys.argv[1:]:
        cost(Path(sys.argv[1]))
    else:
        for name in CONFERENCES:
            with_browser(name)


if __name__ == "__main__":
    main()

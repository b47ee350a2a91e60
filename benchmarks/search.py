"""Search over a home that holds the arXiv year: what it finds and fetches in a real browser, and the command's time.

Usage: python -m benchmarks.search HOME [CLONE ITS_HOME]   (to time an earlier commit too)
"""

import random
import re
import shutil
import sys
from collections.abc import Container
from pathlib import Path
from statistics import fmean

from playwright.sync_api import sync_playwright

from benchmarks.stage import HEADER, stage
from digest import Digest, PublishedPaper
from digest.text.vocabulary import FUNCTION_WORDS
from tests.support.servers import serving_site

PAPERS = 300
QUERIES = (
    "model",
    "sparse autoencoders",
    "large language models learning data training performance results method",
    "hyperbolic geometry improves crowd counting under occlusion at night",
)
FETCHED = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
TOP_FIVE = """async (text) => {
  const modules = ["search-index", "search-query"].map((name) => import(`../assets/js/${name}.js`));
  const engine = Object.assign({}, ...(await Promise.all(modules)));
  const hits = await engine.find(await engine.parse(text, engine.abbreviationsOf), [], engine.index.periods);
  return (await Promise.all(hits.slice(0, 5).map(engine.describe))).map(({ path }) => path.split("#")[1]);
}"""
OTHER_FORMS = (("ies", "y"), ("ing", "ed"), ("ed", "ing"), ("ation", "ating"), ("ss", "sses"), ("s", ""), ("", "s"))


def in_another_form(word: str, in_use: Container[str]) -> str:
    """The word itself where the other form is no word, as "analysi" is none."""
    form = next(word.removesuffix(end) + other for end, other in OTHER_FORMS if word.endswith(end))
    return form if form in in_use else word


def queries_for(paper: PublishedPaper, chance: random.Random, in_use: Container[str]) -> dict[str, str]:
    words = [word for word in re.findall(r"\b[a-z]{4,}\b", paper.headline.lower()) if word not in FUNCTION_WORDS]
    chance.shuffle(words)
    return {
        "its id": paper.arxiv_id or paper.id,
        "its first author and a title word": " ".join([*paper.authors[:1], *words[:1]]),
        "three title words in other forms": " ".join(in_another_form(word, in_use) for word in words[:3]),
    }


def main() -> None:
    home, *earlier = (Path(argument).absolute() for argument in sys.argv[1:])
    public, chance = home / "public", random.Random(0)
    papers = Digest(home).papers()
    in_use = {word for paper in papers for word in re.findall(r"[a-z]+", (paper.abstract or "").lower())}
    asked = {paper.id: queries_for(paper, chance, in_use) for paper in chance.sample(papers, PAPERS)}
    print(f"The whole index: {sum(path.stat().st_size for path in public.glob('search/*/*')) / 1e6:.0f} MB")
    with serving_site(public) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for query in QUERIES:
            page = browser.new_page()
            page.goto(f"{url}search/?q={query}")
            page.wait_for_selector("#search-status:not(:empty)")
            print(f"{page.evaluate(FETCHED) / 1e3:6.0f} kB uncompressed, the page included: {query}")
        for kind in next(iter(asked.values())):
            found = fmean(paper in page.evaluate(TOP_FIVE, queries[kind]) for paper, queries in asked.items())
            print(f"{found:6.1%} in the top five by {kind}", flush=True)
    print(HEADER)
    for query in QUERIES[:2]:
        stage(f"digest search {query}", home, "search", query)
        if earlier:
            stage("  the earlier commit", earlier[1], "search", query, clone=earlier[0])


if __name__ == "__main__":
    main()

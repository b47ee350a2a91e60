"""How often a paper's first topic is a name that its authors used, by `../shared/tools/name_truth.py`."""

import runpy
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.data import DATA, TITLED, titled
from digest import Digest, PublishedPaper
from digest.archive.periods import days_after
from digest.ingest.cleaning.additions import authors_words

A_DAY = 120


def published(abstracts: list[str]) -> list[PublishedPaper | None]:
    with tempfile.TemporaryDirectory() as home:
        (inbox := Path(home) / "inbox").mkdir()
        for start in range(0, len(abstracts), A_DAY):
            text = "\n\n".join(abstracts[start : start + A_DAY])
            (inbox / f"{days_after('2026-01-01', start // A_DAY)}.txt").write_text(text, encoding="utf-8")
        Digest(home).run(build=False)
        papers = {paper.abstract: paper for paper in Digest(home).papers()}
    return [papers.get(authors_words(abstract)) for abstract in abstracts]


def measure(collection: str) -> dict[str, float]:
    score = runpy.run_path(str(DATA.parent / "tools/name_truth.py"))["score"]
    rows = [{"abstract": abstract, "labels": labels} for abstract, labels in titled(collection)]
    papers = published([row["abstract"] for row in rows])
    return score([paper.topics[0]["name"] if paper and paper.topics else None for paper in papers], rows)


def main() -> None:
    results = {collection: measure(collection) for collection in TITLED}
    for collection, result in results.items():
        print(f"{collection:18}", result)
    true, bits = (fmean(result[figure] for result in results.values()) for figure in ("true", "bits"))
    print(f"Mean: true {true:.3f}, bits {bits:.2f}")


if __name__ == "__main__":
    main()

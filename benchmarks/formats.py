"""Each reader's time and memory at 5,000 and at 50,000 fictional records, beside JSON Lines."""

import json
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from digest.config.settings import Fields
from digest.ingest.formats import read_dump
from tests.support.fiction import abstract
from tests.support.services import csl_work, openalex_work, pubmed_article, workbook

SIZES = (5_000, 50_000)
# What opens the file, each record, and what closes it.
TEXTS = {
    "JSON Lines": ("", '{{"title": "{t}", "abstract": "{a}"}}\n', ""),
    "Plain text": ("", "{a}\n\n", ""),
    "CSV": ("Title,Abstract\n", '{t},"{a}"\n', ""),
    "BibTeX": ("", "@article{{k{n},\n title = {{{t}}},\n abstract = {{{a}}}\n}}\n", ""),
    "RIS": ("", "TY  - JOUR\nTI  - {t}\nAB  - {a}\nER  -\n", ""),
    "Web of Science": ("", "PT J\nTI {t}\nAB {a}\nER\n\n", ""),
    "Web of Science, tabs": ("PT\tAU\tTI\tAB\n", "J\tAuthor, A.\t{t}\t{a}\n", ""),
    "EndNote": ("", "%0 Journal Article\n%T {t}\n%X {a}\n\n", ""),
    "EndNote XML": (
        "<xml><records>",
        "<record><titles><title>{t}</title></titles><abstract>{a}</abstract></record>",
        "</records></xml>",
    ),
    "RefWorks": ("", "RT Journal Article\nT1 {t}\nAB {a}\n\n", ""),
    "PubMed XML": ("<PubmedArticleSet>", pubmed_article("{n}", "{t}", "{a}"), "</PubmedArticleSet>"),
    "PubMed text": ("", "{n}. Fict J. 2026 Mar;1:2.\n\n{t}.\n\nAuthor A.\n\n{a}\n\nPMID: {n}\n\n", ""),
    "RSS": (
        '<rss version="2.0"><channel>',
        "<item><title>{t}</title><description>{a}</description></item>",
        "</channel></rss>",
    ),
    "Scholar alert": (
        "",
        '<h3><a class="gse_alrt_title">{t}</a></h3><div>A Author</div><div class="gse_alrt_sni">{a}</div>',
        "",
    ),
}


def file_of(form: str, size: int) -> bytes:
    papers = [(n, f"Paper {n}", abstract(n)) for n in range(1, size + 1)]
    if form == "XLSX":
        return workbook(["Title", "Abstract"], *(paper[1:] for paper in papers))
    if form in ("CSL and Crossref", "OpenAlex"):
        return json.dumps([(openalex_work if form == "OpenAlex" else csl_work)(*paper) for paper in papers]).encode()
    opening, record, closing = TEXTS[form]
    return (opening + "".join(record.format(n=n, t=t, a=a) for n, t, a in papers) + closing).encode()


def cost(data: bytes, size: int) -> tuple[float, float]:
    """Seconds, and the MB by which the process grows."""
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    assert len(read_dump(data, "dump", Fields())[0]) == size
    return time.process_time() - start, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000


def main() -> None:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as alone:
        for form in sys.argv[1:] or [*TEXTS, "CSL and Crossref", "OpenAlex", "XLSX"]:
            costs = [alone.submit(cost, alone.submit(file_of, form, size).result(), size).result() for size in SIZES]
            print(
                f"{form:22}",
                *(f"{s:6.1f} s {mb:5.0f} MB" for s, mb in costs),
                f"  x{costs[1][0] / costs[0][0]:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Derived headlines against the real titles, beside the first sentence; and their time, beside an earlier commit's.

Usage: python -m benchmarks.headlines [CLONE]   (a clone of commit 69801f6)
"""

import json
import re
import subprocess
import sys
from statistics import fmean

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from benchmarks.data import hf_weekly, titled
from digest.enrich.summaries.headline import LIMIT, derive_headline
from digest.text.words import sentences

_FAULTY = re.compile(r"…$|\b(?:this|these|such(?! as)|the proposed)\b", re.I)
_TIMER = """
import json, sys, time
from importlib import import_module
summarise = import_module(sys.argv[1]).summarise
from digest.model import Paper
papers = [Paper(id="", edition="", source="", abstract=text) for text in json.load(sys.stdin)]
start = time.process_time()
list(map(summarise, papers))
print(time.process_time() - start)
"""


def word_f1(headline: str, title: str) -> float:
    one, other = (set(re.findall(r"\w+", text.lower())) - ENGLISH_STOP_WORDS for text in (headline[:LIMIT], title))
    return 2 * len(one & other) / (len(one) + len(other))


def measure(pairs: list[tuple[str, str]]) -> dict[str, float]:
    headlines = [derive_headline(abstract) for abstract, _ in pairs]
    first = fmean(word_f1(sentences(abstract)[0], title) for abstract, title in pairs)
    derived = fmean(word_f1(headline, title) for headline, (_, title) in zip(headlines, pairs, strict=True))
    faulty = fmean(bool(_FAULTY.search(headline)) for headline in headlines)
    return {"word F1": derived, "first sentence": first, "ratio": derived / first, "% cut or leaning": 100 * faulty}


def collections() -> dict[str, list[tuple[str, str]]]:
    return {
        "hf-weekly": [(record.abstract, record.title) for record in hf_weekly() if record.abstract and record.title],
        "ecology": [(abstract, labels[0]) for abstract, labels in titled("ecology-keywords")],
    }


def main() -> None:
    for name, pairs in (found := collections()).items():
        print(f"{name}, {len(pairs):,} papers:", *(f"{label} {value:.3f}" for label, value in measure(pairs).items()))
    abstracts = json.dumps([abstract for pairs in found.values() for abstract, _ in pairs])
    for clone, module in zip((".", *sys.argv[1:]), ("digest.enrich.summaries", "digest.summaries"), strict=False):
        seconds = subprocess.check_output([sys.executable, "-c", _TIMER, module], cwd=clone, input=abstracts, text=True)
        print(f"Summarising them all in {clone}: {float(seconds):.1f} s")


if __name__ == "__main__":
    main()

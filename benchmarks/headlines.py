"""Derived headlines against the real titles, beside the first sentence; and their time, beside an earlier commit's.

Usage: python -m benchmarks.headlines [CLONE]   (a clone of an earlier commit)
"""

import json
import re
import subprocess
import sys
from statistics import fmean

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from benchmarks.data import FIELDS, HELD_OUT, field, hf_weekly
from digest.enrich.summaries.headline import headline_of
from digest.enrich.summaries.sentences import Abstract
from digest.text.keys import stem
from digest.text.words import sentences

_TIMER = """
import json, sys, time
from digest.enrich.summaries import summarise
from digest.model import Paper
papers = [Paper(id="", edition="", source="", abstract=text) for text in json.load(sys.stdin)]
start = time.process_time()
list(map(summarise, papers))
print(time.process_time() - start)
"""


def share_of_title(headline: str, title: str) -> float:
    """Of its stems, without stop words."""
    held, wanted = (
        {stem(word) for word in re.findall(r"\w+", text.lower()) if word not in ENGLISH_STOP_WORDS}
        for text in (headline, title)
    )
    return len(held & wanted) / (len(wanted) or 1)


def measure(pairs: list[tuple[str, str]]) -> dict[str, float]:
    headlines = [headline_of(Abstract(abstract)).text for abstract, _ in pairs]
    return {
        "title's stems": fmean(share_of_title(line, title) for line, (_, title) in zip(headlines, pairs, strict=True)),
        "the first sentence's": fmean(share_of_title(sentences(abstract)[0], title) for abstract, title in pairs),
        "characters": fmean(map(len, headlines)),
    }


def collections() -> dict[str, list[tuple[str, str]]]:
    """The ranker was fitted on none of these."""
    weekly = [(record.abstract, record.title) for record in hf_weekly() if record.abstract and record.title]
    return {"hf-weekly": weekly} | {name: field(name)[-HELD_OUT:] for name in FIELDS}


def main() -> None:
    for name, pairs in (found := collections()).items():
        print(f"{name}, {len(pairs):,} papers:", *(f"{label} {value:.3f};" for label, value in measure(pairs).items()))
    abstracts = json.dumps([abstract for pairs in found.values() for abstract, _ in pairs])
    for clone in (".", *sys.argv[1:]):
        seconds = subprocess.check_output([sys.executable, "-c", _TIMER], cwd=clone, input=abstracts, text=True)
        print(f"Summarising them all in {clone}: {float(seconds):.1f} s")


if __name__ == "__main__":
    main()

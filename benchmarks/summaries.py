"""Takeaways against SciTLDR's dev part, and findings against the part of CSAbstruct that was not fitted on.

Usage: python -m benchmarks.summaries [CLONE]   (a clone of an earlier commit)
"""

import json
import subprocess
import sys
from statistics import fmean

from benchmarks.summary_keys import csabstruct, rouge_1, scitldr
from digest.ingest.cleaning.additions import authors_words

_SUMMARISE = """
import json, sys
from digest.enrich.summaries import summarise
from digest.model import Paper
papers = [summarise(Paper(id="", edition="", source="", title=t, abstract=a)) for t, a in json.load(sys.stdin)]
print(json.dumps([(paper.takeaway, paper.result) for paper in papers]))
"""


def summarised(papers: list[tuple[str | None, str]], clone: str) -> list[list[str | None]]:
    """Each paper's takeaway and finding."""
    command = [sys.executable, "-c", _SUMMARISE]
    return list(json.loads(subprocess.check_output(command, cwd=clone, input=json.dumps(papers), text=True)))


def takeaways(clone: str) -> float:
    keys = scitldr("dev")
    made = summarised([(key.title, key.abstract) for key in keys], clone)
    return fmean(rouge_1(takeaway or "", key.summaries) for key, (takeaway, _) in zip(keys, made, strict=True))


def findings(clone: str) -> tuple[float, float]:
    """Of papers that state a result, the share that show one; and of findings, the share that are labelled results."""
    keys = csabstruct(held_out=True)
    shown, right = [], []
    for key, summary in zip(
        keys, summarised([(None, authors_words(key.abstract)) for key in keys], clone), strict=True
    ):
        if "result" in key.roles:
            shown.append("result" in map(key.role_of, summary))
        if summary[1]:
            right.append(key.role_of(summary[1]) == "result")
    return fmean(shown), fmean(right)


def main() -> None:
    for clone in (".", *sys.argv[1:]):
        shown, right = findings(clone)
        print(
            f"{clone}: ROUGE-1 {100 * takeaways(clone):.1f}; a result is shown {shown:.0%}; findings right {right:.0%}"
        )


if __name__ == "__main__":
    main()

"""What is left of LaTeX in the text that readers see, and which figures are lost, over the year and both dumps."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from benchmarks.data import DATA, arxiv_year, records
from digest.publish.mathml import mathml
from digest.text.latex import plain, spans
from digest.text.latex_math import math_as_text

_DEBRIS = re.compile(r"\\[A-Za-z]+|\\.|[{}]")
# The keys of citations and labels, and sizes and colours, are no figures of the authors'.
_UNSHOWN = re.compile(
    r"\\(?:cite\w*|label|ref|[hv]space|unicode|(?:text)?color)\*?(?:\[[^]]*\])?\{[^{}]*\}|https?://\S+|\\m?kern\S+"
)


def on_the_site(text: str) -> str:
    shown = (
        html.unescape(re.sub("<[^>]*>", "", mathml(value) or "")) or math_as_text(value) if kind == "math" else value
        for kind, value in spans(text)
    )
    return "".join(shown)


def lost(abstract: str, shown: str) -> Counter[str]:
    """Digits and percent signs."""
    return Counter(re.findall(r"[\d%]", _UNSHOWN.sub("", abstract))) - Counter(
        unicodedata.normalize("NFKC", shown) + shown
    )


def report(abstracts: Iterable[str]) -> None:
    texts = [text for text in abstracts if re.search(r"[\\{}$]", text)]
    for medium, render in (("Site", on_the_site), ("Feeds and email", plain)):
        shown = [render(text) for text in texts]
        debris = Counter(piece for text in shown for piece in set(_DEBRIS.findall(text)))
        print(f"{medium}: {sum(chr(92) in text for text in shown)} abstracts with a backslash,", end=" ")
        print(f"{sum(bool(lost(*pair)) for pair in zip(texts, shown, strict=True))} with a figure lost")
        print("  ", *(f"{piece} {count}" for piece, count in debris.most_common(40)), sep="  ")


def main() -> None:
    with arxiv_year() as days:
        paths = [*days, *sorted((DATA / "dumps").iterdir())]
        abstracts = {
            record.arxiv or record.abstract: record.abstract or "" for path in paths for record in records(path)
        }
    print(f"{len(abstracts):,} abstracts")
    report(abstracts.values())


if __name__ == "__main__":
    main()

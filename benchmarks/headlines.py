"""Word overlap of derived headlines with the real titles, beside the first sentence."""

import re
from statistics import fmean

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from benchmarks.data import hf_weekly
from digest.enrich.summaries.headline import LIMIT, derive_headline
from digest.text.words import sentences


def word_f1(headline: str, title: str) -> float:
    one, other = (set(re.findall(r"\w+", text.lower())) - ENGLISH_STOP_WORDS for text in (headline[:LIMIT], title))
    return 2 * len(one & other) / (len(one) + len(other))


def main() -> None:
    pairs = [(record.abstract, record.title) for record in hf_weekly() if record.abstract and record.title]
    first = fmean(word_f1(sentences(abstract)[0], title) for abstract, title in pairs)
    derived = fmean(word_f1(derive_headline(abstract), title) for abstract, title in pairs)
    print(f"{len(pairs):,} papers: word F1 {derived:.3f}, first sentence {first:.3f}, ratio {derived / first:.2f}")


if __name__ == "__main__":
    main()

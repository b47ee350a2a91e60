"""Fits `digest/enrich/summaries/weights.json` to real titles and structured abstracts of every field at hand.

Usage: python -m benchmarks.fit_summaries

The last papers of each file in `fields/` are held out, and so are all of Hugging Face's.
"""

import json
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.data import FIELDS, HELD_OUT, TITLED, field, titled
from benchmarks.headlines import share_of_title
from digest.enrich.summaries.headline import BACKGROUND, LIMIT, candidates
from digest.enrich.summaries.ranker import WEIGHTS, Features, headline_features, sentence_features
from digest.enrich.summaries.sentences import Abstract
from digest.text.vocabulary import GENERAL_NOUNS, STOP_WORDS

# What a hundred characters must be worth, as a share of the title's words.
LENGTH_COST = 0.01
# A cue word is one that this share of the abstracts have in each of so many collections: it belongs to no field.
CUE_SHARE, CUE_COLLECTIONS = 0.01, 5


def collections() -> list[list[tuple[Abstract, str]]]:
    pairs = [[(abstract, labels[0]) for abstract, labels in titled(name)] for name in TITLED]
    pairs += [field(name)[:-HELD_OUT] for name in FIELDS]
    return [[(Abstract(abstract), title) for abstract, title in some] for some in pairs]


def cue_words(found: Sequence[Sequence[tuple[Abstract, str]]]) -> set[str]:
    common: Counter[str] = Counter()
    for papers in found:
        counts = Counter(word for abstract, _ in papers for word in set(abstract.text.lower().split()))
        common.update(word for word, count in counts.items() if count >= CUE_SHARE * len(papers))
    return {word for word, count in common.items() if count >= CUE_COLLECTIONS and word.isalpha()}


def with_cues_only(features: Features, cues: set[str]) -> Features:
    def is_kept(name: str) -> bool:
        is_word = name.startswith("opens with ") or (name.startswith("has ") and name.count(" ") == 1)
        return not is_word or name.rpartition(" ")[2] in cues

    return {name: float(value) for name, value in features.items() if is_kept(name)}


def named(vectorizer: DictVectorizer, weights: np.ndarray, least: float) -> dict[str, float]:
    pairs = sorted(zip(vectorizer.feature_names_, weights.tolist(), strict=True))
    return {name: round(weight, 3) for name, weight in pairs if abs(weight) >= least}


def fit_headline(papers: Sequence[tuple[Abstract, str]], cues: set[str]) -> dict[str, float]:
    """Each statement is set against the mean of its own abstract's, since only their order matters."""
    rows, targets, groups = [], [], []
    for number, (abstract, title) in enumerate(papers):
        for statement, sentence, flaws in candidates(abstract):
            if flaws < BACKGROUND and len(statement.text) <= 1.3 * LIMIT:
                rows.append(with_cues_only(headline_features(statement, sentence, abstract), cues))
                targets.append(share_of_title(statement.text, title) - LENGTH_COST * len(statement.text) / 100)
                groups.append(number)
    matrix = (vectorizer := DictVectorizer()).fit_transform(rows)
    members = csr_matrix((np.ones(len(groups)), (range(len(groups)), groups)))
    means = members.T.multiply(1 / np.bincount(groups).clip(min=1)[:, None]).tocsr()
    scale = np.array([0.25 if name.startswith(("has ", "opens with")) else 1 for name in vectorizer.feature_names_])
    centred = (matrix - members @ (means @ matrix)).multiply(scale).tocsr()
    model = Ridge(alpha=10, fit_intercept=False).fit(centred, targets - members @ (means @ np.array(targets)))
    return named(vectorizer, model.coef_ * scale, least=0.005)


def fit_finding(papers: Sequence[tuple[Abstract, str]], cues: set[str]) -> dict[str, float]:
    labelled = [(s, abstract) for abstract, _ in papers for s in abstract.sentences if s.role not in ("", "other")]
    rows = [with_cues_only(sentence_features(*pair), cues) for pair in labelled]
    is_finding = [sentence.role in ("results", "conclusion") for sentence, _ in labelled]
    # A label says where in the text it stands, so the place is held back, or the words would count for nothing.
    scale = {"lateness": 0.05, "is first": 0.1, "is last": 0.05}
    matrix = (vectorizer := DictVectorizer()).fit_transform(rows)
    scales = np.array([scale.get(name, 1) for name in vectorizer.feature_names_])
    model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=500).fit(
        matrix.multiply(scales).tocsr(), is_finding
    )
    print(f"{len(labelled):,} labelled sentences")
    return named(vectorizer, model.coef_[0] * scales, least=0.25)


def main() -> None:
    found = collections()
    papers, cues = [paper for some in found for paper in some], cue_words(found)
    print(f"{len(papers):,} titles")
    weights = {
        "headline": fit_headline(papers, cues & (STOP_WORDS | GENERAL_NOUNS)),
        "finding": fit_finding(papers, cues),
    }
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()

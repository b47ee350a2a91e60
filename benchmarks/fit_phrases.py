"""Fits the weights in `digest/text/phrases.py`: which phrases of an abstract do its authors use in title or keywords?

Each collection is also scored with weights from the other three, to show how well they carry over to a new field.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.data import TITLED, titled
from digest.text.phrases import Evidence, phrases, weighed_phrases


def examples(name: str) -> tuple[np.ndarray, np.ndarray]:
    evidence, used = [], []
    for abstract, labels in titled(name):
        # Read with the abstract, so that its abbreviations are spelled out in the labels too.
        own = {key for key, phrase in phrases("; ".join(labels), abstract).items() if phrase.places[0] < 0}
        found, weigh = weighed_phrases(None, abstract)
        for key, phrase in found.items():
            if phrase.ends_run:
                evidence.append(weigh(phrase.places, phrase.is_abbreviated))
                used.append(key in own)
    return np.array(evidence), np.array(used)


def fit(collections: list[tuple[np.ndarray, np.ndarray]]) -> LogisticRegression:
    evidence, used = map(np.concatenate, zip(*collections, strict=True))
    weights = np.concatenate([np.full(len(rows), 1e5 / len(rows)) for rows, _ in collections])
    return LogisticRegression(fit_intercept=False, max_iter=500).fit(evidence, used, weights)


def main() -> None:
    collections = {name: examples(name) for name in TITLED}
    for name, (evidence, used) in collections.items():
        model = fit([other for key, other in collections.items() if key != name])
        print(
            f"{name:18} ROC AUC with the others' weights {roc_auc_score(used, model.decision_function(evidence)):.3f}"
        )
    print(Evidence(*fit(list(collections.values())).coef_[0].round(2).tolist()))


if __name__ == "__main__":
    main()

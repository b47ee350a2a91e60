"""Precision at 10 when ten papers of a track are the likes, beside a linear SVM on TF-IDF."""

from collections import Counter

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.data import conference
from digest.enrich.readers.likeness import likeness
from digest.themes.features import weigh


def main() -> None:
    abstracts, labels = conference("acl2020")
    tracks, weights = np.array(labels), [weigh(text) for text in abstracts]
    matrix = TfidfVectorizer(
        stop_words="english", ngram_range=(1, 2), sublinear_tf=True, min_df=5, max_df=0.1, max_features=20_000
    ).fit_transform(abstracts)
    plain_matrix = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(abstracts)
    precision: dict[str, list[float]] = {}
    large = [track for track, count in Counter(labels).items() if count >= 20]
    for track in large:
        for seed in range(5):
            liked = np.zeros(len(tracks), bool)
            liked[np.random.RandomState(seed).choice(np.flatnonzero(tracks == track), 10, replace=False)] = True
            likes, rest = ([weights[i] for i in np.flatnonzero(mask)] for mask in (liked, ~liked))
            scores = {"Digest": likeness(likes, rest)[0]}
            for name, vectors in (("SVM, words and pairs", matrix), ("SVM, words", plain_matrix)):
                svm = LinearSVC(class_weight="balanced", C=0.01, max_iter=10_000).fit(vectors, liked)
                scores[name] = svm.decision_function(vectors)[~liked]
            for name, score in scores.items():
                precision.setdefault(name, []).append(np.mean(tracks[~liked][np.argsort(-score)[:10]] == track))
    for name, values in precision.items():
        print(f"{name:22} precision at 10: {np.mean(values):.3f} over {len(large)} tracks, five draws each")


if __name__ == "__main__":
    main()

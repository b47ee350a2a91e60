"""Agreement of themes with conference tracks, beside plain TF-IDF k-means and, if it is installed, BERTopic."""

import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.data import CONFERENCES, conference, in_scratch_home, publish
from digest.archive.store import Archive
from digest.config.home import Home
from digest.config.settings import Config

# Gets an edition and the rest of the file, and returns a label for each paper of the edition.
Method = Callable[[list[str], list[str]], Sequence[object]]


def plain(edition: list[str], rest: list[str]) -> Sequence[object]:
    return KMeans(13, n_init=10, random_state=0).fit_predict(
        TfidfVectorizer(stop_words="english").fit_transform(edition)
    )


def bertopic(min_topic_size: int) -> Method:
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    return lambda edition, _: BERTopic(embedding_model=model, min_topic_size=min_topic_size).fit_transform(edition)[0]


def digest(with_archive: bool, method: str = "tfidf") -> Method:
    def label(edition: list[str], rest: list[str]) -> Sequence[object]:
        def run(home: Home, archive: Archive) -> Sequence[object]:
            if with_archive:
                publish(home, archive, "2026-01-04", rest)
            themes = {paper.abstract: paper.theme for paper in publish(home, archive, "2026-01-05", edition)}
            return [themes.get(text) or -1 for text in edition]

        return in_scratch_home(run, Config.model_validate({"themes": {"method": method}}))

    return label


def measure(name: str, method: Method, seeds: range, papers: str) -> float:
    abstracts, tracks = conference(papers)
    scores, groups, others = [], [], []
    for seed in seeds:
        order = np.random.RandomState(seed).permutation(len(abstracts))
        labels = method([abstracts[i] for i in order[:120]], [abstracts[i] for i in order[120:]])
        scores.append(adjusted_mutual_info_score([tracks[i] for i in order[:120]], list(map(str, labels))))
        groups.append(len(set(labels) - {-1}))
        others.append(list(labels).count(-1) / 120)
    print(
        f"{name:32} AMI {np.mean(scores):.3f}  themes {np.mean(groups):4.1f}  Other at most {max(others):.0%}",
        flush=True,
    )
    return float(np.mean(scores))


def main() -> None:
    first = int(sys.argv[1]) if sys.argv[1:] else 0
    methods = {
        "Plain TF-IDF k-means": plain,
        "Digest, empty archive": digest(with_archive=False),
        "Digest, the rest archived": digest(with_archive=True),
        "Digest semantic, empty archive": digest(with_archive=False, method="semantic"),
    }
    if find_spec("bertopic"):
        methods |= {"BERTopic, default": bertopic(10), "BERTopic, min_topic_size=3": bertopic(3)}
    else:
        print("For the BERTopic baseline: pip install bertopic")
    for papers in CONFERENCES:
        print(papers)
        scores = {name: measure(name, method, range(first, first + 10), papers) for name, method in methods.items()}
        print("Times plain k-means:", *(f"{score / scores['Plain TF-IDF k-means']:.2f}" for score in scores.values()))


if __name__ == "__main__":
    main()

"""Eight papers of a track are the digest's likes. How many top papers of days of 100 are of that track?

Usage: python -m benchmarks.top_papers

Only days with five papers of the track count. A linear SVM on TF-IDF is the baseline.
"""

import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.data import CONFERENCES, conference
from digest import Digest

LIKES, DAY, DAYS, TOP = 8, 100, 4, 5
FEWEST_IN_A_TRACK = 40


def write(path: Path, abstracts: list[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps([{"abstract": text} for text in abstracts]))


def by_digest(likes: list[str], days: list[list[str]]) -> list[list[str]]:
    """The opening words of each day's top papers."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "digest.toml").write_text('[interests]\nlikes = "library.json"')
        write(Path(folder, "library.json"), likes)
        for number, day in enumerate(days, 1):
            write(Path(folder, f"inbox/2026-01-0{number}.json"), day)
        Digest(folder).run(build=False)
        tops = [paper for paper in Digest(folder).papers() if paper.top_reason]
    return [[paper.abstract or "" for paper in tops if paper.edition[-1] == str(n)] for n in range(1, DAYS + 1)]


def by_svm(likes: list[str], day: list[str]) -> list[str]:
    matrix = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform([*likes, *day])
    model = LinearSVC(class_weight="balanced", C=0.01).fit(matrix, np.arange(matrix.shape[0]) < len(likes))
    return [day[place] for place in np.argsort(-model.decision_function(matrix)[len(likes) :])[:TOP]]


def measure(name: str) -> None:
    abstracts, tracks = conference(name)
    track_of = {text[:60]: track for text, track in zip(abstracts, tracks, strict=True)}
    hits, counts = defaultdict(list), []
    for track in (track for track, size in Counter(tracks).items() if size >= FEWEST_IN_A_TRACK):
        shuffled = [abstracts[place] for place in np.random.RandomState(0).permutation(len(abstracts))]
        likes = [text for text in shuffled if track_of[text[:60]] == track][:LIKES]
        rest = [text for text in shuffled if text not in likes]
        days = [rest[start : start + DAY] for start in range(0, DAY * DAYS, DAY)]
        for day, top in zip(days, by_digest(likes, days), strict=True):
            if sum(track_of[text[:60]] == track for text in day) >= TOP:
                counts.append(len(top))
                hits["Digest"] += [track_of.get(text[:60]) == track for text in top]
                hits["SVM"] += [track_of[text[:60]] == track for text in by_svm(likes, day)]
    shares = ", ".join(f"{method} {fmean(found):.0%}" for method, found in hits.items())
    print(f"{name}: {shares}, on {len(counts)} days with {fmean(counts):.1f} top papers")


if __name__ == "__main__":
    for each in CONFERENCES:
        measure(each)

"""The obvious digest: exact-text dedupe, TF-IDF k-means, a Markdown page a day, a full build with Material's search.

Usage: python -m benchmarks.baseline HOME DUMP...
"""

import hashlib
import html
import json
import subprocess
import sys
from pathlib import Path

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer


def add_day(home: Path, dump: Path, seen: set[str]) -> None:
    new = []
    for record in map(json.loads, dump.read_text().splitlines()):
        key = hashlib.sha256(" ".join(record["summary"].split()).encode()).hexdigest()
        if key not in seen:
            seen.add(key)
            new.append(record)
    if not new:
        return
    vectors = TfidfVectorizer(stop_words="english").fit_transform(record["summary"] for record in new)
    labels = KMeans(min(13, len(new)), n_init=10, random_state=0).fit_predict(vectors)
    lines = [f"# {dump.stem}"]
    for group in sorted(set(labels)):
        lines.append(f"## Group {group}")
        for record in (record for record, label in zip(new, labels, strict=True) if label == group):
            texts = (f"### {record['title']}", ", ".join(record["authors"]), record["summary"])
            lines += [html.escape(" ".join(text.split())) for text in texts]
    (home / "docs" / f"{dump.stem}.md").write_text("\n\n".join(lines))


def main() -> None:
    home, *dumps = map(Path, sys.argv[1:])
    (home / "docs").mkdir(parents=True, exist_ok=True)
    (home / "mkdocs.yml").write_text(
        "site_name: Baseline\nsite_dir: public\ntheme: {name: material}\nplugins: [search]\n"
    )
    memory = home / "seen.json"
    seen = set(json.loads(memory.read_text())) if memory.exists() else set()
    for dump in dumps:
        add_day(home, dump, seen)
    memory.write_text(json.dumps(sorted(seen)))
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=home, check=True)


if __name__ == "__main__":
    main()

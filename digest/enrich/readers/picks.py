"""Picks each reader's papers. The picks go into the archive, so that a rebuild never changes them."""

import textwrap
from collections.abc import Sequence

from digest.archive.events import Picked
from digest.archive.index import Index
from digest.config.home import Home
from digest.config.interests import is_muted, stated_reasons
from digest.config.settings import Reader
from digest.errors import InputError
from digest.ingest.sources import files
from digest.model import Paper, Pick, Record, Work
from digest.text.latex import plain

# A new reader starts with a week's editions, not the whole archive.
RECENT_EDITIONS = 7
# Standard deviations above the usual from which a paper counts as like the liked ones.
LIKE = 1.0


def pick_for_readers(home: Home, index: Index) -> tuple[list[Picked], list[str]]:
    """Events for the papers that no run has ranked yet, and failures."""
    events, failures = [], []
    for reader in home.config.readers:
        papers = index.unranked_for(reader.name, RECENT_EDITIONS)
        try:
            picks = _rank(reader, papers, load_likes(reader, home, index), index) if papers else []
        except InputError as error:
            failures.append(f"Reader {reader.name}: {error}")
            continue
        for day in sorted({paper.edition for paper in papers}):
            of_day = {paper.id for paper in papers if paper.edition == day}
            best = [pick for pick in picks if pick.paper in of_day][: reader.picks]
            events.append(Picked(reader.name, day, tuple(best)))
    return events, failures


def load_likes(reader: Reader, home: Home, index: Index) -> list[Work]:
    likes: list[Work] = []
    for like in reader.likes:
        if (home.root / like).is_file():
            likes += [entry for entry in files.read_entries(home.root / like, home) if isinstance(entry, Record)]
        elif paper := index.find(like):
            likes.append(paper)
        else:
            raise InputError(
                f'the like "{like.rsplit("/")[-1]}" is neither a file in the home nor a paper in the archive'
            )
    return likes


def _rank(reader: Reader, papers: Sequence[Paper], likes: Sequence[Work], index: Index) -> list[Pick]:
    subjects = index.themes() | index.topics()
    reasons = {paper.id: stated_reasons(reader, paper, subjects) for paper in papers}
    if likes:
        from digest.enrich.readers.likeness import likeness
        from digest.themes.features import kept_weights

        pool = [*papers, *(paper for paper in index.context() if paper.id not in reasons)]
        weights = kept_weights(index, [work.text for work in (*likes, *pool)])
        scores, nearest = likeness([weights[like.text] for like in likes], [weights[paper.text] for paper in pool])
        for paper, score, like in zip(papers, scores, nearest, strict=False):
            if score >= LIKE:
                liked = textwrap.shorten(plain(likes[like].title or likes[like].text), 80, placeholder="…")
                reasons[paper.id].append((float(score), f"like “{liked}”"))
    picks = [
        Pick(paper.id, round(sum(weight for weight, _ in why), 2), ", ".join(text for _, text in why[:3]))
        for paper in papers
        if (why := reasons[paper.id]) and not is_muted(reader, paper, subjects)
    ]
    return sorted(picks, key=lambda pick: (-pick.score, pick.paper))

"""What a reader asked for, and asked to be spared."""

import textwrap
from collections.abc import Iterable, Mapping
from functools import lru_cache

from digest.config.settings import Reader
from digest.model import Paper, Theme, Work
from digest.text.latex import plain
from digest.text.mentions import mentions
from digest.text.words import words


class Interests:
    def __init__(self, reader: Reader, subjects: Mapping[str, Theme]) -> None:
        def named(names: Iterable[str]) -> set[str]:
            """The themes and topics that are, or ever were, called so."""
            wanted = {name.lower() for name in names}
            return {s.merged_into or s.id for s in subjects.values() if wanted and not wanted.isdisjoint(s.known_as)}

        self._reader = reader
        self._muted, self._topics, self._themes = named(reader.mute), named(reader.topics), named(reader.themes)

    def mutes(self, paper: Paper) -> bool:
        is_named = any(mentions(paper.text, thing) or _has_author(paper, thing) for thing in self._reader.mute)
        return is_named or _is_in(paper, self._muted)

    def reasons(self, paper: Paper) -> list[tuple[float, str]]:
        """The reader's authors, topics and themes that the paper has, each with its weight."""
        return [
            *((4.0, f"by {author}") for author in self._reader.authors if _has_author(paper, author)),
            *[(2.5, "in a topic you follow")] * _is_in(paper, self._topics),
            *[(1 + paper.fit, "in a theme you follow")] * _is_in(paper, self._themes),
        ]


def like_label(work: Work) -> str:
    return f"like “{textwrap.shorten(plain(work.title or work.text), 80, placeholder='…')}”"


def _is_in(paper: Paper, subjects: set[str]) -> bool:
    return paper.theme in subjects or not subjects.isdisjoint(paper.topics)


def _has_author(paper: Paper, wanted: str) -> bool:
    """In any order, with initials for given names on either side."""
    asked = _parts(wanted)
    for author in map(_parts, paper.authors):
        in_full = any(len(part) > 1 and part in author for part in asked)
        if in_full and all(any(part in (other, other[0]) or part[0] == other for other in author) for part in asked):
            return True
    return False


_parts = lru_cache(maxsize=20_000)(words)

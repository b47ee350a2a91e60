"""What a reader asked for, and asked to be spared."""

from collections.abc import Mapping

from digest.config.settings import Reader
from digest.model import Paper, Theme
from digest.text.words import phrase_key, words


def is_muted(reader: Reader, paper: Paper, subjects: Mapping[str, Theme]) -> bool:
    text = phrase_key(paper.text) if reader.mute else ""
    return any(
        phrase_key(thing) in text or _is_in(paper, thing, subjects) or _has_author(paper, thing)
        for thing in reader.mute
    )


def stated_reasons(reader: Reader, paper: Paper, subjects: Mapping[str, Theme]) -> list[tuple[float, str]]:
    """Each of the reader's keywords, authors, topics and themes that the paper matches, with its weight."""
    text, headline = phrase_key(paper.text), phrase_key(paper.headline)
    return [
        *((4.0, f"by {author}") for author in reader.authors if _has_author(paper, author)),
        *((2.0 + (phrase_key(k) in headline), f"mentions “{k}”") for k in reader.keywords if phrase_key(k) in text),
        *((2.5, "in a topic you follow") for topic in reader.topics if _is_in(paper, topic, subjects)),
        *((1 + paper.fit, "in a theme you follow") for theme in reader.themes if _is_in(paper, theme, subjects)),
    ]


def _is_in(paper: Paper, wanted: str, subjects: Mapping[str, Theme]) -> bool:
    """Whether the paper's theme or one of its topics is, or ever was, called so."""
    own = {paper.theme, *paper.topics}
    family = (subject for subject in subjects.values() if (subject.merged_into or subject.id) in own)
    return any(wanted.lower() in subject.known_as for subject in family)


def _has_author(paper: Paper, wanted: str) -> bool:
    """In any order, with initials for given names on either side."""
    asked = words(wanted)
    for author in map(words, paper.authors):
        in_full = any(len(part) > 1 and part in author for part in asked)
        if in_full and all(any(part in (other, other[0]) or part[0] == other for other in author) for part in asked):
            return True
    return False

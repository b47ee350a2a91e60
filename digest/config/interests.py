"""What a reader asked for, and asked to be spared."""

from collections.abc import Mapping

from digest.config.settings import Reader
from digest.model import Paper, Theme
from digest.text.words import phrase_key, words


def is_muted(reader: Reader, paper: Paper, themes: Mapping[str, Theme]) -> bool:
    text = phrase_key(paper.text) if reader.mute else ""
    return any(
        phrase_key(thing) in text or _is_in_theme(paper, thing, themes) or _has_author(paper, thing)
        for thing in reader.mute
    )


def stated_reasons(reader: Reader, paper: Paper, themes: Mapping[str, Theme]) -> list[tuple[float, str]]:
    """Each of the reader's keywords, authors and themes that the paper matches, with its weight."""
    text, headline = phrase_key(paper.text), phrase_key(paper.headline)
    return [
        *((4.0, f"by {author}") for author in reader.authors if _has_author(paper, author)),
        *((2.0 + (phrase_key(k) in headline), f"mentions “{k}”") for k in reader.keywords if phrase_key(k) in text),
        *((1 + paper.fit, "in a theme you follow") for theme in reader.themes if _is_in_theme(paper, theme, themes)),
    ]


def _is_in_theme(paper: Paper, wanted: str, themes: Mapping[str, Theme]) -> bool:
    return any(
        paper.theme == (theme.merged_into or theme.id)
        for theme in themes.values()
        if wanted.lower() in (theme.id, theme.name.lower(), theme.subject.lower())
    )


def _has_author(paper: Paper, wanted: str) -> bool:
    """In any order, with initials for given names on either side."""
    asked = words(wanted)
    for author in map(words, paper.authors):
        in_full = any(len(part) > 1 and part in author for part in asked)
        if in_full and all(any(part in (other, other[0]) or part[0] == other for other in author) for part in asked):
            return True
    return False

"""What a reader asked for, and asked to be spared."""

import difflib
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping

from digest.config.settings import Reader, split_phrases
from digest.model import Paper, Theme, Work
from digest.text.kinds import KINDS, is_of_kind, is_survey, is_venue
from digest.text.latex import plain
from digest.text.mentions import mentions
from digest.text.people import is_same_person
from digest.text.words import sentences, singular

# What each reason for a pick weighs. A theme adds how well the paper fits it.
AUTHOR, TOPIC, VENUE, KIND, THEME = 4.0, 2.5, 1.5, 1.5, 1.0


class Interests:
    def __init__(self, reader: Reader, subjects: Mapping[str, Theme]) -> None:
        self._reader, self._subjects = reader, subjects
        self._muted, self._topics, self._themes = map(self.named, (reader.mute, reader.topics, reader.themes))

    def named(self, names: Iterable[str]) -> set[str]:
        """The themes and topics that are, or ever were, called so. A name may hold a comma, or be several."""
        wanted = {each.lower() for name in names for each in (name, *split_phrases(name))}
        known = self._subjects.values() if wanted else ()
        return {subject.merged_into or subject.id for subject in known if not wanted.isdisjoint(subject.known_as)}

    def unknown_subjects(self) -> Iterator[str]:
        """A line for each theme or topic that the reader follows in vain."""
        for level, names in (("theme", self._reader.themes), ("topic", self._reader.topics)):
            for name in (name for name in names if not self.named([name])):
                close = difflib.get_close_matches(name, [subject.name for subject in self._subjects.values()], n=1)
                remedy = f'Did you mean "{close[0]}"?' if close else f"`digest {level}s` lists them; or use keywords."
                yield f'{self._reader.name} follows "{name}", which is no {level}. {remedy}'

    def mutes(self, paper: Paper) -> bool:
        things = (thing for name in self._reader.mute for thing in _meanings(name))
        return _is_in(paper, self._muted) or any(_is_muted_by(paper, thing) for thing in things)

    def reasons(self, paper: Paper) -> Iterator[tuple[float, str]]:
        """The reader's authors, subjects, venues and kinds that the paper has, each with its weight."""
        for author in self._reader.authors:
            if found := _author_among(paper, author):
                yield AUTHOR, f"by {found}"
        if _is_in(paper, self._topics):
            yield TOPIC, "in a topic you follow"
        if _is_in(paper, self._themes):
            yield THEME + paper.fit, "in a theme you follow"
        if any(is_venue(paper.venue, venue) for venue in self._reader.venues):
            yield VENUE, f"in {paper.venue}"
        if kind := next((kind for kind in self._reader.kinds if is_of_kind(paper.kinds, kind)), None):
            yield KIND, f"of the kind “{kind}”"


def is_about(paper: Paper, count: Callable[[str], int]) -> bool:
    """Whether a phrase is more than a word in passing. `count` says how often a text has it."""
    if not (times := count(paper.text)):
        return False
    prominent = (paper.headline, paper.title or "", paper.takeaway or "", *sentences(paper.abstract or "")[:1])
    return times > 1 or any(map(count, prominent))


def like_label(work: Work) -> str:
    return f"like “{textwrap.shorten(plain(work.title or work.text), 80, placeholder='…')}”"


def _meanings(mute: str) -> list[str]:
    """The text may be one name, as in "Smith, J.", or a list."""
    parts = split_phrases(mute)
    return [mute] if any(part.endswith(".") for part in parts) else parts


def _is_muted_by(paper: Paper, thing: str) -> bool:
    """A word for a kind of paper mutes that kind, and not the papers that only use the word."""
    kind = " ".join(map(singular, thing.lower().split()))
    if kind in ("survey", "review") and is_survey(paper.text):
        return True
    if kind in (*KINDS, "survey"):
        return is_of_kind(paper.kinds, kind)
    if _author_among(paper, thing) or is_venue(paper.venue, thing):
        return True
    return is_about(paper, lambda text: mentions(text, thing))


def _is_in(paper: Paper, subjects: set[str]) -> bool:
    return not subjects.isdisjoint((*paper.themes, *paper.topics))


def _author_among(paper: Paper, wanted: str) -> str | None:
    return next((plain(author) for author in paper.authors if is_same_person(wanted, author)), None)

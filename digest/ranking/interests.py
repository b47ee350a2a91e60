"""Which papers have what the digest or a reader follows, and which they have muted."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from digest.config.settings import Interests, split_phrases
from digest.model import Paper, Theme
from digest.text.keys import word_key
from digest.text.kinds import KINDS, is_of_kind, is_survey, is_venue
from digest.text.latex import plain
from digest.text.mentions import mentions
from digest.text.people import is_same_person
from digest.text.words import sentences

# What each reason weighs. A theme adds how well the paper fits it.
AUTHOR, TOPIC, VENUE, KIND, THEME = 4.0, 2.5, 1.5, 1.5, 1.0


class Reason(NamedTuple):
    weight: float
    text: str


class Matcher:
    def __init__(self, interests: Interests, subjects: Mapping[str, Theme]) -> None:
        self._interests, self._subjects = interests, subjects
        self._muted = self.named(interests.mute)
        self._topics, self._themes = self.named(interests.topics), self.named(interests.themes)

    def named(self, names: Iterable[str]) -> set[str]:
        """The themes and topics that are, or ever were, called so. A name may hold a comma, or be several."""
        wanted = {each.lower() for name in names for each in (name, *split_phrases(name))}
        known = self._subjects.values() if wanted else ()
        return {subject.merged_into or subject.id for subject in known if not wanted.isdisjoint(subject.known_as)}

    def unknown_subjects(self) -> Iterator[str]:
        """A line for each theme or topic that is followed in vain."""
        for level, names in (("theme", self._interests.themes), ("topic", self._interests.topics)):
            for name in (name for name in names if not self.named([name])):
                close = difflib.get_close_matches(name, [subject.name for subject in self._subjects.values()], n=1)
                remedy = f'Did you mean "{close[0]}"?' if close else f"`digest {level}s` lists them; or use keywords."
                yield f'follows "{name}", which is no {level}. {remedy}'

    def mutes(self, paper: Paper) -> bool:
        things = (thing for name in self._interests.mute for thing in _meanings(name))
        return _is_in(paper, self._muted) or any(_is_muted_by(paper, thing) for thing in things)

    def reasons(self, paper: Paper) -> list[Reason]:
        """The followed authors, subjects, venues and kinds that the paper has."""
        authors = (_author_among(paper, author) for author in self._interests.authors)
        reasons = [Reason(AUTHOR, f"by {author}") for author in authors if author]
        if _is_in(paper, self._topics):
            reasons.append(Reason(TOPIC, "in a topic you follow"))
        if _is_in(paper, self._themes):
            reasons.append(Reason(THEME + paper.fit, "in a theme you follow"))
        if any(is_venue(paper.venue, venue) for venue in self._interests.venues):
            reasons.append(Reason(VENUE, f"in {paper.venue}"))
        for kind in self._interests.kinds:
            if is_of_kind(paper.kinds, kind):
                told_by = "listed as" if is_of_kind(paper.stated_kinds, kind) else "titled as"
                return [*reasons, Reason(KIND, f"{told_by} {with_article(kind)}")]
        return reasons


def is_about(paper: Paper, count: Callable[[str], int]) -> bool:
    """Whether a phrase is more than a word in passing. `count` says how often a text has it."""
    times = count(paper.text)
    if not times:
        return False
    prominent = (paper.headline, paper.title or "", paper.takeaway or "", *sentences(paper.abstract or "")[:1])
    return times > 1 or any(map(count, prominent))


def with_article(kind: str) -> str:
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"


def _meanings(mute: str) -> list[str]:
    """The text may be one name, as in "Smith, J.", or a list."""
    parts = split_phrases(mute)
    return [mute] if any(part.endswith(".") for part in parts) else parts


def _is_muted_by(paper: Paper, thing: str) -> bool:
    """A word for a kind of paper mutes that kind, and not the papers that only use the word."""
    kind = " ".join(map(word_key, thing.lower().split()))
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

"""What the targets of a build depend on, as small values read from the archive's checksums."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from digest.archive.index import Index
from digest.archive.periods import Period
from digest.model import Theme
from digest.publish.incremental.targets import hashed


class Inputs:
    def __init__(self, index: Index, subjects: Mapping[str, Theme]) -> None:
        self._index, self._editions, self._shown = index, index.editions(), index.shown_in_issues()
        self.headings = index.checksums("heading")[0]  # by edition, as are the next three
        self.themes, of_themes = index.checksums("theme")
        self.topics, of_topics = index.checksums("topic")
        self.feeds, self.of_feed = index.checksums("feed")
        self.of_subject = of_themes | of_topics
        # No page shows the phrases.
        self._subjects = {
            key: hashed(replace(subject, phrases=()), key in self.of_subject)[:16] for key, subject in subjects.items()
        }
        self._within = {subject.id: subject.within for subject in subjects.values()}
        self._merged = {subject.id: subject.merged_into for subject in subjects.values()}
        self._muted = [subject.id for subject in subjects.values() if subject.muted]
        self.issue = cache(self._issue)
        self.anything = hashed(
            self._editions, self._subjects, self.of_subject, self.of_feed, self.headings, self._shown
        )

    def subjects(self, ids: Iterable[str]) -> list[str | None]:
        """Their names and states, and those of the subjects that they lie within or were merged into."""
        related = (each for id_ in ids for each in (id_, self._within.get(id_), self._merged.get(id_)) if each)
        return [self._subjects.get(subject) for subject in related]

    def _issue(self, period: Period) -> str:
        """For a week, without its days."""
        key, movements = period.key, self._index.movements(period.key)
        papers = (self._editions.get(key), self.headings[key], self.feeds[key], self._shown[key])
        subjects = self.subjects([*self.themes[key], *self.feeds[key], *movements])
        return hashed(key, papers, movements, subjects, self._muted if self._index.may_open_with_others(key) else [])

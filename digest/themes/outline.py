"""The subjects that Digest knows by name, and the terms that tell each. `subjects/` has them, one file a field."""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from digest.config.subjects import OutlineSubject, SubjectsFile
from digest.errors import UsageError
from digest.model import Work, content_hash
from digest.text.keys import key_words
from digest.text.terms import OPENING_BOOST
from digest.text.vocabulary import GENERAL_NOUNS, STOP_WORDS
from digest.text.words import sentences, words

OPERATORS_FIELD = "Our subjects"
# What an everyday word counts for, beside a term of art. The operator's subjects win over the outline's.
HINT, OPERATORS_WEIGHT = 0.6, 3.0
# A source's categories and keywords are read like opening sentences.
KEYWORDS_READ = 8


def key_of(term: str) -> str:
    return " ".join(key_words(term))


class Outline:
    """Narrow subjects lie within broad ones. Each is known by its place in `subjects`."""

    def __init__(self, subjects: Sequence[OutlineSubject], operators: Sequence[str], is_replaced: bool) -> None:
        self.subjects, self.is_replaced = subjects, is_replaced
        self.places = {subject.name.lower(): place for place, subject in enumerate(self.subjects)}
        self.operators = {self.places[name.lower()] for name in operators}
        self.terms_of_art = {key_of(term): term.strip() for subject in subjects for term in subject.terms}
        self.weights: defaultdict[str, dict[int, float]] = defaultdict(dict)  # by term, what it tells of each subject
        for place, subject in enumerate(subjects):
            for listed, weight in ((subject.words, HINT), (subject.terms, 1.0)):
                for key in map(key_of, listed):
                    self.weights[key][place] = weight * (OPERATORS_WEIGHT if place in self.operators else 1)
        self.broad = np.array([self.places[(subject.within or subject.name).lower()] for subject in subjects])
        self.ruled_out_by = lru_cache(maxsize=5000)(self._ruled_out_by)
        self.version = content_hash(repr((list(self.weights), list(self.terms_of_art))).encode())
        self._beginnings = {key.rsplit(" ", cut)[0] for key in self.weights for cut in range(key.count(" ") + 1)}

    def _ruled_out_by(self, categories: tuple[str, ...]) -> NDArray[np.bool_]:
        """For each subject, whether a paper in these categories, such as astro-ph.GA, is unlikely to be about it."""
        own = {name for category in categories for name in (category, category.partition(".")[0])}
        is_other = np.array([own.isdisjoint(subject.categories) for subject in self.subjects])
        if is_other.all():  # the outline knows none of these categories
            is_other[:] = False
        is_other[list(self.operators)] = False
        return is_other

    def named_in(self, work: Work) -> Iterator[list[int]]:
        """For each term of art in a work's title, the subjects that it may stand for."""
        ruled_out = self.ruled_out_by(work.categories)
        for term in self.terms_of(Work(title=work.title)):
            if places := [n for n, weight in self.weights[term].items() if weight >= 1 and not ruled_out[n]]:
                yield places

    def evidence(self, terms: Mapping[str, float]) -> NDArray[np.float64]:
        """For each subject, how far these uses of terms speak for it. A broad one also has that of those within it."""
        own = np.zeros(len(self.subjects))
        for term, uses in terms.items():
            for place, weight in self.weights[term].items():
                own[place] += (1 + math.log(uses)) * weight / len(self.weights[term]) ** 0.5
        return own + np.bincount(self.broad, own, len(own))

    def terms_of(self, work: Work) -> dict[str, float]:
        """How much a work uses each. A word within a longer term is no hint: "solar cell" is not about cells."""
        uses: dict[str, float] = Counter()  # type: ignore[assignment]
        places = [(0, work.title or ""), *enumerate(sentences(work.abstract or ""), bool(work.title))]
        for position, sentence in [*places, *enumerate(work.categories[:KEYWORDS_READ], 1)]:
            split, covered_until = key_words(sentence), 0
            for start in (start for start, word in enumerate(split) if word in self._beginnings):
                found = list(self._terms_at(split, start))
                for key, end in reversed(found):
                    if end > covered_until or key in self.terms_of_art:
                        uses[key] += 1 + OPENING_BOOST / (1 + position)
                    covered_until = max(covered_until, end)
        return uses

    def _terms_at(self, split: Sequence[str], start: int) -> Iterator[tuple[str, int]]:
        end = start + 1
        while end <= len(split) and (key := " ".join(split[start:end])) in self._beginnings:
            if key in self.weights:
                yield key, end
            end += 1


@lru_cache(maxsize=2)
def load_outline(own: SubjectsFile | None = None) -> Outline:
    """With the operator's subjects added, or in its place."""
    paths = sorted(Path(__file__).with_name("subjects").glob("*.toml"))
    files = [SubjectsFile.model_validate(tomllib.loads(path.read_text("utf-8"))) for path in paths]
    known: dict[str, OutlineSubject] = {}
    for file in files:
        for subject in file.subjects:
            known[subject.name.lower()] = _in_its_field(subject, file.field, known, file.categories)
    if not own:
        return Outline(list(known.values()), (), is_replaced=False)
    subjects = {} if own.replace else dict(known)
    for subject in sorted(own.subjects, key=lambda subject: bool(subject.within)):
        borrowed = _with_borrowed_terms(subject, list(known.values()), own.replace)
        subjects[subject.name.lower()] = _in_its_field(borrowed, own.field or OPERATORS_FIELD, subjects)
    return Outline(list(subjects.values()), [subject.name for subject in own.subjects], own.replace)


def _in_its_field(
    subject: OutlineSubject, field: str, known: dict[str, OutlineSubject], categories: tuple[str, ...] = ()
) -> OutlineSubject:
    broad = known.get(subject.within.lower())
    if subject.within and (not broad or broad.within):
        raise UsageError(
            f'subjects.toml: "{subject.name}" is within "{subject.within}", which is no broad subject. '
            "Name one that is within no other, or leave `within` out."
        )
    field, categories = (broad.field, broad.categories) if broad else (subject.field or field, categories)
    return subject.model_copy(update={"field": field, "categories": subject.categories or categories})


def _with_borrowed_terms(own: OutlineSubject, known: Sequence[OutlineSubject], is_replaced: bool) -> OutlineSubject:
    """A heading such as "Robotics" needs no terms of the operator's, where the outline has that name."""
    name = own.name.lower()
    same = [s for s in known if name == s.name.lower() or (is_replaced and name in (s.within.lower(), s.field.lower()))]
    said = [word for word in words(f"{own.name} {own.about}") if word not in STOP_WORDS | GENERAL_NOUNS]
    terms = (own.name, *own.terms, *(term for subject in same for term in subject.terms))
    hints = (*own.words, *(word for subject in same for word in subject.words))
    return own.model_copy(update={"terms": terms, "words": hints if terms[1:] else (*hints, *said)})

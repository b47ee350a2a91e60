"""Finds a reader's keyword also as its abbreviation or its long form."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, partial

from digest.model import Paper
from digest.ranking.interests import is_about
from digest.text.abbreviations import defined_terms, meanings_of
from digest.text.keys import key_words
from digest.text.mentions import mentions
from digest.text.vocabulary import FUNCTION_WORDS, GENERAL_NOUNS, STOP_WORDS

# Initials of fewer words stand for too many things.
FEWEST_INITIALS = 3
USUAL_SHARE = 0.8
# What a keyword weighs as a reason.
IN_HEADLINE, IN_ABSTRACT, WORDS_APART = 3.0, 2.0, 1.5

_TELL_NO_SUBJECT = STOP_WORDS | GENERAL_NOUNS


class Keywords:
    def __init__(self, definitions: Iterable[tuple[str, str, int]]) -> None:
        self._meanings = meanings_of(definitions)
        self._shorts: defaultdict[str, set[str]] = defaultdict(set)
        for short, longs in self._meanings.items():
            for long in longs:
                self._shorts[long.replace(" ", "")].add(short)
        self._forms = cache(self._other_forms)

    def weight(self, keyword: str, paper: Paper) -> float:
        """Each part of "coral AND heat" must be there, and one of them more than in passing. Else it is 0."""
        counts = [partial(self.count, part, paper.text) for part in keyword.split(" AND ")]
        if all(count(paper.text) for count in counts) and any(is_about(paper, count) for count in counts):
            return IN_HEADLINE if all(count(paper.headline) for count in counts) else IN_ABSTRACT
        return WORDS_APART if self._has_words_apart(keyword, paper) else 0

    def _has_words_apart(self, keyword: str, paper: Paper) -> bool:
        """Whether all its words stand where the paper states its subject, and its headline has some of them."""
        wanted = [word for word in keyword.split() if word.lower() not in FUNCTION_WORDS]
        if len(wanted) < 2 or " AND " in keyword:
            return False
        in_headline = [word for word in wanted if mentions(paper.headline, word)]
        if all(word.lower() in _TELL_NO_SUBJECT for word in in_headline):
            return False
        if len(in_headline) > len(wanted) / 2 and self.count(keyword, paper.text, paper.text):
            return True
        return all(is_about(paper, partial(_times, word)) for word in wanted)

    def count(self, keyword: str, text: str, part: str) -> int:
        """How often a part of a text has the keyword. The whole text decides what an abbreviation means."""
        longs, shorts = self._forms(keyword)
        meant = [short for short in shorts & _abbreviations(text) if self._stands_for(short, keyword, text)]
        defined = sum(f"({short.lower()}" in part.lower() for short in meant)  # "long form (SHORT)" is one use
        return sum(mentions(part, form) for form in (keyword, *longs, *meant)) - min(defined, mentions(part, keyword))

    def _other_forms(self, keyword: str) -> tuple[list[str], set[str]]:
        split = key_words(keyword)
        meanings = self._meanings.get("".join(split)) if _abbreviations(keyword) else None
        initials = key_words("".join(word[0] for word in split).upper()) if len(split) >= FEWEST_INITIALS else []
        longs = [max(meanings, key=meanings.__getitem__)] if meanings else []
        return longs, {*self._shorts.get("".join(split), ()), *initials}

    def _stands_for(self, short: str, keyword: str, text: str) -> bool:
        """The text's own definition decides; then the usual meaning; then whether the text is on the subject."""
        split = key_words(keyword)
        if own := dict(defined_terms(text)).get(short):
            return own.replace(" ", "") == "".join(split)
        meanings = Counter(self._meanings.get(short))
        is_usual = meanings[" ".join(split)] > USUAL_SHARE * meanings.total()
        return is_usual or any(mentions(text, word) for word in split if word not in _TELL_NO_SUBJECT)


def _times(word: str, text: str) -> int:
    return mentions(text, word)


@lru_cache(maxsize=5000)
def _abbreviations(text: str) -> frozenset[str]:
    return frozenset(
        "".join(key_words(found.removesuffix("s"))) for found in re.findall(r"\b\w*[A-Z]\w*[A-Z]\w*", text)
    )

"""Tells two papers that were written from one template from two versions of one paper.

Whoever fills in a template swaps the words that say what it is about: a drug, a disease, a sex, a year. So each text
has a word that the other never uses, in the same place. A revision adds, cuts and rewrites, and keeps those words.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from digest.ingest.dedupe.fingerprints import bare_words
from digest.model import Work
from digest.text.keys import stem, term_words
from digest.text.sections import is_label
from digest.text.vocabulary import STOP_WORDS

LONGEST_SWAP = 4  # words
# An abstract has named its subject within this share of its words.
SUBJECT_WITHIN = 2 / 3
# From this similarity on, two words differ by a typing error. "Male" and "female" have 0.8.
TYPING_ERROR = 0.9

_YEAR = re.compile(r"(?:19|20)\d\d")


def swap_their_subject(one: Work, other: Work, years_only: bool = False) -> bool:
    """Whether the abstracts have different subject words in one place. Under one title, only a year can be one."""
    first, second = (bare_words(re.sub(r"\S*://\S*", "", work.abstract or "")) for work in (one, other))
    own_of_first, own_of_second = _own_words(first, second), _own_words(second, first)
    if years_only:
        own_of_first, own_of_second = (set(filter(_YEAR.fullmatch, own)) for own in (own_of_first, own_of_second))
    for change, start, end, other_start, other_end in SequenceMatcher(None, first, second, False).get_opcodes():
        gone, came = first[start:end], second[other_start:other_end]
        is_swap = change == "replace" and max(len(gone), len(came)) <= LONGEST_SWAP and not _are_spellings(gone, came)
        if is_swap and start < SUBJECT_WITHIN * len(first) and own_of_first & {*gone} and own_of_second & {*came}:
            return True
    return False


def swap_a_title_word(one: Work, other: Work) -> bool:
    """Whether the titles are mostly the same, but each has a word of its own: "… in men" and "… in women"."""
    first, second = bare_words(one.title or ""), bare_words(other.title or "")
    are_alike = SequenceMatcher(None, first, second).ratio() >= 0.5
    own = sorted(_own_words(first, second)), sorted(_own_words(second, first))
    return are_alike and all(own) and not _are_spellings(*own)


def title_their_own_subjects(one: Work, other: Work) -> bool:
    """Whether each title has a word that its own abstract uses, and the other work does not."""
    return all(
        _own_words(bare_words(work.title or ""), bare_words(rival.text)) & set(bare_words(work.abstract or ""))
        for work, rival in ((one, other), (other, one))
    )


def _own_words(words: Iterable[str], others: Iterable[str]) -> set[str]:
    """The words that may name a subject, and that the others lack in any form."""
    known = set(map(stem, others))
    unknown = {word for word in words if stem(word) not in known and word not in STOP_WORDS and not is_label(word)}
    return {word for word in unknown if not word[0].isdigit() or _YEAR.fullmatch(word)}


def _are_spellings(one: Iterable[str], other: Iterable[str]) -> bool:
    first, second = ("".join(term_words(" ".join(words))) for words in (one, other))
    return first == second or (first.isalpha() and SequenceMatcher(None, first, second).ratio() >= TYPING_ERROR)

"""Tells a change by the authors from the ways in which two databases give one abstract."""

import re
from difflib import SequenceMatcher

from digest.ingest.cleaning.notices import authors_words
from digest.ingest.dedupe.fingerprints import bare_words
from digest.model import Work
from digest.text.sections import is_label
from digest.text.words import term_words

# Where the same letters are so few edits apart, one database has a typing or scanning error.
ALIKE = 0.8


def is_revised(record: Work, paper: Work) -> bool:
    """For texts that are not equal. An archived one may have a notice that a newer reader would have removed."""
    old, new = (_comparable(text or "") for text in (authors_words(paper.abstract or ""), record.abstract))
    changes = [
        (old[i:j], new[k:end])
        for kind, i, j, k, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if kind != "equal"
    ]
    return not all(_is_dress(*change, is_from_databases=bool(record.doi and not record.arxiv)) for change in changes)


def _comparable(text: str) -> list[str]:
    return term_words(" ".join(bare_words(text)))


def _is_dress(old: list[str], new: list[str], is_from_databases: bool) -> bool:
    before, after = "".join(old), "".join(new)
    if before == after or all(is_label(" ".join(words)) for words in (old, new) if words):
        return True
    same_figures = re.sub(r"\D", "", before) == re.sub(r"\D", "", after)
    is_slip = max(len(before), len(after)) <= 3 or SequenceMatcher(None, before, after).ratio() >= ALIKE
    return is_from_databases and same_figures and is_slip and not {"no", "not"} & {*old, *new}

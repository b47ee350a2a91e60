"""Tells a change by the authors from the ways in which two databases give one abstract."""

import re
from difflib import SequenceMatcher

from digest.ingest.cleaning.additions import authors_words
from digest.ingest.cleaning.boilerplate import is_on_the_subject
from digest.ingest.dedupe.compare import are_unrelated
from digest.ingest.dedupe.fingerprints import bare_words
from digest.model import Record, Work
from digest.text.keys import term_words
from digest.text.sections import is_label
from digest.text.terms import is_english

# Where the same letters are so few edits apart, one database has a typing or scanning error.
ALIKE = 0.8
# A database drops, adds or spells out so many words in one place: a label, a symbol, a unit.
A_FEW_WORDS = 3
# With less than this share of words in common, one database has a translation or a summary of its own.
ANOTHER_TEXT = 0.3
_NEGATIONS = {"no", "not"}
_AUTHORS_VOICE = {"we", "our", "code"}


def is_revised(record: Record, paper: Work) -> bool:
    """For texts that are not equal. An archived one may have a notice that a newer reader would have removed."""
    archived, arrived = authors_words(paper.abstract or ""), record.abstract or ""
    if is_english(list(bare_words(archived))) != is_english(list(bare_words(arrived))):
        return False
    if are_unrelated(record, paper):  # only a text that was never the title's gives way to such a one
        title = paper.title or ""
        return is_on_the_subject(title, arrived) and not is_on_the_subject(title, archived)
    old, new = _comparable(archived), _comparable(arrived)
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    changes = [(old[i:j], new[k:end], i) for kind, i, j, k, end in matcher.get_opcodes() if kind != "equal"]
    changes = [change for change in changes if not _is_formatting(*change[:2])]
    # What a journal has printed is seldom changed, and a preprint server says when its authors have.
    if not (record.doi or record.pmid or record.venue) or record.arxiv or record.replacement:
        return bool(changes)
    if matcher.ratio() < ANOTHER_TEXT:
        return False
    return any(
        _is_authors(removed, added, at_an_end=place == 0 or place + len(removed) == len(old))
        for removed, added, place in changes
    )


def _comparable(text: str) -> list[str]:
    return term_words(" ".join(bare_words(text)))


def _is_formatting(removed: list[str], added: list[str]) -> bool:
    """Spacing, a section's label, or a translation that was added."""
    if "".join(removed) == "".join(added) or (not removed and not is_english(added)):
        return True
    return all(is_label(" ".join(words)) for words in (removed, added) if words)


def _is_authors(removed: list[str], added: list[str], at_an_end: bool) -> bool:
    """Whether no database would have made this change."""
    before, after = "".join(removed), "".join(added)
    if at_an_end and not (removed and added and len(removed) + len(added) <= A_FEW_WORDS):  # they add and cut there
        return not _AUTHORS_VOICE.isdisjoint(added) and len(added) < 10 * A_FEW_WORDS and not removed
    figures = [re.sub(r"\D", "", text) for text in (before, after)]
    if (all(figures) and figures[0] != figures[1]) or _NEGATIONS & set(removed) != _NEGATIONS & set(added):
        return True
    if not (removed and added):
        return len(added) > A_FEW_WORDS
    return max(len(before), len(after)) > 3 and SequenceMatcher(None, before, after).ratio() < ALIKE

"""Decides whether a record and a known paper are one work.

It errs towards keeping both: to drop a real paper is worse than to show a repeat.
"""

from digest.ingest.dedupe.fingerprints import bare, bare_words, trigrams
from digest.model import Work
from digest.text.vocabulary import STOP_WORDS
from digest.text.words import sentences, stem

# The share of word trigrams (Jaccard) from which two abstracts are one paper: with nothing else to go by, under
# one title, and where titles or ids speak against it. Sister papers written from one template reach about 0.45.
SAME_PAPER = 0.5
SAME_PAPER_SAME_TITLE = 0.1
SAME_PAPER_IN_DOUBT = 0.75
# "Editorial" or "Introduction" is the title of many papers.
TELLING_TITLE_WORDS = 3


def why_same(record: Work, paper: Work, found_by: str) -> str | None:
    """The evidence that the two are one work, or None."""
    titled = bool(record.title and paper.title)
    same_title = titled and bare(record.title) == bare(paper.title)
    other_title = titled and not same_title
    other_id = _differ(record.arxiv, paper.arxiv) or (found_by != "arxiv" and _differ(record.doi, paper.doi))
    if found_by == "arxiv":
        return "same arXiv id"
    if other_id and other_title:
        return None
    unlike_title = other_title and _jaccard(_words(record.title), _words(paper.title)) < 0.5
    overlap = _jaccard(trigrams(record.abstract or ""), trigrams(paper.abstract or ""))
    if found_by == "doi":  # the chapters of a book may share one
        return None if unlike_title and overlap < SAME_PAPER_SAME_TITLE else "same DOI"
    if found_by == "text":  # a short one may be a publisher's stock notice
        return None if other_title and len(bare_words(record.abstract or "")) < 25 else "same text"
    if not (record.abstract and paper.abstract):
        telling = len(bare_words(record.title or "")) >= TELLING_TITLE_WORDS or not (record.abstract or paper.abstract)
        other_authors = record.authors and paper.authors and not _words(*record.authors) & _words(*paper.authors)
        return "same title" if same_title and telling and not other_id and not other_authors else None
    if same_title and not other_id:
        needed = SAME_PAPER_SAME_TITLE
    else:
        needed = SAME_PAPER_IN_DOUBT if other_title or (other_id and not same_title) else SAME_PAPER
    if overlap < needed or (not same_title and _share_only_boilerplate(record.abstract, paper.abstract)):
        return None
    return f"{overlap:.0%} the same text"


def is_cut_from(part: str | None, whole: str | None) -> bool:
    start, complete = bare(part), bare(whole)
    return bool(start) and len(start) < len(complete) and complete.startswith(start)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _jaccard(one: frozenset[object], other: frozenset[object]) -> float:
    return len(one & other) / (len(one | other) or 1)


def _words(*texts: str | None) -> frozenset[str]:
    return frozenset(stem(word) for text in texts for word in bare_words(text or "") if word not in STOP_WORDS)


def _share_only_boilerplate(one: str, other: str) -> bool:
    """Whether each text has a subject of its own beside what they share.

    What a revision rewrites is still about the rest of the abstract. Under a shared licence or funding notice,
    each text's own sentences use words that the other never does.
    """
    return _has_own_subject(one, other) and _has_own_subject(other, one)


def _has_own_subject(text: str, other: str) -> bool:
    known = trigrams(other)
    own = [s for s in sentences(text) if len(trigrams(s) & known) < 0.8 * len(trigrams(s)) and "://" not in s]
    own_words = _words(*own)
    foreign = own_words - _words(other)
    return len(foreign) >= 3 and len(foreign) >= 0.6 * len(own_words)

"""Parts a feed item's description into the abstract and what the publisher put around it."""

import html
import re
from collections.abc import Set
from typing import NamedTuple

from digest.ingest.cleaning.additions import ABSTRACT_HEADING, is_about_the_publication, is_wordy
from digest.ingest.cleaning.markup import paragraphs
from digest.text.sections import is_label
from digest.text.words import clean, words

# A notice, or a line of a citation, is shorter than this.
LONGEST_ASIDE = 300

_HEADING_LINE = re.compile(rf"^[ \t]*({ABSTRACT_HEADING})[:.]?[ \t]*$", re.M)
_OPENS_THE_ABSTRACT = re.compile(rf"(?:{ABSTRACT_HEADING})(?:[:.]?$|: )")
_OPENS_ANOTHER_PART = re.compile(r"(?i)(?:graphical|visual|video) abstract:?$|key ?words?:")
_ENDS_A_SENTENCE = re.compile(r"[.!?…。][\"”')\]$]*$")
_THE_ITEM_ITSELF = re.compile(r"(?i)\bthis (?:\w+ )?(?:article|paper|work|manuscript|feed|content)\b|^the post\b")
_TERMS_OF_USE = re.compile(r"(?i)\b(?:cite|licen[sc]ed? under|copyright|subscri\w+|open access|first on)\b|©|\(c\)")


class Description(NamedTuple):
    abstract: str  # with markup, as a source gives it
    around: list[str]  # the lines that were left out, which may cite the paper


def described(body: str, known_words: Set[str]) -> Description:
    """`known_words` are those of the item's other fields, and of the feed's title."""
    parts = paragraphs(body)
    if len(parts) == 1:
        parts = _HEADING_LINE.split(parts[0])
    parts = list(filter(None, map(clean, parts)))
    start = next((place for place, part in enumerate(parts) if _OPENS_THE_ABSTRACT.match(part)), 0)
    end = next((n for n, part in enumerate(parts) if n > start and _OPENS_ANOTHER_PART.match(part)), len(parts))
    kept = [part for part in parts[start:end] if not (_is_a_notice(part) or _repeats(part, known_words))]
    kept = [part for part in kept if not is_about_the_publication(part)]
    prose = [place for place, part in enumerate(kept) if _is_prose(part)]
    if prose:
        first = prose[0] - 1 if prose[0] and is_label(kept[prose[0] - 1].rstrip(":")) else prose[0]
        kept = kept[first : prose[-1] + 1]
    if kept == parts:
        return Description(body, [])
    abstract = "".join(f"<p>{html.escape(part, quote=False)}</p>" for part in kept)
    return Description(abstract, [part for part in parts if part not in kept])


def _repeats(part: str, known_words: Set[str]) -> bool:
    return not is_label(part.rstrip(":")) and known_words >= set(words(part))


def _is_prose(part: str) -> bool:
    """A byline or a citation is no sentence, or has hardly a word in lower case."""
    if is_wordy(part) or part.endswith("。"):
        return True
    split = part.split()
    in_lower_case = sum(word.islower() and word.rstrip(".,").isalpha() for word in split)
    return in_lower_case > len(split) / 2 and (len(part) > LONGEST_ASIDE or bool(_ENDS_A_SENTENCE.search(part)))


def _is_a_notice(part: str) -> bool:
    """Whether it is about how to cite or use the item."""
    if len(part) > LONGEST_ASIDE or re.search(r"\b[Ww]e\b", part):
        return False
    return bool(_THE_ITEM_ITSELF.search(part) and _TERMS_OF_USE.search(part))

"""What publishers put around an abstract, where its wording gives it away. `boilerplate.py` finds the rest."""

import re

from digest.ingest.cleaning.markup import paragraphs
from digest.text.vocabulary import FUNCTION_WORDS
from digest.text.words import clean

# A notice is sought this far from the end, and a citation this far from the start.
LONGEST_NOTICE, LONGEST_CITATION = 900, 300

_YEAR = r"(?:19|20)\d\d"
_NOTICE = re.compile(
    rf"""(?:^|(?<=[.!?)\]"”’])|(?<=\s)(?=(?:Copyright\ )?©\ ?{_YEAR}))\s*(?:
        [(\[]?(?:Crown\ )?(?:(?i:Copyright):?\ )?(?:©|Ⓒ|\([cC]\)\ ?(?={_YEAR}|The\ Auth))
      | Copyright:?\ (?:{_YEAR}|of\ .{{1,200}}?\ is\ (?:the\ property\ of|held\ by))
      | [(\[](?i:abstract)\ (?i:from|by)\ \w+[)\]] | -\ ?from\ (?:Authors?|English\ summary)\W*$
      | \([\w ]+\ Database\ Record
      | All\ rights\ reserved | Published\ (?:{_YEAR}\.\ )?by\ [A-Z]
      | This\ (?:article\ is\ protected\ by\ copyright|is\ an\ [oO]pen[ -][aA]ccess\ article)
    )""",
    re.X,
)
_OPENING_NOTICE = re.compile(
    rf"(?:Copyright )?©.{{0,160}}?(?:[a-z)]\. |(?:Ltd|Inc|B\.V|{_YEAR})\.?)(?=[A-Z][a-z ])(?:All rights reserved\. ?)?"
)
# Before a sentence, but not before the rest of a name such as "Abstract Meaning Representation".
_A_SENTENCE = r"(?=[A-Z][A-Za-z]*[ ,:](?![A-Z][a-z]+ [(A-Z]))(?!\w+ [A-Z][a-z]+ (?:is|are|has|have)\b)"
_HEADING = re.compile(rf"(?:(?:ABSTRACT|Abstract)(?:[:.—–] ?| - | ?{_A_SENTENCE})|(?i:unlabelled): )+")
_CITATION = re.compile(
    r"(?P<before>.*?)\bdoi: ?10\.\d{4,9}/\S+ (?:(?:Online ahead of print|Epub [\w ]+|eCollection [\w ]+)\. )?", re.I
)
_CITES = re.compile(
    rf"\b(?:Vol(?:ume|\.)? ?\d+|Issue \d+|Published online|Early ?View|Ahead of Print)\b|{_YEAR}.{{0,8}};\d", re.I
)
_DETAIL = re.compile(r"(?:Publication date|Source|Author(?:s|\(s\))?|PMID|DOI|Keywords|Journal):", re.I)
_NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available| provided)?|abstract not available|n/?a|none|null|nan|)\W*", re.I
)


def authors_words(abstract: str) -> str:
    """The abstract without markup and without what the publisher added. Empty if nothing is left."""
    text = " ".join(part for part in map(clean, paragraphs(abstract)) if not _is_about_the_publication(part))
    for opening in (_OPENING_NOTICE, _CITATION, _HEADING):
        if (match := opening.match(text[:LONGEST_CITATION])) and not _is_wordy(match.groupdict().get("before", "")):
            text = text[match.end() :]
    if notice := _NOTICE.search(text, max(0, len(text) - LONGEST_NOTICE)):
        text = text[: notice.start()]
    return "" if _NO_ABSTRACT.fullmatch(text) else text.strip()


def named_authors(description: str) -> str | None:
    """The authors that a description names. Some journals' feeds name them nowhere else."""
    lines = (re.match(r"Author(?:s|\(s\))?: ?(.+)", clean(part)) for part in paragraphs(description))
    return next((line[1] for line in lines if line), None)


def _is_about_the_publication(paragraph: str) -> bool:
    is_citation = len(paragraph) < LONGEST_CITATION and _CITES.search(paragraph) and not _is_wordy(paragraph)
    return bool(is_citation or (_DETAIL.match(paragraph) and not _is_wordy(paragraph)))


def _is_wordy(text: str) -> bool:
    """A citation has few small words, and those are of the kind that a journal's name has."""
    return (
        sum(word in FUNCTION_WORDS - {"of", "and", "the", "in", "for", "on"} for word in text.split()) >= 2
        or " we " in f" {text.lower()}"
    )

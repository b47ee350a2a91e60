"""What publishers put around an abstract, where its wording gives it away. `boilerplate.py` finds the rest."""

import re
from collections.abc import Iterable

from digest.ingest.cleaning.markup import paragraphs
from digest.text.sections import with_labels_apart
from digest.text.vocabulary import FUNCTION_WORDS
from digest.text.words import clean

# A notice is sought this far from the end, and a citation this far from the start.
LONGEST_NOTICE, LONGEST_CITATION = 900, 300

_YEAR = r"(?:19|20)\d\d"
_NOTICE = re.compile(
    rf"""(?:^|(?<=[.!?)\]"”’…])|(?<=\s)(?=\[|(?:Copyright\ )?©\ ?{_YEAR}))\s*(?:
        [(\[]?(?:Crown\ )?(?:(?i:Copyright):?\ )?(?:©|Ⓒ|\([cC]\)\ ?(?={_YEAR}|The\ Auth))
      | Copyright:?\ (?:{_YEAR}|of\ .{{1,200}}?\ is\ (?:the\ property\ of|held\ by))
      | [(\[](?i:abstract)\ (?i:from|by)\ \w+[)\]] | -\ ?from\ (?:Authors?|English\ summary)\W*$
      | \([\w ]+\ Database\ Record
      | \[[^\[\]]{{5,80}}\d\)?\]\ Published\ [A-Z]  # [Phys. Fict. B 114, 044300] Published Mon Dec 21, 2026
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
_IN_OTHER_LANGUAGES = """(?i:Resumen|Resumo|Resum|R[ée]sum[ée]|Riassunto|Sommario|Rezumat|Zusammenfassung|Kurzfassung
    |Samenvatting|Sammanfattning|Sammendrag|Tiivistelmä|Streszczenie|Abstrakt?|Souhrn|Sažetak|Povzetek|Özet|Öz
    |Аннотация|Анотація|Резюме|Περίληψη|ملخص|چکیده|摘要|要旨|抄録|초록|요약)""".replace("\n    ", "")
ABSTRACT_HEADING = f"ABSTRACT|Abstract|{_IN_OTHER_LANGUAGES}"
_HEADING = re.compile(
    rf"(?:(?:{ABSTRACT_HEADING})(?:[:\uff1a.—–] ?| [-:] )|(?:ABSTRACT|Abstract) ?{_A_SENTENCE}"
    rf"|{_IN_OTHER_LANGUAGES} ?(?=[A-ZÀ-ÞА-Я¿](?![A-ZÀ-ÞА-Я]))|(?i:unlabelled): )+"
)
_CITATION = re.compile(
    r"(?P<before>.*?)\bdoi: ?10\.\d{4,9}/\S+ (?:(?:Online ahead of print|Epub [\w ]+|eCollection [\w ]+)\. )?", re.I
)
_CITES = re.compile(
    rf"\b(?:Vol(?:ume|\.)? ?\d+|Issue \d+|Published online|Early ?View|Ahead of Print)\b|{_YEAR}.{{0,8}};\d", re.I
)
_DETAIL = re.compile(r"(?:Publication date|Source|Author(?:s|\(s\))?|PMID|DOI|Keywords|Journal):", re.I)
_PLACEHOLDER = re.compile(
    r"""\W* (?: no\ (?:abstract|title)(?:\ is)?(?:\ (?:available|provided))?
    | (?:abstract\ |title\ )?(?:not\ |un)available
    | (?:figure|formula|image):\ see\ text | untitled | n/?a | none | null | nan | ) \W*""",
    re.I | re.VERBOSE,
)
_LINK_TEXT = re.compile(r"(?<=[.!?)])\s*(?:View Full[- ]Text|Full article|Read more|Download PDF)\W*$", re.I)
_PERSON = r"[^\W\da-z][\w.'’-]*(?: (?:[a-z]{2,3} ){0,2}[^\W\da-z][\w.'’-]*){1,3}"
# "Ana Example and Bo Sample in Proceedings of …"
_BYLINE = re.compile(
    rf"(?:[Bb]y:? )?(?P<authors>{_PERSON}(?:(?:, |,? and |; | & ){_PERSON}){{0,60}}?)"
    rf"(?: in (?P<venue>[A-Z][^.]{{5,250}}))?"
)


def authors_words(abstract: str) -> str:
    """The abstract without markup and without what the publisher added. Empty if nothing is left."""
    text = " ".join(part for part in map(clean, paragraphs(abstract)) if not is_about_the_publication(part))
    text = re.sub(r"(?<=[.!?]),(?= [A-Z][A-Z /,]{3,}:)", "", text)  # Ovid's "., METHODS:"
    for opening in (_OPENING_NOTICE, _CITATION, _HEADING):
        match = opening.match(text[:LONGEST_CITATION])
        if match and not is_wordy(match.groupdict().get("before", "")):
            text = text[match.end() :]
    if notice := _NOTICE.search(text, max(0, len(text) - LONGEST_NOTICE)):
        text = text[: notice.start()]
    return "" if is_placeholder(text) else with_labels_apart(_LINK_TEXT.sub("", text).strip())


def is_placeholder(text: str) -> bool:
    return len(text) < 60 and bool(_PLACEHOLDER.fullmatch(text))


def byline_in(abstract: str) -> tuple[str, str | None] | None:
    """The authors and the venue, where a feed gives those in place of an abstract."""
    match = _BYLINE.fullmatch(abstract) if len(abstract) < 2000 and not re.search(r"[a-z]{2}[.!?]$", abstract) else None
    return (match["authors"], match["venue"]) if match and not is_wordy(abstract) else None


def without_title(abstract: str, title: str) -> str:
    """Some sources open an abstract with a copy of its title. A sentence that only starts with those words stays."""
    title = title.rstrip(".")
    if not title or not abstract.lower().startswith(title.lower()):
        return abstract
    rest = abstract[len(title) :]
    is_copy = re.match(r"\W*$|[.:?!] +[A-Z]", rest) or (title.count(" ") >= 3 and re.match(r" ?[A-Z][a-z]* ", rest))
    return rest.lstrip(".:?! ") if is_copy else abstract


def named_details(lines: Iterable[str]) -> dict[str, str]:
    """The authors, source and date that some lines name."""
    pattern = r"(Author|Source|Publication date)(?:s|\(s\))?: ?(?:Available online )?(.+)"
    return {found[1]: found[2] for line in lines if (found := re.match(pattern, line))}


def is_about_the_publication(paragraph: str) -> bool:
    is_citation = len(paragraph) < LONGEST_CITATION and _CITES.search(paragraph) and not is_wordy(paragraph)
    return bool(is_citation or (_DETAIL.match(paragraph) and not is_wordy(paragraph)))


def is_wordy(text: str) -> bool:
    """A citation has few small words, and those are of the kind that a journal's name has."""
    return (
        sum(word in FUNCTION_WORDS - {"of", "and", "the", "in", "for", "on"} for word in text.split()) >= 2
        or " we " in f" {text.lower()}"
    )

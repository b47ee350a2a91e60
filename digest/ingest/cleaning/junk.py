"""Tells abstracts from other text, and says what that other text looks like. No message quotes it."""

import re
from collections.abc import Sequence

from digest.model import Entry, Record, Skip
from digest.text.vocabulary import FUNCTION_WORDS, REPORTING_VERBS, inflect
from digest.text.words import words

# Prose has this share of letters, and of words among what stands between its spaces.
LETTERS, WORDS = 0.6, 0.6
# English has more than this share of its function words.
ENGLISH = 0.15
# A dump of which more than this share is not like abstracts is something else.
MOST_WEAK = 0.4
READ, LONGEST_LINE = 3000, 400

REMEDY = "Give Digest abstracts, an export of a literature database, or a list of ids"
TROUBLE = re.compile(
    r"\b(?:error|denied|forbidden|quota|rate limit|unauthori[sz]ed|invalid|expired|not found|unavailable|too many|"
    r"try again|log ?in|sign in|maintenance)\b",
    re.I,
)
_TIME_STAMP = r"^.{0,45}\b\d\d?:\d\d:\d\d\b"
# A file is of this type if half of its lines match.
_FILE_TYPES = {
    "a log": rf"{_TIME_STAMP}|^\W{{0,2}}(?:INFO|WARN|WARNING|ERROR|DEBUG|TRACE|FATAL)\b",
    "a settings file": r"^\s*(?:export )?[\w.-]+ ?= ?\S|^\[[\w. -]+\]$|^\s*(?:- )?[a-z_][\w.-]*:(?: \S+)?$",
    "program code": r"[;{}]\s*$|^\s*(?:def|class|import|from|return|function|const|#include|#!|SELECT|INSERT)\b.*[^.]$",
    "a web page": r"^\s*</?[a-zA-Z!][^<>]*>",
}
_LINE_PATTERNS = {name: re.compile(pattern) for name, pattern in _FILE_TYPES.items()}
_A_WORD = re.compile(r"\W*[^\W\d_]+(?:[-'’/,，、。][^\W_]+)*\W*")
_TO_THE_READER = {"you", "your", "please", "dear", "regards", "sincerely", "thanks", "hi", "hello"}
# How research speaks of itself. An abstract has one of the first, or two of the second.
_DOES = "|".join(sorted(REPORTING_VERBS | inflect("count date measure model prove study test")))
_OWN_WORK = re.compile(
    rf"\b(?:we|I|this work|the (?:paper|study|authors?)) (?:\w+ )?(?:{_DOES})\b"
    r"|\b(?:this|our|the present) (?:\w+ )?(?:paper|study|article|review|survey|trial|thesis|chapter|note|results?)\b",
    re.I,
)
_RESEARCH = re.compile(
    r"\b(we\b|our\b|stud[yi]|result|finding|experiment|evidence|analy[sz]|hypothes|theor|method|propos|investigat|examin|"
    r"observ|measur|compar|sampl|effect|associat|correlat|signific|increas|decreas|suggest|show|research|model|popul|"
    r"patient|participant|species|literature|discuss|argu|approach|demonstrat|perform|"
    r"percent|\d%)",
    re.I,
)
_DOCUMENT = re.compile(r"^(?:[#|>*-]|\d+\.|[a-z]\))\s|\]\(|`[^` ]+`|\b(?:shall|hereby|herein ?after|WARRANT\w+)\b")
_SENTENCE_ENDS = re.compile(r"[.!?。।؟…]\W{0,3}(?:\s|$)")


def other_file_type(text: str) -> str | None:
    """What a whole file looks like, such as "a log", if that is something other than abstracts."""
    lines = [line for line in text[: 10 * READ].split("\n") if line.strip() and not re.match(r"# |// ", line)]
    counts = {
        name: sum(len(line) < LONGEST_LINE and bool(pattern.search(line)) for line in lines)
        for name, pattern in _LINE_PATTERNS.items()
    }
    return next((name for name, count in counts.items() if count * 2 > max(len(lines), 2)), None)


def without_junk(entries: Sequence[Entry], is_mail: bool) -> list[Entry]:
    """Judges the texts that nothing but their wording shows to be abstracts.

    Good company saves a weak one, but not in an email, where it is likely to be a greeting or a footer.
    """
    doubted = {
        n: e.abstract[:READ] for n, e in enumerate(entries) if isinstance(e, Record) and e.in_doubt and e.abstract
    }
    faults = {n: _fault(text) for n, text in doubted.items()}
    weak = {n: faults[n] or ("" if _reads_as_research(text) else "ordinary prose") for n, text in doubted.items()}
    if is_mail:
        faults = weak
    elif sum(len(doubted[n]) for n in weak if weak[n]) > MOST_WEAK * sum(map(len, doubted.values())):
        faults = {n: fault or "ordinary prose" for n, fault in weak.items()}
    return [
        Skip(entry.place, f"it looks like {faults[n]}, not an abstract. {REMEDY}") if faults.get(n) else entry
        for n, entry in enumerate(entries)
    ]


def _fault(text: str) -> str:
    pieces, split = text.split(), words(text)
    if re.match(_TIME_STAMP, text):
        return "a log"
    has_letters = sum(map(str.isalpha, text)) >= LETTERS * (len(text) - len(pieces))
    if not has_letters or (len(pieces) > 3 and sum(bool(_A_WORD.fullmatch(p)) for p in pieces) < WORDS * len(pieces)):
        return "data or code"
    speaks_of_research = bool(_OWN_WORK.search(text))
    if not speaks_of_research and len(split) < 40 and len(TROUBLE.findall(text)) >= 2:
        return "an error message"
    if not speaks_of_research and sum(word in _TO_THE_READER for word in split) > len(split) / 40:
        return "a message to its reader"
    return ""


def _reads_as_research(text: str) -> bool:
    """Of other languages, it can only be told that they are sentences."""
    split, own_work = words(text), _OWN_WORK.search(text)
    if not own_work and (_DOCUMENT.search(text) or not _SENTENCE_ENDS.search(text)):
        return False
    if sum(word in FUNCTION_WORDS for word in split) < ENGLISH * len(split) and not own_work:
        return text[0].upper() == text[0] and not re.search(r"[=_{}]|\w\(", text)
    return bool(own_work) or len({found.lower() for found in _RESEARCH.findall(text)}) >= 2

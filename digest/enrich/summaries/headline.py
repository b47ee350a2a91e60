"""Derives a headline for an abstract that has no title.

Each sentence in which the authors speak of their own work is stripped of its lead-in ("To address this, we
propose") and cut wherever it stays whole. Of these candidates, the one that best covers the abstract's recurring
words wins. Words are dropped and a method's name is moved to the front; none is added.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

from digest.enrich.summaries.shorten import broken_off, has_verb, whole_prefixes
from digest.enrich.summaries.takeaway import FINDS, LONGEST_SENTENCE, MAKES, STUDIES, SUBJECT, contribution_scores
from digest.text.latex import plain
from digest.text.vocabulary import STOP_WORDS
from digest.text.words import sentences, singular, words

LIMIT = 110

_NAME = (
    r"(?:[^\s,():;]*[A-Z][^\s,():;]*)(?:(?: (?:of|for|and|with|from|in|to|via|the|as|on|&))* [A-Z\d][^\s,():;]*){0,8}"
)
_MADE = re.compile(rf"\b{SUBJECT} (?:\w+ and )?{MAKES}(?: and \w+)?:? (?!(?:instead )?(?:that|to)\b)(.+)", re.I)
_STUDIED = re.compile(rf"\b{SUBJECT} (?:\w+ and )?{STUDIES}(?: and \w+)? (.+)", re.I)
_FOUND = re.compile(
    rf"\b(?:{SUBJECT}|results|findings|experiments|analysis) (?:{FINDS}|{MAKES}|suggests?) that,? (.+)", re.I
)
_DID = re.compile(rf"(?<!which )(?<!that )\b{SUBJECT} (?!we\b).+", re.I)
_GENERIC_WE = re.compile(r"(?i)we (?:are|would|can|could|may|must|should|still|often|expect|know|need|hope|believe)\b")
_LEAD_IN = re.compile(r"^(?:\(?\w\) |(?:\w+ly|herein|here|however|instead|(?:in|for|at) [\w -]{3,24}), )+", re.I)
# Once "we propose" is gone, a second verb or a second clause would dangle.
_SECOND_CLAUSE = re.compile(
    rf",? and (?:\w+ly |then )?(?:we|{MAKES}|{STUDIES}|{FINDS}|seek|apply|use)\b(?! of)|; |[:,] [^:]*?\bwe (?!call)"
)
_NAMED_FIRST = re.compile(
    rf"(?:the )?(?P<name>{_NAME}|[\w-]+(?: [\w-]+){{0,6}}(?= \([A-Z])|\w+-[\w-]+?)(?: \((?P<aside>[^()]+)\))?"
    r"(?: (?:dataset|benchmark|framework|model))?(?:[,:] | ?[—–] ?| ?-{2,3} ?| - |"
    r"-(?=an? ))(?:which is )?(?P<what>(?:an?|the|one) .+)"
)
_NAMED_LAST = re.compile(
    rf"(?P<what>.+?),? \(?(?:which we )?(?:call(?:ed)?|named|termed|dubbed|coined|namely|referred to as|"
    rf"known as)(?: as| the)?,? "
    rf"(?P<name>{_NAME})(?: \((?P<aside>[^()]+)\))?\)?,?(?P<rest>.*)"
)
_NAMED_AFTER = re.compile(
    rf"(?P<what>(?:an?|the) [^,:]+)[,:] (?P<name>{_NAME})(?: \((?P<aside>[^()]+)\))?(?:$|,?(?P<rest> (?:which|that|"
    rf"to|for) .*))"
)
_NAMED_WITH_CLAUSE = re.compile(rf"(?:the )?(?P<name>{_NAME})(?: \([^()]+\))?,? (?:which|that) (?P<does>\w+s .+)")
_DEFINED = re.compile(rf"(?P<name>{_NAME})(?: \((?P<aside>[^()]+)\))? is (?P<what>an? .+)")
_PRAISE = re.compile(
    r"\b([Aa])n? (?:(?:novel|new|innovative|simple (?:yet|but|and) effective|pioneering)(?:,| and)? )+(?=(\w+))"
)
_ABBREVIATION = re.compile(r" \([A-Z][\w-]{1,11}\)")
_POINTS_BACK = re.compile(
    r"\b(?:this|these|such(?! as)|the proposed|our|each of|it|them|those|they|former|latter|above)\b", re.I
)


def derive_headline(abstract: str) -> str:
    split = [sentence[:LONGEST_SENTENCE].rstrip(".:; ") for sentence in sentences(plain(abstract))][:40] or [abstract]
    weights = _word_weights(split)
    scores = contribution_scores(split)
    candidates = [
        (_coverage(prefix, weights) * _clarity(prefix) * cleanness * form * (1 + 0.12 * score), prefix)
        for sentence, score in zip(split, scores, strict=True)
        for clause, form in _clauses(sentence)
        for prefix, cleanness in _cuts(_tidy(clause))
        if "://" not in prefix and len(_content(prefix)) >= 3 and _stands_alone(prefix, form, cleanness)
    ]
    headline = max(candidates)[1] if candidates else broken_off(split[0] or abstract, LIMIT)
    return headline[0].upper() + headline[1:] if headline.split()[0].islower() else headline


# How much each form of clause is preferred.
NAMED, MADE, STUDIED, CLAIM, DID, BACKGROUND = 1.35, 1.0, 0.95, 0.85, 0.6, 0.05
# A clause that had to be broken off loses to any whole one of the authors' own, but not to background.
BROKEN = 0.15


def _cuts(clause: str) -> Iterator[tuple[str, float]]:
    yield from whole_prefixes(clause, LIMIT)
    yield broken_off(clause, LIMIT), BROKEN


def _clauses(sentence: str) -> Iterator[tuple[str, float]]:
    if match := _MADE.search(sentence):
        made = _first_clause(match[1])
        if named := _NAMED_FIRST.match(made):
            yield from _named(named, named["what"])
        elif named := _NAMED_LAST.match(made) or _NAMED_AFTER.match(made):
            yield from _named(named, named["what"] + (named["rest"] or ""))
        else:
            yield re.sub(r"^the (?=[A-Z])", "", made), MADE
            if named := _NAMED_WITH_CLAUSE.match(made):
                yield f"{named['name']} {named['does']}", NAMED
    elif match := _FOUND.search(sentence):
        yield _LEAD_IN.sub("", match[1]).split("; ")[0], CLAIM
    elif match := _STUDIED.search(sentence):
        yield re.sub(r"^the (?:\w+ )?(?:problem|task|question|challenge) of ", "", _first_clause(match[1])), STUDIED
    elif match := _DID.search(sentence):
        # "We expect", "we would like" and "we still lack" speak for the field, not of this paper.
        yield (
            match[0],
            BACKGROUND if _GENERIC_WE.match(match[0]) or sentence.startswith(("If", "Suppose", "When")) else DID,
        )
    elif (named := _DEFINED.match(sentence)) and re.search(r"\w[A-Z]", named["name"].split()[0]):
        yield f"{named['name']}: {named['what']}", DID
    else:
        yield _LEAD_IN.sub("", sentence), BACKGROUND


def _first_clause(text: str) -> str:
    return _SECOND_CLAUSE.split(text)[0]


def _named(match: re.Match[str], what: str) -> Iterator[tuple[str, float]]:
    name, aside = match["name"].strip('"“”*'), match["aside"]
    yield f"{name}: {what}", NAMED
    if aside and "," not in aside:
        short, long = sorted((name, aside), key=len)
        if " " not in short:
            yield f"{short}: {what}", NAMED
            yield f"{short}: {long}, {what}", NAMED


def _tidy(clause: str) -> str:
    def article(match: re.Match[str]) -> str:
        following = match[2]
        vowel = (
            following[0] in "AEFHILMNORSX8" if following[:2].isupper() else re.match(r"(?i)[aeio]|u(?!ni|s)", following)
        )
        return match[1] + ("n " if vowel else " ")

    head = re.match(rf"{_NAME} \([A-Z][\w-]+\)|", clause)
    kept = head.end() if head else 0  # a method's own abbreviation is its name
    return clause[:kept] + _PRAISE.sub(article, _ABBREVIATION.sub("", clause[kept:]))


def _stands_alone(prefix: str, form: float, cleanness: float) -> bool:
    needs_verb = form in (CLAIM, BACKGROUND) or re.match(r"(?:how|whether|why|if|what)\b", prefix)
    return cleanness > 1 or not needs_verb or has_verb(prefix)


def _clarity(candidate: str) -> float:
    """A headline is read alone: it cannot point back at other sentences, or say enough in four words."""
    return (0.55 if _POINTS_BACK.search(candidate) else 1) * (0.4 if len(candidate.split()) < 5 else 1)


def _content(text: str) -> list[str]:
    return [singular(word) for word in words(text) if word not in STOP_WORDS]


def _word_weights(split: list[str]) -> dict[str, float]:
    """Words that recur, or that open the abstract, are the ones a title would hold."""
    counts = Counter(word for sentence in split for word in set(_content(sentence)))
    opening = set(_content(split[0]))
    return {word: 0.35 + math.log(count) + 0.4 * (word in opening) for word, count in counts.items()}


def _coverage(candidate: str, weights: dict[str, float]) -> float:
    return math.fsum(weights.get(word, 0) for word in set(_content(candidate))) / (len(candidate.split()) + 22)

"""Derives a headline for an abstract that has no title: the ranker's choice among the statements that stand alone."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from digest.enrich.summaries.grammar import FINITE, OUTLOOK, has_verb, opens_dangling, points_back
from digest.enrich.summaries.ranker import Features, features_of, score
from digest.enrich.summaries.sentences import LONGEST_SENTENCE, Abstract, Sentence, content
from digest.enrich.summaries.statements import Statement, statements, without_authors
from digest.text.latex import plain
from digest.text.phrases import phrases
from digest.text.words import capitalised

# Past the first number of characters a statement loses worth. Past the second it is taken only for want of another.
LIMIT, HARD_LIMIT = 160, 170
# Only a text with no sentence's end in so many characters is broken off.
LONGEST = 400
# What each flaw takes from a score, which is about the share of the title's words that a statement holds.
OVER_LIMIT, TOO_LONG, LEANING, BACKGROUND, A_DETAIL = 0.03, 0.25, 0.3, 0.25, 0.1
# In "a model that maps reefs", the clause says which model is meant.
LESS_DEFINITE = 0.045
# A headline is doubtful with this much of flaws.
DOUBTFUL = 0.1
# With this score it is as clear as a title.
AS_A_TITLE = 0.6
# A headline that holds less of the subject than this is doubtful.
LEAST_SHARE = 0.2
# A key phrase of several words counts for so much more if the abstract repeats it.
REPEATED = 1.4

_AFTERTHOUGHT = re.compile(
    r"(?i)^(?:further|moreover|addition|in addition|finally|second|third|then|next)|\b(?:also|then|further)\b"
)
_TAKES_AS_KNOWN = re.compile(
    r"""(?i)\b(?: (?:the|our)\ (?:method(?:ology)?|approach|model|results?|framework|problem)\b(?!\ (?:of|for|that))
    | both\ \w+s\b(?!\ and) | our\ (?:proposed|experimental|final|solution) | ^the\ [\w-]+[^e]ed\ \w+s\b
    | ^(?:\S+\ ){0,3}(?:experiments|evaluations)\b | our\ (?:key|main)
    | \bthe\ (?:first|second|third)\ (?:scenario|stage|step|case|part|experiment) )""",
    re.VERBOSE,
)
_FIGURE = re.compile(r"(?<![\w.-])\d")
_PROCEDURE = re.compile(
    r"(?:\bwere|\bwas|\bwill be|^[Ww]e) "
    r"(?:used|collected|recruited|extracted|applied|included|enrolled|searched|divided)"
    r"|^[Ww]e (?:evaluate|validate|release|test|train|illustrate) |^(?:To|In order to|Suppose) "
)
_TAKEN_BACK = re.compile(r"(?:However|But|Yet|In contrast|By contrast|Nevertheless|Conversely)\b")


class Candidate(NamedTuple):
    statement: Statement
    sentence: Sentence
    flaws: float


class Headline(NamedTuple):
    text: str
    sentence: int  # the one that it came from
    key_phrase: str
    clarity: float  # from 0, where it is doubtful, to 1


def headline_of(abstract: Abstract) -> Headline:
    def worth(candidate: Candidate) -> float:
        return score("headline", headline_features(candidate, abstract)) - candidate.flaws

    found = list(candidates(abstract))
    if not found:
        return Headline(_at_most(plain(abstract.sentences[0].text) or abstract.text), 0, "", clarity=0.0)
    short = [candidate for candidate in found if len(candidate.statement.text) <= HARD_LIMIT]
    # Background may be the very view that the paper refutes.
    own = [candidate for candidate in found if not abstract.is_background(candidate.sentence)]
    if not own and abstract.own_work:
        sentence = abstract.sentences[abstract.own_work]
        own = [Candidate(Statement(plain(sentence.text).rstrip("."), "whole"), sentence, A_DETAIL)]
    best = max([c for c in short if c.flaws < BACKGROUND] or own or found, key=worth)
    text = _at_most(capitalised(without_authors(best.statement.text)))
    names_subject = abstract.key_phrase_in(text) and abstract.share_of_subject(abstract.words_of(text)) >= LEAST_SHARE
    is_doubtful = best.flaws >= DOUBTFUL or not names_subject
    clarity = 0.0 if is_doubtful else round(min(1, max(0.1, worth(best) / AS_A_TITLE)), 2)
    label = _label(text, abstract) if is_doubtful and best.statement.form != "named" else ""
    if label:
        return Headline(f"{label}: {text}", best.sentence.position, label, clarity)
    return Headline(text, best.sentence.position, _key_phrase(text, abstract), clarity)


def headline_features(candidate: Candidate, abstract: Abstract) -> Features:
    statement = candidate.statement
    form = {f"form {statement.form}": 1.0, "lost a tail": float(bool(statement.tail))}
    return features_of(statement.text, candidate.sentence, abstract) | form


def candidates(abstract: Abstract) -> Iterator[Candidate]:
    for sentence in abstract.sentences:
        if sentence.is_aside or len(sentence.text) > LONGEST_SENTENCE or sentence.is_cut_off:
            continue
        text = plain(sentence.text)
        as_it_is = [Statement(text.rstrip("."), "whole")]
        for statement in statements(text, abstract) if abstract.is_english else as_it_is:
            if not _lacks_a_verb(statement, sentence):
                yield Candidate(statement, sentence, _flaws(statement, sentence, abstract))


def _lacks_a_verb(statement: Statement, sentence: Sentence) -> bool:
    """As in "To assess falls." or "A cohort study.", which only a structured abstract has."""
    if statement.form != "whole" or sentence.role not in ("aim", "methods", "background", "other"):
        return False
    return (statement.text.startswith(("To ", "to ")) and not sentence.is_own_work) or not has_verb(statement.text)


def _flaws(statement: Statement, sentence: Sentence, abstract: Abstract) -> float:
    text, following = statement.text, abstract.sentences[sentence.position + 1 : sentence.position + 2]
    flaws = 0.0
    if len(text) > LIMIT:
        flaws += OVER_LIMIT + TOO_LONG * (len(text) - LIMIT) / 100
    if statement.tail.startswith(" that "):
        flaws += LESS_DEFINITE
    if opens_dangling(text) or points_back(text):
        flaws += LEANING
    is_half_a_contrast = following and _TAKEN_BACK.match(following[0].text) and statement.form in ("whole", "claim")
    if abstract.is_background(sentence) or is_half_a_contrast:
        flaws += BACKGROUND
    if _AFTERTHOUGHT.search(sentence.text[:60]) or _TAKES_AS_KNOWN.search(text) or len(_FIGURE.findall(text)) > 2:
        flaws += A_DETAIL
    if _PROCEDURE.search(text) or OUTLOOK.search(text) or (sentence.role == "methods" and statement.form == "whole"):
        flaws += A_DETAIL
    return flaws


def _label(headline: str, abstract: Abstract) -> str:
    """The paper's key phrase, to lead a line that may not tell its subject. Empty if the line opens with it."""
    label = next((phrase for phrase in abstract.key_phrases if " " in phrase), next(iter(abstract.key_phrases), ""))
    return "" if label.lower() in headline[: len(label) + 4].lower() else capitalised(label)


def _at_most(text: str) -> str:
    if len(text) <= LONGEST:
        return text
    return (textwrap.shorten(text, LONGEST, placeholder="") or text[:LONGEST]) + "…"


def _key_phrase(headline: str, abstract: Abstract) -> str:
    """The noun phrase of the headline that says most of the subject. The name before a colon says none."""
    whole = abstract.text.lower()

    def worth(phrase: str, phrase_ends: int) -> float:
        share, split = abstract.share_of_subject(content(phrase)), phrase.split()
        if whole.count(phrase.lower()) > 1:
            return share * (REPEATED if split[1:] else 1)
        may_have_verb = (
            not phrase_ends or FINITE.intersection(split) or any(word.endswith(("ing", "s")) for word in split[:-1])
        )
        return 0 if may_have_verb else share

    found = phrases(None, headline.partition(": ")[2] or headline).values() if abstract.is_english else ()
    worths = {p.spellings[0]: worth(p.spellings[0], p.ends_run) for p in found if p.spellings[0] in headline}
    return max(worths, key=worths.__getitem__, default="")

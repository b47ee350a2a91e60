"""Picks the sentence that says what a paper adds, and the one that states its key result."""

import re

from digest.enrich.summaries.grammar import AUTHORS, OUTLOOK, THIS_WORK, opens_dangling, points_back, without_lead_in
from digest.enrich.summaries.ranker import score, sentence_features
from digest.enrich.summaries.sentences import LONGEST_SENTENCE, Abstract, Sentence, content
from digest.text.vocabulary import GENERAL_NOUNS
from digest.text.words import has_figure

# A sentence repeats a headline that has this share of its words, and says nothing with fewer words than the second.
REPEATS, FEWEST_WORDS = 0.75, 2
# In log-odds: what the whole subject adds to a takeaway, and a figure or a reported outcome to a finding.
ON_SUBJECT, FIGURE, OUTCOME = 6.0, 1.5, 2.0
# What a sentence loses for pointing back, and for each hundred characters past the second number.
LEANING, LENGTHY, SHORT_ENOUGH = 2.5, 1.5, 180
# A key result has at least these log-odds.
A_RESULT = 2.5
# Without a figure or the subject it has so many content words. "Experiments strongly support our theory" has too few.
RESULT_WORDS = 5
# Past these, a takeaway is chosen by its subject alone.
SURELY_FOUND = 4.0
_BY_ROLE = {"background": -9.0, "aim": -9.0, "methods": -9.0, "results": 3.0, "conclusion": 2.5}

_HARMLESS_LEAD_IN = re.compile(rf"(?i)(?:In {THIS_WORK}|Here),? we\b")
_PROPOSES = re.compile(
    rf"\b(?i:{AUTHORS} (?:propos|introduc|present|develop)e?s? )"
    r"(?!(?:that|evidence|data|(?:the )?(?:results|findings))\b)"
)
_OUTCOME = re.compile(
    r"(?i)\b(?:outperform|surpass|achiev|we (?:show|f[io]u?nd|prove)|(?:show|reveal|indicate|demonstrate)\w* that"
    r"|by \d[\d.]* ?%)"
)
# Who took part is no finding, though it stands under "Results".
_SAMPLE = re.compile(
    r"""(?i)\b(?: (?:mean|median|average)\ (?:\(\S+\)\ )?age | %\)?\ (?:were\ )?(?:females?|males?|women|men)\b
    | \d.*\ (?:were|was)\ (?:included|enrolled|recruited|eligible|screened|randomi[sz]ed)
    | met\ (?:the\ |our\ )?inclusion
    | ^a\ total\ of | ^we\ (?:included|enrolled|recruited)\  )""",
    re.VERBOSE,
)
# Under a headline, "It" is the paper's own method. Nothing there says who "They" are.
_NEEDS_THE_ONE_BEFORE = re.compile(r"(?:They|Their|On the other hand|In contrast|Conversely)\b")


def takeaway_and_result(abstract: Abstract, headline: str, taken: int | None) -> tuple[str | None, str | None]:
    """What a paper proposes, or else what it found. Neither repeats the headline, or the sentence `taken` for that."""
    said = content(headline)
    texts = {
        sentence: sentence.text if _HARMLESS_LEAD_IN.match(sentence.text) else without_lead_in(sentence.text)
        for sentence in abstract.sentences
        if not sentence.is_aside and sentence.position != taken and _adds_to(said, sentence)
    }
    findings = {sentence: _as_finding(sentence, text, abstract) for sentence, text in texts.items()}
    alone = [sentence for sentence, text in texts.items() if not opens_dangling(text)]
    proposals = [s for s in alone if not s.role and _PROPOSES.search(s.text) and not points_back(texts[s])]

    def as_takeaway(sentence: Sentence) -> float:
        is_conclusion = sentence.role == "conclusion" and not OUTLOOK.search(sentence.text)
        return (
            min(findings[sentence], SURELY_FOUND)
            + ON_SUBJECT * abstract.share_of_subject(sentence.words)
            + is_conclusion
        )

    def as_result(sentence: Sentence) -> float:
        on_subject = ON_SUBJECT / 2 * abstract.share_of_subject(sentence.words)
        return (
            findings[sentence] + FIGURE * has_figure(sentence.text) + on_subject - LEANING / 2 * (sentence not in alone)
        )

    opens_own_work = [s for s in proposals if s.position <= (abstract.own_work or 0) + 2]
    chosen = next(iter(opens_own_work), None) or max(alone, key=as_takeaway, default=None)
    others = (s for s, text in texts.items() if s is not chosen and _may_be_result(text, headline, abstract))
    result = max(others, key=as_result, default=None)
    return texts[chosen] if chosen else None, texts[result] if result and as_result(result) >= A_RESULT else None


def _may_be_result(text: str, headline: str, abstract: Abstract) -> bool:
    """It stands under the headline alone. Without a figure, it must be specific and need no glossary."""
    said = content(text)
    is_specific = len(said - GENERAL_NOUNS) >= RESULT_WORDS or not said.isdisjoint(abstract.heaviest)
    unexplained = content(" ".join(abstract.long_forms)) - abstract.words_of(headline)
    is_informative = has_figure(text) or (is_specific and said.isdisjoint(unexplained))
    return is_informative and not _NEEDS_THE_ONE_BEFORE.match(text)


def _adds_to(said: set[str], sentence: Sentence) -> bool:
    specific = sentence.words - GENERAL_NOUNS
    says_something = len(specific) >= FEWEST_WORDS or has_figure(sentence.text)
    return says_something and len(sentence.words & said) <= REPEATS * len(sentence.words)


def _as_finding(sentence: Sentence, text: str, abstract: Abstract) -> float:
    """Log-odds that it tells what was found, less what makes it hard to read by itself."""
    text = text[:LONGEST_SENTENCE]
    odds = min(3.0, score("finding", sentence_features(sentence, abstract))) + _BY_ROLE.get(sentence.role, 0)
    if abstract.is_background(sentence):
        odds += _BY_ROLE["background"] / 2
    if _OUTCOME.search(text):
        odds += OUTCOME
    if OUTLOOK.search(text):
        odds -= 2 * OUTCOME
    if _SAMPLE.search(text):
        odds += _BY_ROLE["methods"]
    return odds - LEANING * points_back(text) - LENGTHY * max(0, len(text) - SHORT_ENOUGH) / 100

"""Picks the sentence that states a paper's contribution, and the one that states its key result."""

import re

from digest.text.words import sentences

# Cues are sought this far into a sentence, which bounds the time that the patterns can take.
LONGEST_SENTENCE = 800

SUBJECT = (
    r"(?:we|i|(?:this|our|the present) (?:[\w-]+ ){0,2}?"
    r"(?:paper|work|study|article|report|survey|review|research|thesis|note|chapter|manuscript|letter))"
    r"(?: (?:\w+ly|also|first|further|then|thus|therefore|hence|here|now|have|will|instead))*"
)
MAKES = (
    r"(?:propos|introduc|present|develop|design|releas|creat|construct|devis|contribut|describ|unveil|provid|offer|"
    r"formulat|deriv|establish|curat|conduct|perform|build|built|report)(?:e|es|ed|s)?"
)
STUDIES = (
    r"(?:(?:investigat|explor|examin|analy[sz]|evaluat|assess|address|tackl|consider|revisit|survey|review|"
    r"characteri[sz]|discuss)(?:e|es|ed|s)?|study|studies|studied|focus(?:es)? on)"
)
FINDS = r"(?:(?:show|demonstrat|prov|find|found|argu|reveal|discover|observ|identif[yi]|uncover)(?:e|es|ed|s)?)"

_CUES = (
    (re.compile(rf"\b{SUBJECT} (?:propos|introduc|present)", re.I), 5.0),
    (re.compile(rf"\b{SUBJECT} {MAKES}\b", re.I), 4.0),
    (re.compile(rf"\b{SUBJECT} (?:{STUDIES}|{FINDS})\b", re.I), 3.5),
    (re.compile(r"\b(?:is|are) (?:proposed|presented|introduced)\b|\b(?:aim|goal|purpose) of this\b", re.I), 3.0),
    (re.compile(rf"\b{SUBJECT} \w+", re.I), 2.5),
    (re.compile(r"\b(?:our|results|conclusions?)\b", re.I), 1.5),
)
_SIGNPOST = re.compile(r"\b(?:in this \w+|here\b|to (?:address|this end|bridge|tackle|overcome|fill))", re.I)
_AFTERTHOUGHT = re.compile(
    r"^(?:further|moreover|addition|in addition|finally|second|third|then)|\bwe (?:also|further|then)\b", re.I
)
_AVAILABILITY = re.compile(r"https?://|github\.|\b(?:code|data)\b.*\b(?:available|released)\b", re.I)
_OUTCOME = re.compile(
    r"\b(?:outperform|surpass|achiev|improv|reduc|exceed|boost|attain|yield|reach|gains?\b|faster|state-of-the-art)",
    re.I,
)
_EVIDENCE = re.compile(
    rf"\b(?:we {FINDS}|(?:results?|experiments?|evaluations?|findings|analys[ie]s)\b.{{0,120}}\b(?:{FINDS}|"
    rf"indicates?|suggests?))\b",
    re.I,
)
_FIGURE = re.compile(r"\d\s?(?:\\?%|x\b|×|\$?\\times|times\b|-fold|points\b|percent)|(?<![\w-])\d+\.\d")


def contribution_scores(split: list[str]) -> list[float]:
    scores = []
    for position, sentence in enumerate(whole[:LONGEST_SENTENCE] for whole in split):
        score = next((weight for cue, weight in _CUES if cue.search(sentence)), 0.0)
        score += 0.7 * bool(score and _SIGNPOST.search(sentence)) - 1.5 * bool(_AFTERTHOUGHT.search(sentence))
        score -= 4 * bool(_AVAILABILITY.search(sentence)) + 1.5 * (len(sentence) < 55)
        # Among contributions the first is the main one; with no cue at all, the opening is likeliest background.
        scores.append(score - 0.25 * position if score else -2.0 if position else -2.5)
    return scores


def takeaway_and_result(abstract: str) -> tuple[str, str | None]:
    split = sentences(abstract)
    scores = contribution_scores(split)
    chosen = scores.index(max(scores))
    result = max(split[chosen + 1 :], key=_result_score, default="")
    return split[chosen], result if _result_score(result) >= 2 else None


def _result_score(sentence: str) -> float:
    if "://" in sentence:
        return 0
    outcome, evidence = bool(_OUTCOME.search(sentence)), bool(_EVIDENCE.search(sentence))
    compared = bool(re.search(r"\b(?:outperform|surpass|achiev\w+ state)", sentence))
    return outcome + 2 * evidence + compared + 3 * bool((outcome or evidence) and _FIGURE.search(sentence))

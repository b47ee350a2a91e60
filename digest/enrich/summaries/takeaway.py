"""Picks the sentence that says what a paper adds, and the one that states its key result."""

import math
import re
from collections.abc import Mapping

from digest.enrich.summaries.grammar import FINDS, THIS_WORK, opens_dangling, points_back, without_lead_in
from digest.enrich.summaries.sentences import LONGEST_SENTENCE, Sentence, content, word_weights

# A sentence repeats a headline that has this share of its words.
REPEATS = 0.75
SHORT_SENTENCE = 55
# A structured abstract's conclusion beats any cue.
CONCLUSION = 9.0
# One word of outcome, such as "improves", scores less than this.
A_RESULT = 2

_HARMLESS_LEAD_IN = re.compile(rf"(?:In {THIS_WORK}|Here),? we\b")
_OUTCOME = re.compile(
    r"\b(?:outperform|surpass|achiev|improv|reduc|exceed|boost|attain|yield|reach|gains?\b|faster|state-of-the-art|"
    r"increased|decreased|declined|(?:higher|lower|greater|more likely|less likely) (?:in|than|to)|associated with)",
    re.I,
)
_EVIDENCE = re.compile(
    r"\bwe (?:show|found|find|demonstrate|prove|observe)"
    rf"|\b(?:results?|experiments?|evaluations?|findings|analys[ie]s)\b.{{0,120}}\b{FINDS}\b",
    re.I,
)
_COMPARED = re.compile(r"\b(?:outperform|surpass|achiev\w+ state)")
_FIGURE = re.compile(r"\d\s?(?:\\?%|x\b|×|\$?\\times|times\b|-fold|points\b|percent)|(?<![\w-])\d+\.\d")


def takeaway_and_result(split: list[Sentence], headline: str, taken: int | None) -> tuple[str | None, str | None]:
    """Each says more than the headline does, and is not the sentence `taken` for that unless there is no other."""
    said = content(headline)
    free = {s: _opened(s.text) for s in split if not s.is_aside and len(s.words & said) <= REPEATS * len(s.words)}
    alone = [sentence for sentence, text in free.items() if not opens_dangling(text)]
    if others := [sentence for sentence in alone if sentence.position != taken]:
        alone, free = others, {sentence: text for sentence, text in free.items() if sentence.position != taken}
    if not alone:
        return None, None
    own_work = next((s.position for s in split if s.contribution), -1)
    findings = {s: _finding(s) for s in free if s.position > own_work or s.role == "results"}
    results = sorted(findings, key=lambda s: (s not in alone) - findings[s])
    weights = word_weights(split)
    chosen = max(alone, key=lambda s: _as_takeaway(s, weights, own_work, findings.get(s, 0)) - 1.5 * (s in results[:1]))
    result = next((s for s in results if s is not chosen), None)
    return free[chosen], free[result] if result and findings[result] >= A_RESULT else None


def _opened(sentence: str) -> str:
    return sentence if _HARMLESS_LEAD_IN.match(sentence) else without_lead_in(sentence)


def _as_takeaway(sentence: Sentence, weights: Mapping[str, float], own_work: int, finding: float) -> float:
    """Among contributions the first is the main one. What comes before the authors speak of theirs is background."""
    if sentence.role == "conclusion":
        return CONCLUSION
    on_subject = math.fsum(weights[word] for word in sentence.words) / (len(sentence.words) + 8)
    stated = max(sentence.contribution, min(finding, 3), 2.5 * (sentence.position > own_work))
    flaws = (len(sentence.text) < SHORT_SENTENCE) + points_back(without_lead_in(sentence.text))
    return stated + 4 * on_subject - 0.2 * min(6, abs(sentence.position - own_work)) - 1.5 * flaws


def _finding(sentence: Sentence) -> float:
    if sentence.role in ("background", "aim", "methods", "other"):
        return 0
    text = sentence.text[:LONGEST_SENTENCE]
    outcome, evidence = bool(_OUTCOME.search(text)), bool(_EVIDENCE.search(text))
    figure = (outcome or evidence) and bool(_FIGURE.search(text))
    return outcome + 2 * evidence + bool(_COMPARED.search(text)) + 3 * figure + 7 * (sentence.role == "results")

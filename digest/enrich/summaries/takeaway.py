"""Chooses the sentence that says what was done, and the one that says what was found."""

import re
from typing import NamedTuple

from digest.enrich.summaries.grammar import THIS_WORK, needs_another_sentence, without_lead_in
from digest.enrich.summaries.ranker import Features, features_of, score
from digest.enrich.summaries.sentences import Abstract, Sentence, content
from digest.text.vocabulary import GENERAL_NOUNS
from digest.text.words import has_figure

# A finding has at least these log-odds of stating a main result.
A_FINDING = -0.2
# Without a figure, it has so many words beyond those of all research: "Experiments support our theory" has too few.
SPECIFIC_WORDS = 3

_HARMLESS_LEAD_IN = re.compile(rf"(?i)(?:In {THIS_WORK}|Here),? we\b")
# Authors put the description of their sample under Results, so the fit cannot learn that it is no finding.
_SAMPLE = re.compile(r"(?i)\b(?:mean|median|average) age\b|\bwere (?:included|enrolled|recruited)\b|^a total of")


class Choice(NamedTuple):
    text: str
    sentence: Sentence
    features: Features


def takeaway_and_finding(abstract: Abstract, headline: str, taken: int | None) -> tuple[str | None, str | None]:
    """`taken` is the sentence that a derived headline came from. With none, the headline is the title."""
    title = headline if taken is None else ""
    choices = []
    for sentence in abstract.sentences:
        if sentence.position != taken and _adds_to(headline, sentence):
            text = shown_part(sentence)
            choices.append(Choice(text, sentence, features_of(text, sentence, abstract, title)))
    if title:
        takeaway = _takeaway(_self_contained(choices, title, follows_work=False), abstract, must_say=True)
        shown = f"{title} {takeaway.text if takeaway else ''}"
        finding = _finding([choice for choice in choices if choice is not takeaway], shown)
    else:  # the headline has said what was done, so the finding has the first choice
        finding = _finding(choices, headline)
        others = [choice for choice in choices if choice is not finding]
        takeaway = _takeaway(_self_contained(others, headline, follows_work=True), abstract, must_say=not finding)
    return takeaway.text if takeaway else None, finding.text if finding else None


def _self_contained(choices: list[Choice], shown: str, follows_work: bool) -> list[Choice]:
    return [choice for choice in choices if not needs_another_sentence(choice.text, shown, follows_work)]


def _takeaway(choices: list[Choice], abstract: Abstract, must_say: bool) -> Choice | None:
    """Background serves only where something must be said, and there is nothing else."""
    own = [choice for choice in choices if not abstract.is_background(choice.sentence)]
    if must_say and not own:
        own = choices
    return max(own, key=lambda choice: score("takeaway", choice.features), default=None)


def _finding(choices: list[Choice], shown: str) -> Choice | None:
    alone = _self_contained(choices, shown, follows_work=True)
    return max(filter(_states_a_result, alone), key=lambda choice: score("finding", choice.features), default=None)


def _states_a_result(choice: Choice) -> bool:
    """The authors' own "we show that" is enough, wherever it stands. An outlook never is."""
    features = choice.features
    is_specific = features["a figure"] or len(choice.sentence.words - GENERAL_NOUNS) >= SPECIFIC_WORDS
    if not is_specific or _SAMPLE.search(choice.text):
        return False
    if features["a claim"] and not features["is background"]:
        return True
    return score("finding", features) >= A_FINDING and not features["an outlook"]


def shown_part(sentence: Sentence) -> str:
    return sentence.text if _HARMLESS_LEAD_IN.match(sentence.text) else without_lead_in(sentence.text)


def _adds_to(headline: str, sentence: Sentence) -> bool:
    """Whether it is whole, is about the research, and says something that the headline does not."""
    if sentence.is_aside or sentence.is_cut_off:
        return False
    if has_figure(sentence.text):
        return bool(sentence.words)
    return len(sentence.words) > 1 and bool(sentence.words - GENERAL_NOUNS - content(headline))

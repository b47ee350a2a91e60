from itertools import pairwise

import pytest

from digest.enrich.summaries.sentences import content, read_sentences, word_weights


def contribution(sentence, label=None):
    text = f"BACKGROUND: Reefs bleach. {label}: {sentence}" if label else sentence
    return read_sentences(text)[-1].contribution


def test_cues_from_the_surest_to_none():
    openings = ["Here we propose", "We propose", "We aim at", "We build", "We study", "We count", "Divers count"]
    scores = [contribution(f"{opening} reef maps.") for opening in openings]
    assert all(one > other for one, other in pairwise(scores)) and scores[-1] == 0


@pytest.mark.parametrize("afterthought", ["Finally, we build reef maps.", "We also build reef maps."])
def test_an_afterthought_counts_for_less(afterthought):
    assert contribution(afterthought) < contribution("We build reef maps.")


def test_a_cue_counts_by_its_section():
    scores = [contribution("We build reef maps.", label) for label in ("AIM", "RESULTS", "METHODS", "FUNDING")]
    assert all(one > other for one, other in pairwise(scores))


def test_an_infinitive_states_an_aim_only_under_that_label():
    assert contribution("To map reefs.", "AIM") > 0
    assert contribution("To map reefs.") == contribution("Reefs are unmapped.", "AIM") == 0


@pytest.mark.parametrize(
    "aside",
    [
        "See https://example.org/reefs.",
        "See github.com/example/reefs.",
        "Maps © Fiction.",
        "The code will be released.",
        "Further work is needed.",
    ],
)
def test_links_notices_and_calls_for_research_are_asides(aside):
    assert [sentence.is_aside for sentence in read_sentences(f"We map reefs. {aside}")] == [False, True]


def test_content_is_neither_a_stop_word_nor_a_number():
    assert content("The 40 reefs") == {"reef"}


@pytest.mark.parametrize(
    ("text", "heavier", "lighter"),
    [
        ("It is. Of coral. Of coral and algae.", "coral", "algae"),
        ("Of coral. Of algae.", "coral", "algae"),
        ("It is. Of algae. We study coral.", "coral", "algae"),
        ("It is. We study coral. It is. It is. It is. We build algae.", "coral", "algae"),
        ("Of Samoa and algae.", "samoa", "algae"),
        ("Of plankton and algae.", "plankton", "algae"),
        ("Of a lagoon and a degree.", "lagoon", "degree"),
        ("Of a lagoon, boiled.", "lagoon", "boiled"),
    ],
)
def test_the_words_that_a_title_is_likely_to_have(text, heavier, lighter):
    weights = word_weights(read_sentences(text))
    assert weights[heavier] > weights[lighter]


def test_a_word_weighs_less_in_a_longer_abstract():
    short, long = (word_weights(read_sentences("Of coral." + " It is." * more))["coral"] for more in (0, 5))
    assert short > long

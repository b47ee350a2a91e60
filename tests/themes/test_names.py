import numpy as np
import pytest

from digest.model import Work
from digest.text.abbreviations import Glossary, defined_terms
from digest.themes.names import core_of, is_name, keys_of, spelling, without_vaguer_words
from digest.themes.outline import key_of, load_outline
from digest.themes.usage import Use
from tests.support.fiction import abstracts
from tests.support.grouping import theme, usage_of


@pytest.mark.parametrize(
    ("key", "keyness", "ends", "starts", "expected"),
    [
        ("shade cloth", 0.2, 1, 1, True),
        ("shade cloth", 0.1, 1, 1, False),
        ("shade cloth", 0.9, 0.1, 1, False),
        ("shade cloth", 0.9, 1, 0.1, False),
        ("grokking", 0.1, 1, 1, True),
        ("jailbreak", 0.3, 1, 1, True),
        ("translationese", 0.5, 1, 1, True),
        ("translationese", 0.3, 1, 1, False),
        ("NMDA", 0.3, 1, 1, True),
        *((word, 0.9, 1, 1, False) for word in ("cell", "slide", "echo", "world", "tree", "sign", "instruction")),
        *((key, 0.9, 1, 1, False) for key in ("model behavior", "web of science", "Scopus database", "odds ratios")),
    ],
)
def test_a_name_is_a_whole_phrase_or_a_term_of_art_that_papers_are_about(key, keyness, ends, starts, expected):
    assert is_name(key_of(key), Use(np.array([0]), np.array([keyness]), ends, starts), load_outline()) == expected


def test_a_word_gives_way_only_to_a_phrase_with_the_same_papers():
    usage = usage_of([*abstracts(5, 0, "wildfire smoke"), *abstracts(5, 0, "coral reefs")])
    assert without_vaguer_words(["smoke", "wildfire smoke", "coral"], usage) == ["wildfire smoke", "coral"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("watermark", "watermarking", True),
        ("person", "personalization", False),
        ("coral reef", "coral reef model", True),
        ("coral reef", "coral reef fish", False),
        ("reef model", "reef design", False),
    ],
)
def test_names_with_one_core(one, other, same):
    assert (core_of(one) == core_of(other)) == same


def test_a_theme_draws_papers_by_its_phrases_or_else_by_its_name():
    assert keys_of(theme("krill", subject="Coral reefs"), Glossary([])) == ("krill",)
    assert keys_of(theme(subject="Coral reefs and krill"), Glossary([])) == ("coral reef", "krill")
    assert keys_of(theme("grpo variant", subject="GRPO variants"), Glossary([])) == ("GRPO variant",)
    assert keys_of(theme(), Glossary([])) == ()


FLOW = "Of assisted gene flow (AGF)."


@pytest.mark.parametrize(
    ("key", "texts", "name"),
    [
        (
            "coral reef",
            ["Of a coral reef.", "Of a coral reef.", "Of a coral reef.", "Of coral reefs.", "Of coral reefs."],
            "coral reefs",
        ),
        ("coral reef", ["Of a Coral Reef.", "Of a Coral Reef.", "Of a coral reef."], "coral reef"),
        ("coral reef", ["Of Coral Reefs.", "Of a coral reef."], "Coral Reefs"),
        ("assisted gene flow", ["Of Assisted Gene Flow (AGF)."], "assisted gene flow"),
        (key_of("Alzheimers disease"), ["Of Alzheimers disease."], "Alzheimer's disease"),
        ("pm2 5", ["Of PM2.5."], "PM2.5"),
        ("gene flow", ["Of Mendelian gene flow (MGF)."], "gene flow"),
        ("mendelian gene flow", ["Of Mendelian gene flow (MGF)."], "Mendelian gene flow"),
        ("assisted gene flow", [FLOW, "Of AGF.", "Of AGF."], "assisted gene flow"),
        ("assisted gene flow trial", [FLOW, "Of AGF trials.", *["Of assisted gene flow trials."] * 2], "AGF trials"),
        ("assisted gene flow trial", [FLOW, "Of assisted gene flow trials."], "assisted gene flow trials"),
        ("assisted coral gene flow", ["Of assisted coral gene flow (ACGF).", "Of ACGF.", "Of ACGF."], "ACGF"),
        (
            "assisted coral gene flow",
            ["Of assisted coral gene flow (ACGF).", "Of ACGF, or assisted coral gene flow."],
            "assisted coral gene flow",
        ),
    ],
)
def test_a_name_is_spelled_as_its_authors_do(key, texts, name):
    glossary = Glossary([(*pair, 9) for text in texts for pair in defined_terms(text)])
    assert spelling(key, [Work(abstract=text) for text in texts], glossary, load_outline()) == name


def test_a_titles_capitals_are_not_kept():
    assert spelling("coral reef", [Work(title="On Coral Reefs")], Glossary([]), load_outline()) == "coral reefs"

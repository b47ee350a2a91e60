import numpy as np
import pytest

from digest.model import Work
from digest.text.abbreviations import Glossary, defined_terms
from digest.themes.describe import Description, descriptions, keywords, with_second
from digest.themes.names import clarity, core_of, keys_of, spelling, without_vaguer_words
from digest.themes.usage import Use, code_of
from tests.support.fiction import abstracts
from tests.support.grouping import theme, usage_of


@pytest.mark.parametrize(
    ("key", "keyness", "ends", "starts", "expected"),
    [
        ("coral reef", 0.2, 1, 1, 1),
        ("coral reef", 0.1, 1, 1, 0),
        ("coral reef", 0.9, 0.1, 1, 0),
        ("coral reef", 0.9, 1, 0.1, 0),
        ("coral", 0.9, 1, 1, 1),
        ("coral", 0.3, 1, 1, 0.5),
        ("coral", 0.2, 1, 1, 0),
        ("degree", 0.9, 1, 1, 0),
    ],
)
def test_a_name_is_a_whole_phrase_that_papers_are_about(key, keyness, ends, starts, expected):
    assert clarity(key, Use(np.array([0]), np.array([keyness]), ends, starts)) == expected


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
    assert spelling(key, [Work(abstract=text) for text in texts], glossary) == name


def test_a_titles_capitals_are_not_kept():
    assert spelling("coral reef", [Work(title="On Coral Reefs")], Glossary([])) == "coral reefs"


def described(key, about=range(20), precision=1.0, clear=1.0):
    return Description(key, np.isin(np.arange(20), about) * 1.0, precision, clear)


def test_a_description_is_worth_less_if_it_is_less_true_less_telling_or_less_clear():
    worse = [described("a", about=range(10)), described("a", precision=0.5), described("a", clear=0.5)]
    assert all(each.worth < described("a").worth for each in worse)


def test_a_phrase_is_telling_among_the_groups_peers():
    usage, members = usage_of(abstracts(8, 0, "coral reefs")), np.arange(4)
    (among_all,), (among_own,) = (descriptions(members, ["coral reef"], usage, peers) for peers in (None, members))
    assert among_all.precision == pytest.approx(0.5, abs=0.1) and among_own.precision == 1


REST = range(12, 20)


@pytest.mark.parametrize(
    ("second", "joins"),
    [
        (described("krill", REST), True),
        (described("krill", REST, precision=0.3), False),
        (described("krill", range(17, 20)), False),
        (described("krill", range(8)), False),
        (described("krill", range(9, 13), clear=0.5), False),
        (described("antarctic continental shelf krill population", REST), False),
        (described("whale", REST), False),
        (described("reef fish", REST), False),
    ],
)
def test_a_second_phrase_joins_a_name_if_it_covers_the_other_papers(second, joins):
    first = described("coral reef", range(12))
    assert len(with_second(first, [first, second], taken={code_of("whale")})) == 1 + joins


def test_keywords_are_few_and_say_something_new():
    keys = ["reef", "deep coral reef", "reef fish", "fish", *"abcdefg"]
    assert keywords(["coral reef"], list(map(described, keys))) == ["reef fish", *"abcde"]

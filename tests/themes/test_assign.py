"""The rules by which themes are founded, split and filled, on fictional pools."""

from dataclasses import replace

import numpy as np
import pytest

from digest.themes.assign import Founder, _place, group
from digest.themes.features import weigh
from digest.themes.pool import Pool
from digest.themes.space import Terms, embed, points_of
from tests.support.fiction import SUBJECTS, abstracts
from tests.support.grouping import as_papers, features, theme

REEFS, SMOKE = "coral reefs", "wildfire smoke"
OTHERS = {key: theme(key, id=key) for key in ("battery degradation", "speech recognition", "robot grasping")}


def grouped(new, filed, *themes):
    """`filed` are in the theme "t", beside three other themes."""
    context = [*as_papers(filed, "t"), *(p for key in OTHERS for p in as_papers(abstracts(10, 0, key), key))]
    new = as_papers(new)
    return group(new, context, OTHERS | {t.id: t for t in themes}, features([*new, *context]), "2026-03-01")


@pytest.mark.parametrize(
    ("reefs", "kept", "parted"), [(12, "Coral reefs", "Wildfire smoke"), (6, "Wildfire smoke", "Coral reefs")]
)
def test_a_pair_splits_and_its_id_stays_with_the_larger_half(reefs, kept, parted):
    filed = [*abstracts(reefs, 0, REEFS), *abstracts(9, 0, SMOKE)]
    grouping = grouped(abstracts(1, 50, "robot grasping"), filed, theme("coral reef", SMOKE))
    assert [(t.name, t.id == "t", t.split_from) for t in grouping.themes] == [(kept, True, None), (parted, False, "t")]


@pytest.mark.parametrize("facts", [{"fixed": True}, {"revised_on": "2026-02-20"}])
def test_a_pair_that_the_operator_named_or_that_was_just_named_stays(facts):
    filed = [*abstracts(12, 0, REEFS), *abstracts(9, 0, SMOKE)]
    assert grouped(abstracts(1, 50, "robot grasping"), filed, theme("coral reef", SMOKE, **facts)).themes == []


@pytest.mark.parametrize(("today", "founded"), [(1, []), (2, [("Wildfire smoke", "t")])])
def test_one_new_paper_does_not_divide_a_theme(today, founded):
    filed = [*abstracts(12, 0, REEFS), *abstracts(9, 0, SMOKE)]
    grouping = grouped(abstracts(today, 50, SMOKE), filed, theme("coral reef"))
    assert [(t.name, t.split_from) for t in grouping.themes] == founded


def test_a_theme_that_takes_a_stray_from_another_was_not_split_from_it():
    grouping = grouped(
        abstracts(8, 50, SMOKE), [*abstracts(12, 0, REEFS), *abstracts(1, 0, SMOKE)], theme("coral reef")
    )
    assert [(t.name, t.split_from) for t in grouping.themes] == [("Wildfire smoke", None)]


def test_one_new_paper_founds_a_theme_with_those_that_had_none():
    context = as_papers([*abstracts(6, 0, SMOKE)])
    context += [p for key in OTHERS for p in as_papers(abstracts(10, 0, key), key)]
    new = as_papers(abstracts(1, 50, SMOKE))
    assert [t.name for t in group(new, context, OTHERS, features([*new, *context]), "").themes] == ["Wildfire smoke"]


@pytest.mark.parametrize(
    ("one", "other", "twins"),
    [
        ("coral reef", "reef", True),
        ("coral reef", "coral reef model", True),
        ("coral reef", "smoke reef", False),
        ("coral", "reef", False),
    ],
)
def test_twins_share_a_word_and_their_papers_or_a_core(one, other, twins):
    papers = as_papers(abstracts(36))
    assert Founder(Pool(papers, features(papers)), 0, {}, [], "")._are_twins(one, other) == twins


@pytest.mark.parametrize(("elsewhere", "themes"), [(0.9, 8), (0.3, 10)])
def test_a_crowded_edition_does_without_themes_whose_papers_fit_elsewhere(elsewhere, themes):
    fits = {f"t{n}": np.where(np.arange(20) // 2 == n, 1.0, elsewhere) for n in range(10)}
    assert len({paper.theme for paper in _place(as_papers(abstracts(20)), fits)}) == themes


def test_a_paper_knows_its_second_best_theme():
    (paper,) = _place(as_papers(abstracts(1)), {"a": np.array([0.6]), "b": np.array([0.9]), "c": np.array([0.1])})
    assert (paper.theme, paper.near_theme) == ("b", "a")


def about(name, texts):
    return [text.replace(REEFS, name) for text in texts]


def founded(texts, candidates=None):
    found = features(papers := as_papers(texts))
    return {t.name for t in group(papers, [], {}, replace(found, candidates=candidates or found.candidates), "").themes}


def test_a_general_word_founds_no_theme():
    texts = [*about("degree", abstracts(12, 0, REEFS)), *abstracts(12, 0, SMOKE), *abstracts(12, 0, "robot grasping")]
    assert founded(texts, ["degree", SMOKE]) == {"Wildfire smoke"}


def test_a_few_papers_are_worth_no_heading_in_a_large_pool_but_may_be_half_of_one():
    rest = [text for subject in SUBJECTS if subject != REEFS for text in abstracts(180, 0, subject)]
    names = founded([*rest, *abstracts(8, 0, REEFS), *about("kelp forests", abstracts(5, 50, REEFS))])
    assert "Coral reefs and kelp forests" in names and len(names) == 6


def test_a_second_best_theme_that_was_not_founded_after_all_is_forgotten():
    filed = as_papers(abstracts(6, 0, SMOKE))
    new = as_papers([*abstracts(8, 0, REEFS), *abstracts(8, 0, "robot grasping")])
    found = replace(features([*new, *filed]), candidates=["coral reef", SMOKE])
    grouping = group(new[:8], [*new[8:], *filed], {}, found, "")
    assert [t.name for t in grouping.themes] == ["Coral reefs"] and {p.near_theme for p in grouping.papers} == {None}


def pool_of(texts):
    papers = as_papers(texts)
    return Pool(papers, features(papers))


def test_a_paper_fits_a_name_by_using_it_and_by_lying_near_those_that_do():
    texts = abstracts(60)
    texts[1], texts[7] = (
        texts[1].replace(REEFS, "atolls"),
        texts[7].replace(REEFS, "atolls").replace("In trial", "By coral or reef, in trial"),
    )
    fit = pool_of(texts).fit(("coral reef",))
    about, mentions, near, far = fit[[13, 7, 1, 0]]
    assert about > 1.3 and mentions > 0.9 > near > 0.7 and far < 0.1


def test_a_name_of_one_paper_does_not_fit_it_by_that_alone():
    pool = pool_of([*abstracts(60), "Medieval ledgers record bread prices. We date a famine from medieval ledgers."])
    assert pool.fit(("medieval ledger",))[-1] <= 0.7


def test_a_name_that_most_papers_use_draws_less():
    few, many = (
        pool_of(
            [*abstracts(n, 0, REEFS), *abstracts(60 - n // 2, 0, SMOKE), *abstracts(60 - n // 2, 0, "robot grasping")]
        )
        for n in (10, 50)
    )
    assert many.fit(("coral reef",))[0] < 0.8 * few.fit(("coral reef",))[0]


@pytest.mark.filterwarnings("error")
def test_a_name_that_nobody_uses_fits_nobody():
    assert not pool_of(abstracts(len(SUBJECTS))).fit(("zebra",)).any()


def test_a_paper_without_the_name_fits_less_where_few_around_have_it():
    fits = []
    for named in (18, 2):
        reefs = abstracts(20, 0, REEFS)
        texts = [
            *about("atolls", reefs[named:]),
            *reefs[:named],
            *abstracts(20, 0, SMOKE),
            *abstracts(20, 0, "robot grasping"),
        ]
        fits.append(pool_of(texts).fit(("coral reef",))[0])
    assert fits[0] > 0.6 and fits[1] < 0.4


def test_in_a_small_pool_too_a_paper_fits_the_name_of_those_near_it():
    texts = [*about("atolls", abstracts(1, 9, REEFS)), *abstracts(4, 0, REEFS), *abstracts(4, 0, SMOKE)]
    assert pool_of(texts).fit(("coral reef",))[0] > 0.8


def test_a_vague_word_draws_papers_less_than_its_phrase():
    pool = pool_of(abstracts(60))
    clear, vague = (pool.fit((key,))[1] - 0.7 * pool.usage.of(key).dense(60)[1] for key in ("coral reef", "coral"))
    assert vague < 0.7 * clear


def test_a_names_words_are_sought_without_its_stop_words_and_all_together():
    terms = Terms([weigh(text) for text in ("A theory about the mind.", "A theory.")])
    assert terms.rows_with_all(Pool._stems("theory of mind")).tolist() == [True, False]
    assert not any(terms.rows_with_all([term]).any() for term in (1, 2**31 - 1))


def test_texts_that_are_all_alike_lie_in_one_place():
    points, _ = points_of(Terms([weigh(f"{abstracts(1)[0]} {word}.") for word in ("Krill", "Whales") * 15]), None)
    assert (points @ points.T).min() == 1


@pytest.mark.parametrize("words", [4, 40])
def test_texts_with_hardly_a_shared_word_still_get_a_place(words):
    terms = Terms([weigh(f"krill{'abcdefghij'[n % words // 4]}{'klmn'[n % 4]}x") for n in range(40)])
    assert np.median(np.linalg.norm(embed(terms.matrix), axis=1)) == pytest.approx(1)

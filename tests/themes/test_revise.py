from collections import Counter

import pytest

from digest.api import now
from digest.archive.events import ThemeSet
from digest.archive.store import writing
from digest.config.home import Home
from digest.themes.revise import have_grown, may_be_revised, renamed
from tests.support.fiction import abstracts
from tests.support.grouping import theme


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({}, True),
        ({"revised_on": "2026-01-01"}, True),
        ({"revised_on": "2026-01-02"}, False),
        ({"merged_into": "u"}, False),
        ({"pinned": ("krill",)}, False),
    ],
)
def test_a_name_rests_for_a_month_and_a_merged_or_pinned_one_for_good(facts, expected):
    assert may_be_revised(theme("krill", **facts), "2026-02-01") == expected


@pytest.mark.parametrize(("size", "times"), [(100, 7), (3000, 100)])
def test_a_name_is_judged_with_each_tenth_of_growth_or_every_thirty_papers(size, times):
    judged = [have_grown({"t": {"2026-01-01": n}}, Counter(t=1)) for n in range(size, 2 * size)]
    assert judged.count({"t"}) == times


def test_former_names_stay_on_old_editions_unless_the_change_is_everywhere():
    once = renamed(theme("krill"), ("whale",), "Whales", (), "2026-01-05")
    for everywhere, until in ((False, ["2026-01-05", "2026-03-01"]), (True, ["", ""])):
        twice = renamed(once, ("seal",), "Seals", (), "2026-03-01", everywhere)
        assert [(former.name, former.until) for former in twice.former] == list(
            zip(["Krill", "Whales"], until, strict=True)
        )


@pytest.mark.parametrize(("before", "name"), [(theme("krill", fixed=True), "Whales"), (theme("krill"), "Krill")])
def test_only_the_phrases_change_under_an_operators_name_or_the_same_one(before, name):
    after = renamed(before, ("whale",), name, (), "2026-01-05")
    assert (after.name, after.phrases, after.former) == ("Krill", ("whale",), ())


def set_theme(home, called, **facts):
    theme_id = home.themes()[called]["id"]
    with writing(Home.open(home.root, {})) as archive:
        archive.commit("changes", [ThemeSet(theme_id, **facts)], now())
    return theme_id


def names_by_id(home):
    return {theme["id"]: name for name, theme in home.themes().items()}


@pytest.mark.parametrize(
    ("papers", "more", "facts", "name"),
    [
        (48, "coral reefs", {}, "Coral reefs"),
        (48, "wildfire smoke", {}, "Coral reefs and krill"),
        (48, "coral reefs", {"revised_on": "2026-01-01"}, "Coral reefs and krill"),
        (18, "coral reefs", {}, "Coral reefs and krill"),
    ],
)
def test_half_a_name_that_no_paper_uses_goes_when_the_theme_grows(home, papers, more, facts, name):
    home.add(abstracts(papers))
    wrong = {"name": "Coral reefs and krill", "subject": "Coral reefs and krill", "phrases": ("coral reef", "krill")}
    reefs = set_theme(home, "Coral reefs", **wrong | {"revised_on": ""} | facts)
    home.add(abstracts(1, 100, more), "2026-01-06")
    assert names_by_id(home)[reefs] == name


def test_a_revised_name_is_never_that_of_another_theme(home):
    home.add(abstracts(48))
    reefs = set_theme(home, "Coral reefs", name="Krill", subject="Krill", phrases=())
    set_theme(home, "Wildfire smoke", name="Mine", fixed=True, phrases=("coral reef", "wildfire smoke"), pinned=("x",))
    home.add(abstracts(1, 100, "robot grasping"), "2026-01-06")
    assert names_by_id(home)[reefs] != "Coral reefs"


@pytest.mark.parametrize(("facts", "themes"), [({}, 5), ({"fixed": True}, 6), ({"phrases": (), "pinned": ("x",)}, 6)])
def test_two_themes_of_one_name_are_merged_unless_the_operator_made_one(home, facts, themes):
    home.add(abstracts(48))
    twin = {"name": "Coral reefs", "subject": "Coral reefs", "phrases": ("coral reef",), "founded_on": "2026-01-06"}
    set_theme(home, "Wildfire smoke", **twin | facts)
    home.run("--no-build")
    assert len({paper["theme"] for paper in home.papers()}) == themes


def test_a_pair_stays_while_both_halves_are_used(home):
    reefs = abstracts(12, 0, "coral reefs")
    home.add([*reefs[2:], *(f"{text} Krill too." for text in reefs[:2]), *abstracts(12, 0, "wildfire smoke")])
    pair = {"name": "Coral reefs and krill", "subject": "Coral reefs and krill", "phrases": ("coral reef", "krill")}
    theme_id = set_theme(home, "Coral reefs", **pair, revised_on="")
    home.add(abstracts(2, 100, "coral reefs"), "2026-01-06")
    assert names_by_id(home)[theme_id] == "Coral reefs and krill"


def test_a_theme_is_not_merged_into_a_twin_that_was_itself_merged_into_it(home):
    home.add(abstracts(48))
    reefs = home.themes()["Coral reefs"]["id"]
    twin = {"name": "Coral reefs", "subject": "Coral reefs", "phrases": ("coral reef",), "founded_on": "2026-01-01"}
    set_theme(home, "Wildfire smoke", **twin, merged_into=reefs)
    home.run("--no-build")
    assert [paper["theme"] for paper in home.papers()].count(reefs) == 16

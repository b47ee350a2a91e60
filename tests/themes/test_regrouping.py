"""Names that change, and papers that move in bulk."""

import pytest

from digest.api import now
from digest.archive.events import ThemeSet
from digest.archive.store import writing
from digest.config.home import Home
from digest.themes.pool import Pool
from digest.themes.regrouping import _may_divide
from tests.support.fiction import abstracts
from tests.support.grouping import as_papers, features
from tests.support.home import files_of


def entries(home):
    return {name: [entry.id for entry in home.feed(name).entries] for name in home.feeds()}


def misname(home, theme, name):
    """As an earlier release named themes: once, and with no phrases."""
    with writing(Home.open(home.root, {})) as archive:
        archive.commit("changes", [ThemeSet(theme, name=name, subject=name, phrases=())], now())


def test_a_false_name_is_revised_and_remembered_but_an_operators_is_not(home):
    home.add(abstracts(48))
    reefs, smoke = (home.themes()[name]["id"] for name in ("Coral reefs", "Wildfire smoke"))
    misname(home, reefs, "Projector systems")
    home.call("themes", "rename", smoke, "Air", "--no-build")
    home.add(abstracts(2, 100, "wildfire smoke"), "2026-01-06", build=True)
    assert (home.themes()["Coral reefs"]["id"], home.themes()["Air"]["id"]) == (reefs, smoke)
    assert len(home.themes()) == 6 and "Called “Projector systems”" in home.text(f"themes/{reefs}")


def test_a_split_keeps_the_id_with_the_larger_part_and_sends_no_backlog(home):
    home.add([*abstracts(24), *abstracts(6, 100, "coral reefs")])
    home.call("themes", "pin", "Earth", "coral reefs", "wildfire smoke", "--past", "--no-build")
    home.call("themes", "pin", "Earth")
    earth, before, urls, sent = home.themes()["Earth"], files_of(home.archive), home.urls(), entries(home)
    assert earth["papers"] == 14
    assert home.call("themes", "split", "Earth", "--dry-run").stdout.count(" -> ") == 4
    assert files_of(home.archive) == before
    home.call("themes", "split", "Earth")
    assert len(home.papers("--theme", earth["id"])) == 10
    assert {name: ids for name, ids in entries(home).items() if ids or name in sent} == sent
    assert urls <= home.urls() and home.broken_links() == [] and home.built_from_nothing() == files_of(home.public)


def test_regroup_gathers_papers_that_came_before_their_theme_but_leaves_those_moved_by_hand(home):
    home.add(
        [*abstracts(8, 0, "coral reefs"), *abstracts(8, 10, "robot grasping"), *abstracts(1, 20, "wildfire smoke")]
    )
    home.add(abstracts(8, 30, "wildfire smoke"), "2026-01-06")
    moved = home.papers("--theme", "Coral reefs")[0]["id"]
    home.call("themes", "move", moved, "Robot grasping")
    urls, sent = home.urls(), entries(home)
    assert "Other -> Wildfire smoke" in home.call("themes", "regroup", "--dry-run").stdout
    assert "0 of" in home.call("themes", "regroup", "--since", "2026-01-06").stdout
    home.call("themes", "regroup")
    assert {name: theme["papers"] for name, theme in home.themes().items()} == {
        "Coral reefs": 7,
        "Robot grasping": 9,
        "Wildfire smoke": 9,
    }
    assert entries(home) == sent and urls <= home.urls()
    assert home.broken_links() == [] and home.built_from_nothing() == files_of(home.public)


def test_a_theme_goes_on_when_the_dump_that_founded_it_is_undone(home):
    home.add(abstracts(24))
    ids = {name: theme["id"] for name, theme in home.themes().items()}
    home.call("undo", "0.json", "--no-build")
    home.add(abstracts(24, 100), "2026-01-06")
    assert {name: theme["id"] for name, theme in home.themes().items()} == ids


def test_a_pin_can_be_removed_after_a_merge(demo):
    demo.call("themes", "pin", "Coral reefs", "gripper", "--no-build")
    demo.call("themes", "merge", "Coral reefs", "Wildfire smoke", "--no-build")
    demo.call("themes", "pin", "Coral reefs", "--no-build")
    demo.add([text + " A gripper helps." for text in abstracts(3, 0, "robot grasping")], "2026-01-08")
    assert {paper["theme_label"] for paper in demo.papers("--since", "2026-01-08")} == {"Robot grasping"}


@pytest.mark.parametrize("papers", [3, 8])
def test_a_theme_of_one_subject_is_not_split(home, papers):
    same = [{"id": f"2601.{n:05}", "title": f"Run {n}", "abstract": abstracts(2)[1]} for n in range(papers)]
    home.add([*same, *abstracts(20, 0, "robot grasping"), *abstracts(20, 0, "wildfire smoke")])
    (theme,) = {paper["theme"] for paper in home.papers() if paper["title"]}
    assert "does not fall into two subjects" in home.call("themes", "split", theme, status=2).stderr


def test_a_split_takes_no_name_that_another_theme_has(home):
    home.add([*abstracts(24), *abstracts(6, 100, "coral reefs")])
    for paper in home.papers("--theme", "Wildfire smoke"):
        home.call("themes", "move", paper["id"], "Coral reefs", "--no-build")
    assert '"Wildfire smoke"' not in home.call("themes", "split", "Coral reefs", "--dry-run").stdout


def test_a_theme_without_papers_is_not_split(demo):
    demo.call("themes", "pin", "Krill", "krill", "--no-build")
    assert "does not fall into two subjects" in demo.call("themes", "split", "Krill", status=2).stderr


@pytest.mark.parametrize(("said", "kept"), [("coral reefs", '"Coral reefs"'), ("it", "")])
def test_the_larger_part_goes_on_under_its_own_name_or_one_that_is_said_less(home, said, kept):
    home.add([*abstracts(6, 0, "coral reefs"), *abstracts(12, 0, "robot grasping")])
    home.call("themes", "pin", "Coral reefs", "wildfire", "coral", "--no-build")
    more = [text.replace("coral reefs", said) + " So is coral." for text in abstracts(6, 50, "coral reefs")]
    home.add([*more, *abstracts(9, 0, "wildfire smoke")], "2026-01-06")
    told = home.call("themes", "split", "Coral reefs", "--no-build").stdout
    assert f"goes on as {kept}" in told and home.themes()["Wildfire smoke"]["papers"] == 9


@pytest.mark.parametrize(
    ("one", "other", "divide"),
    [("watermark", "wildfire smoke", True), ("watermark", "zebra", False), ("watermark", "watermarking", False)],
)
def test_each_part_needs_papers_and_a_subject_of_its_own(one, other, divide):
    marks = [text.replace("coral reefs", "watermarks") for text in abstracts(6, 0, "coral reefs")]
    marking = [text.replace("robot grasping", "watermarking") for text in abstracts(6, 0, "robot grasping")]
    papers = as_papers([*marks, *marking, *abstracts(6, 0, "wildfire smoke")])
    assert _may_divide(Pool(papers, features(papers)), one, other) == divide

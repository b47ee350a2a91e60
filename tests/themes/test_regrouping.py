"""Papers that move in bulk."""

import json
from collections import Counter

import pytest

from tests.support.fiction import abstracts
from tests.support.home import files_of


def entries(home):
    return {name: [entry.id for entry in home.feed(name).entries] for name in home.feeds()}


def test_a_split_keeps_the_id_with_the_larger_part_and_sends_no_backlog(home):
    home.call("themes", "pin", "Earth", "coral reefs", "wildfire smoke", "--no-build")
    home.add([*abstracts(24), *abstracts(6, 100, "coral reefs")])
    home.call("themes", "pin", "Earth")
    earth, before, urls, sent = home.themes()["Earth"], files_of(home.archive), home.urls(), entries(home)
    assert earth["papers"] == 14
    assert home.call("themes", "split", "Earth", "--dry-run").stdout.count("Earth -> Air pollution") == 4
    assert files_of(home.archive) == before
    home.call("themes", "split", "Earth")
    assert len(home.papers("--theme", earth["id"])) == 10
    assert {name: ids for name, ids in entries(home).items() if ids or name in sent} == sent
    assert urls <= home.urls()
    assert home.broken_links() == []
    assert home.built_from_nothing() == files_of(home.public)


def test_a_part_that_only_a_phrase_tells_goes_on_drawing_papers(home):
    def shaded(count, start):
        return [
            f"We test shade cloth, since shade cloth is cheap. {text}"
            for text in abstracts(count, start, "coral reefs")
        ]

    home.add([*abstracts(24), *abstracts(8, 100, "coral reefs"), *shaded(4, 200)])
    assert '"Shade cloth"' in home.call("themes", "split", "Coral reefs", "--no-build").stdout
    home.add(shaded(1, 300), "2026-01-06")
    assert home.themes()["Shade cloth"]["papers"] == 5


def test_regroup_gathers_papers_that_came_before_their_theme_but_leaves_those_moved_by_hand(home):
    home.add(
        [*abstracts(8, 0, "coral reefs"), *abstracts(8, 10, "robot grasping"), *abstracts(1, 20, "wildfire smoke")]
    )
    home.add(abstracts(8, 30, "wildfire smoke"), "2026-01-06")
    moved = home.papers("--theme", "Coral reefs")[0]["id"]
    home.call("themes", "move", moved, "Robot manipulation")
    urls, sent = home.urls(), entries(home)
    home.write("subjects.toml", '[[subjects]]\nname = "Air pollution"')
    assert "-> Air pollution" in home.call("themes", "regroup", "--dry-run").stdout
    assert "8 of" in home.call("themes", "regroup", "--since", "2026-01-06").stdout
    home.call("themes", "regroup")
    assert Counter(paper["theme_label"] for paper in home.papers()) == {
        "Coral reefs": 7,
        "Robot manipulation": 9,
        "Air pollution": 9,
    }
    assert entries(home) == sent
    assert urls <= home.urls()
    assert home.broken_links() == []
    assert home.built_from_nothing() == files_of(home.public)


def test_a_theme_goes_on_when_the_dump_that_founded_it_is_undone(home):
    home.add(abstracts(24))
    ids = {name: theme["id"] for name, theme in home.themes().items()}
    home.call("undo", "0.json", "--no-build")
    home.add(abstracts(24, 100), "2026-01-06")
    assert {name: theme["id"] for name, theme in home.themes().items()} == ids


def test_a_pin_can_be_removed_after_a_merge(demo):
    demo.call("themes", "pin", "Coral reefs", "gripper", "--no-build")
    demo.call("themes", "merge", "Coral reefs", "Air pollution", "--no-build")
    demo.call("themes", "pin", "Coral reefs", "--no-build")
    demo.add([text + " A gripper helps." for text in abstracts(4, 0, "robot grasping")], "2026-01-08")
    assert {paper["theme_label"] for paper in demo.papers("--since", "2026-01-08")} == {"Robot manipulation"}


@pytest.mark.parametrize("papers", [3, 8])
def test_a_theme_of_one_subject_is_not_split(home, papers):
    same = [{"id": f"2601.{n:05}", "title": f"Run {n}", "abstract": abstracts(2)[1]} for n in range(papers)]
    home.add([*same, *abstracts(20, 0, "robot grasping"), *abstracts(20, 0, "wildfire smoke")])
    (theme,) = {paper["theme"] for paper in home.papers() if paper["title"]}
    assert "does not fall into two subjects" in home.call("themes", "split", theme, status=2).stderr


def test_a_split_takes_no_name_that_another_theme_has(home):
    home.add([*abstracts(24), *abstracts(6, 100, "coral reefs")])
    for paper in home.papers("--theme", "Air pollution"):
        home.call("themes", "move", paper["id"], "Coral reefs", "--no-build")
    home.call("themes", "split", "Coral reefs", "--no-build")
    names = [theme["name"] for theme in json.loads(home.call("themes", "--json").stdout)]
    assert len(names) == len(set(names))


def test_a_theme_without_papers_is_not_split(demo):
    demo.call("themes", "pin", "Krill", "krill", "--no-build")
    assert "does not fall into two subjects" in demo.call("themes", "split", "Krill", status=2).stderr

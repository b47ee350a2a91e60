"""A home from before the outline moves over on its next run."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.fiction import abstracts, derive_headline
from tests.support.home import ROOT, DigestHome, files_of

OLD_HOME = ROOT / "tests/archive/home-f2fd5b6"
EXPECTED = json.loads((OLD_HOME / "expected.json").read_text())


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    home = DigestHome(Path(shutil.copytree(OLD_HOME, tmp_path_factory.mktemp("old") / "home")))
    assert home.run()["status"] == "quiet"
    return home


def test_every_paper_url_and_feed_entry_stays_and_nobody_gets_a_backlog(upgraded):
    assert {paper["id"]: paper["edition"] for paper in upgraded.papers()} == {
        paper: edition for paper, (edition, _) in EXPECTED["papers"].items()
    }
    own = {url for url in EXPECTED["urls"] if not url.startswith("assets/")}
    assert own <= upgraded.urls()
    assert upgraded.broken_links() == []
    for name, ids in EXPECTED["feeds"].items():
        assert [upgraded.feed(name).feed.get("id"), *(entry.id for entry in upgraded.feed(name).entries)] == ids
    assert files_of(OLD_HOME / "archive").items() < files_of(upgraded.archive).items()


def test_each_theme_goes_on_as_the_nearest_subject_or_is_merged_into_it(upgraded):
    now = {theme["id"]: theme for theme in upgraded.themes().values()}
    went = {name: now[now[theme]["merged_into"] or theme]["name"] for name, theme in EXPECTED["themes"].items()}
    assert went == {
        "Battery degradation": "Batteries",
        "Charging": "Batteries",
        "Wildfire smoke": "Air pollution",
        "Robot grasping": "Robot manipulation",
        "Exoplanet atmospheres": "Exoplanets",
        "Speech recognition": "Speech recognition",
        "Lantern folding": "Lantern folding",
        "Reef science": "Reef science",
    }
    assert "Called “Wildfire smoke”" in upgraded.text(f"themes/{EXPECTED['themes']['Wildfire smoke']}")


def test_the_operators_names_pins_and_mutes_and_a_readers_themes_hold(upgraded, tmp_path):
    home = DigestHome(Path(shutil.copytree(upgraded.root, tmp_path / "home")))
    home.add([*abstracts(6, 600), f"{abstracts(1, 700, 'wildfire smoke')[0]} Tweezers help."], "2026-01-07", build=True)
    labels = [paper["theme_label"] for paper in home.papers("--since", "2026-01-07")]
    assert (labels.count("Reef science"), labels.count("Robot manipulation")) == (1, 2)
    assert {theme["id"] for theme in home.themes().values()} >= set(EXPECTED["themes"].values())
    assert home.themes()["Exoplanets"]["state"] == "muted"
    assert "Fict600X" in home.feed("readers/lab/atom.xml").entries[0].content[0].value


def test_derived_headlines_are_remade_once_as_no_news_and_the_operators_stay(upgraded, tmp_path):
    before = DigestHome(Path(shutil.copytree(OLD_HOME, tmp_path / "home")))
    before.call("build")
    headlines = [paper["headline"] for paper in upgraded.papers()]
    assert headlines[0] == "The editor wrote this"
    assert headlines[1:] == [derive_headline(paper["abstract"]) for paper in upgraded.papers()[1:]]
    assert upgraded.page("editions/2026-01-05").xpath("//h3//b")
    assert not before.page("editions/2026-01-05").xpath("//h3//b")
    assert [entry.updated for entry in upgraded.feed().entries] == [entry.updated for entry in before.feed().entries]
    again = DigestHome(Path(shutil.copytree(upgraded.root, tmp_path / "again")))
    again.run("--no-build")
    assert files_of(again.archive / "changes") == files_of(upgraded.archive / "changes")

"""The digest's own interests choose its top papers, and each reason is true."""

import json
import tomllib

import pytest

from tests.support.fiction import abstract, abstracts
from tests.support.home import files_of


def reasons(home):
    return {paper["headline"]: paper["top_reason"] for paper in home.papers() if paper["top_reason"]}


def test_keywords_choose_them_and_several_may_share_the_subject(home):
    home.configure('[interests]\nkeywords = "coral reefs"\nmute = "Fict1X"')
    home.add([*abstracts(48), {"abstract": abstract(50), "upvotes": 90}])
    assert list(reasons(home).values()) == ["matches coral reefs"] * 5
    assert not any("Fict1X" in headline for headline in reasons(home))


def test_a_library_chooses_them_and_nothing_of_it_is_published_or_archived(home):
    liked = [
        {"title": f"Zqliked {n}", "abstract": f"Zqliked. {abstract(n, 'robot grasping')}"} for n in range(500, 508)
    ]
    home.write("library.json", json.dumps(liked))
    home.configure('[interests]\nlikes = "library.json"')
    home.add(abstracts(60), build=True)
    assert ["robot grasping" in headline for headline in reasons(home)] == [True] * 5
    assert all(reason.startswith("close to your library on robot grasping") for reason in reasons(home).values())
    assert b"zqliked" not in b"".join((files_of(home.public) | files_of(home.archive)).values()).lower()


def test_a_library_on_another_subject_claims_no_paper(home):
    home.write("library.txt", "We date a famine from the ledgers of four towns, and find the price of bread in it.")
    home.configure('[interests]\nlikes = "library.txt"')
    home.add(abstracts(30))
    assert all(reason.startswith("on ") for reason in reasons(home).values())


def test_a_missing_library_is_reported_and_holds_up_no_edition(home):
    home.configure('[interests]\nlikes = "gone.bib"\nkeywords = "coral reefs"')
    result = home.add(abstracts(12), status=1)
    assert "gone.bib" in result["failures"][0]
    assert set(reasons(home).values()) == {"matches coral reefs"}


def test_new_interests_choose_the_latest_edition_again(home):
    home.add(abstracts(30))
    home.configure('[interests]\nkeywords = "coral reefs"')
    home.run("--no-build")
    assert list(reasons(home).values()) == ["matches coral reefs"] * 5


def test_a_featured_paper_counts_as_a_like(home):
    home.add(abstracts(30))
    home.call("feature", next(paper["id"] for paper in home.papers() if "Fict3X" in paper["headline"]))
    home.add(abstracts(30, 30), "2026-01-06")
    top = [paper for paper in home.papers("--since", "2026-01-06") if paper["top_reason"]]
    assert {paper["theme_label"] for paper in top} == {"Robot manipulation"}
    assert top[0]["top_reason"].startswith("close to a featured paper")


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ({"upvotes": 41}, "41 upvotes"),
        ({"type": "Practice Guideline"}, "listed as a guideline"),
        ({"title": "A survey of practice guidelines for reefs"}, "on Coral reefs"),
        ({"abstract": f"{abstract(1)} Code will be released at https://github.com/example/reefs."}, "on Coral reefs"),
    ],
)
def test_a_reason_rests_on_a_sources_field_and_never_on_a_title_or_link(home, record, reason):
    home.add([{"title": "Reefs", "abstract": abstract(1)} | record])
    assert list(reasons(home).values()) == [reason]


def test_init_asks_for_the_interests_on_a_terminal(home):
    home.write("my library.bib", "")
    home.on_terminal("init", typed=['coral reefs, "kelp"', "nowhere.bib", "my library.bib", "y"])
    settings = tomllib.loads((home.root / "digest.toml").read_text())
    assert settings["interests"] == {"keywords": ["coral reefs", '"kelp"'], "likes": ["my library.bib"]}
    assert settings["lookup"]["arxiv"] is True

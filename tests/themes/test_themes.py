import random

import pytest

from tests.support.fiction import HEADINGS, SUBJECTS, THEMES, abstract, abstracts
from tests.support.home import DigestHome

FIRST_FOUR = list(SUBJECTS)[:4]


def on(subjects, each, start=0):
    return [text for subject in subjects for text in abstracts(each, start, subject)]


def labels(home):
    return {paper["abstract"]: paper["theme_label"] for paper in home.papers()}


def test_clear_subjects_are_found_and_named_and_a_stray_goes_to_other(home):
    stray = "Medieval account books record what bread cost. We date a forgotten famine from four town ledgers."
    home.add([*abstracts(60), stray])
    assert labels(home) == {abstract(n): HEADINGS[n % 6] for n in range(60)} | {stray: None}


def test_the_order_of_reading_changes_nothing(home, tmp_path):
    texts, other = abstracts(50), DigestHome(tmp_path / "other")
    home.add(texts)
    other.add(random.Random(1).sample(texts, 50))
    assert home.papers() == other.papers()


@pytest.mark.parametrize(
    ("texts", "themes"),
    [
        (abstracts(1), 1),
        ([abstract(0), "We date a famine from the ledgers of four towns."], 1),
        (on(FIRST_FOUR[:2], 3)[:5], 2),
    ],
)
def test_very_small_editions(home, texts, themes):
    assert home.add(texts)["new"] == len(texts)
    assert len(set(labels(home).values()) - {None}) == themes


def test_near_identical_papers_are_one_theme(home):
    home.add([{"id": f"2601.{n:05}", "title": f"Run {n}", "abstract": f"{abstract(1)} Seed {n}."} for n in range(40)])
    assert set(labels(home).values()) == {"Coral reefs"}


def test_other_languages_are_grouped_by_subject_not_by_function_words(home):
    frame = (
        "Dans cet essai {n}, nous avons vu que les {0} sont au coeur de la {1} et que le {2} y est pour une part "
        "dans les {0}."
    )
    subjects = [("récifs coralliens", "lagune", "blanchissement"), ("voitures électriques", "recharge", "moteur")]
    texts = [
        {"id": f"2601.{k}{n:04}", "title": f"{s[0]} {n}", "abstract": frame.format(*s, n=n)}
        for k, s in enumerate(subjects)
        for n in range(4)
    ]
    home.add([*texts, "我们提出了一种新的图像识别方法，并在三个数据集上进行了验证。"])
    assert {name: theme["papers"] for name, theme in home.themes().items()} == {
        "Récifs coralliens": 4,
        "Voitures électriques": 4,
    }


def test_themes_last_new_subjects_found_new_ones_and_old_ones_wake(home):
    home.add(on(FIRST_FOUR, 8))
    first, published = home.themes(), labels(home)
    home.add(on([*FIRST_FOUR[:3], "wildfire smoke"], 8, start=100), "2026-03-01")
    assert home.themes().keys() - first.keys() >= {"Air pollution", "Pollution"}
    assert home.themes()["Robot manipulation"]["state"] == "dormant"
    home.add(on(["robot grasping"], 2, start=200), "2026-03-02", build=True)
    assert (home.themes()["Robot manipulation"]["id"], home.themes()["Robot manipulation"]["papers"]) == (
        first["Robot manipulation"]["id"],
        10,
    )
    assert "Back" in home.text("trends")
    assert published.items() <= labels(home).items()


def test_related_papers_are_earlier_ones_on_the_subject(home):
    home.add(abstracts(24))
    home.add([abstract(31)], "2026-01-06")
    *earlier, latest = home.papers()
    assert [paper["theme_label"] for paper in earlier if paper["id"] in latest["related"]] == ["Coral reefs"] * 3


@pytest.mark.downloads
def test_semantic_keeps_theme_ids_and_caches_its_vectors(home, monkeypatch):
    home.add(abstracts(30))
    ids = {name: theme["id"] for name, theme in home.themes().items()}
    home.configure('[themes]\nmethod = "semantic"')
    home.run(dump := home.write("more.txt", "\n\n".join(abstracts(12, 30))), "--dry-run")
    monkeypatch.setattr("onnxruntime.InferenceSession", None)  # the model may not be needed again
    home.run(dump, "--no-build")
    assert {name: theme["id"] for name, theme in home.themes().items()} == ids
    assert [home.themes()[name]["papers"] for name in THEMES] == [7] * 6


def test_a_model_folder_without_the_model_is_named(home):
    home.write("model/readme", "")
    home.configure('[themes]\nmethod = "semantic"\nmodel = "model"')
    assert "tokenizer.json" in home.call("run", home.write("a.txt", abstract(1)), status=1).stderr
    assert not home.archive.exists()

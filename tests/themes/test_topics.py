import json
from types import SimpleNamespace

import pytest

from digest.api import open_home
from digest.archive.store import writing
from digest.themes.corpus import Corpus, Twins
from digest.themes.outline import key_of
from tests.support.fiction import SUBJECTS, abstract, abstracts
from tests.support.grouping import usage_of
from tests.support.home import files_of

SHADE = " We test shade cloth, since shade cloth is cheap."


def with_subject(sentence, start, count, subject="coral reefs"):
    return [abstract(n, subject).replace(". We", f".{sentence} We", 1) for n in range(start, start + count)]


def test_a_small_archive_takes_the_phrase_rather_than_the_vaguer_word_in_it(demo):
    assert "Wildfire smoke" in demo.topics()
    assert "Smoke" not in demo.topics()


def test_a_new_subject_gets_a_topic_that_gathers_its_earlier_papers_but_sends_no_backlog(home):
    home.add([*abstracts(60), *with_subject(SHADE, 100, 2)], build=True)
    assert "Shade cloth" not in home.topics()
    home.add([*abstracts(12, 200), *with_subject(SHADE, 102, 3)], "2026-01-06", build=True)
    topic = home.topics()["Shade cloth"]
    assert topic["papers"] == len(home.papers("--topic", "Shade cloth")) == 5
    assert all(f"Fict{n}X" in home.text(f"topics/{topic['id']}") for n in range(100, 105))
    assert [e.title for e in home.feed(f"topics/{topic['id']}/atom.xml").entries] == [
        "Shade cloth: 3 papers, 6 Jan 2026"
    ]
    assert "Shade cloth" in home.page(f"editions/{home.papers()[-1]['edition']}").xpath("//a[@data-topic]/text()")
    assert max(len(paper["topics"]) for paper in home.papers()) <= 3
    assert home.built_from_nothing() == files_of(home.public)
    assert home.broken_links() == []


def test_an_abbreviation_and_its_long_form_are_one_topic(home):
    defined = with_subject(" We test assisted gene flow (AGF), since AGF is cheap.", 100, 3)
    home.add([*abstracts(60), *defined, *with_subject(" We test AGF, since AGF is cheap.", 110, 3)])
    topics = {name: topic["papers"] for name, topic in home.topics().items() if "AGF" in name or "flow" in name}
    assert topics == {"Assisted gene flow": 6}


def test_a_name_keeps_its_capitalised_stock_word(home):
    home.add([*abstracts(60), *with_subject(" We work in New Atlantis, since New Atlantis is near.", 100, 4)])
    assert [name for name in home.topics() if "Atlantis" in name] == ["New Atlantis"]


def test_a_reader_follows_a_topic_and_search_filters_by_it(home):
    home.configure('[[readers]]\nname = "r"\ntopics = ["shade cloth"]\npublic = true')
    home.add([*abstracts(60), *with_subject(SHADE, 100, 4)], build=True)
    assert len(home.feed("readers/r/atom.xml").entries[0].content[0].value.split("Fict10")) > 4
    hits = home.call("search", "coral", "--topic", "Shade cloth", "--json").stdout.splitlines()
    assert len(hits) == 4
    assert all("shade" in json.loads(hit)["abstract"] for hit in hits)


def test_topics_are_edited_as_themes_are(demo):
    urls, fade = demo.urls(), demo.topics()["Reef fish"]["id"]
    demo.call("topics", "rename", fade, "Ageing")
    assert "Ageing" in demo.text("topics")
    assert demo.topics()["Ageing"]["id"] == fade
    demo.call("topics", "merge", "Ageing", "Battery degradation")
    demo.call("topics", "pin", "Sodium", "sodium", "--past")
    demo.call("topics", "mute", "Wildfire smoke")
    assert [paper["title"] for paper in demo.papers("--topic", "Sodium")] == ["Sodium Cells Age Differently"]
    assert "Air pollution" not in demo.text()
    assert urls <= demo.urls()
    assert demo.built_from_nothing() == files_of(demo.public)
    assert demo.broken_links() == []


def test_a_pinned_topic_takes_new_papers_that_mention_its_keyword(home):
    home.add(abstracts(24))
    home.call("topics", "pin", "Cloth", "shade", "--no-build")
    home.add([abstract(100), abstract(101) + " Shade helps."], "2026-01-06")
    assert [paper["abstract"][-12:] for paper in home.papers("--topic", "Cloth")] == ["Shade helps."]


def test_a_later_spelling_joins_its_topic(home):
    home.add([*abstracts(60), *with_subject(SHADE, 100, 4)])
    home.add(with_subject(SHADE.replace("shade", "shaded"), 110, 4, "wildfire smoke"), "2026-01-06")
    assert {name: topic["papers"] for name, topic in home.topics().items() if "hade" in name} == {"Shade cloth": 8}


def test_a_word_that_nearly_always_stands_before_a_phrase_makes_no_second_topic():
    texts = [f"We test {'large ' * (n < 12)}shade cloth {n}." for n in range(14)]
    corpus = SimpleNamespace(usage=usage_of([*texts, "We test green shade cloth."]))
    twins = Twins(corpus, {"topic": ["shade cloth"]})
    keys = ["large shade cloth", "shadecloth", "green shade cloth"]
    assert list(map(twins.topic_of, keys)) == ["topic", "topic", None]


def test_the_field_as_a_whole_is_no_topic(home):
    home.add([*abstracts(30, 0, "robot grasping"), *abstracts(30)])
    assert "Wildfire smoke" in home.topics()
    assert "Robot grasping" not in home.topics()


def on_cloths(kinds, each, start):
    sentences = [SHADE.replace("shade cloth", f"{kind}ka {kind}mo") for kind in kinds]
    return [text for n, said in enumerate(sentences) for text in with_subject(said, start + each * n, each)]


def test_topics_are_few_and_the_last_places_go_to_new_subjects(home):
    kinds = [
        one + other for one in "bdfghjklmnprtvz" for other in ("a", "e", "i", "o", "u", "ar", "er", "ir", "or", "ur")
    ]
    home.write("subjects.toml", 'replace = true\n[[subjects]]\nname = "Coral reefs"')  # so that no cloth is a theme
    home.add(on_cloths(kinds[2:], 5, 0))
    assert len(home.topics()) == int(10.6 * len(home.papers()) ** 0.38) < len(kinds[2:])
    home.add([*on_cloths(kinds[:1], 5, 1000), *on_cloths(kinds[1:2], 4, 1100)], "2026-02-05")
    assert "Baka bamo" in home.topics()
    assert "Beka bemo" not in home.topics()
    known = next(name for name in home.topics() if name.endswith("mo") and name != "Baka bamo")
    spellings = [known.lower().replace("ka ", f"ka{ending} ") for ending in ("ed", "ing")]
    said = [SHADE.replace("shade cloth", spelling) for spelling in spellings]
    home.add([*with_subject(said[0], 1200, 3), *with_subject(said[1], 1300, 3)], "2026-02-06")
    assert home.topics()[known]["papers"] == 5 + 3 + 3


def test_a_topic_never_repeats_a_themes_name_and_one_that_came_first_keeps_its_feed(demo):
    assert not demo.themes().keys() & demo.topics().keys()
    smoke, urls = demo.topics()["Wildfire smoke"]["id"], demo.urls()
    demo.call("themes", "rename", "Air pollution", "Wildfire smoke", "--no-build")
    demo.add(abstracts(2, 0, "wildfire smoke"), "2026-01-08", build=True)
    assert demo.topics()["Wildfire smoke"]["state"] == "merged"
    assert "Wildfire smoke" not in demo.text("topics")
    assert not any(topic["id"] == smoke for paper in demo.papers() for topic in paper["topics"])
    assert demo.feed(f"topics/{smoke}/atom.xml").entries[0].title == "Wildfire smoke: 2 papers, 8 Jan 2026"
    assert urls <= demo.urls()
    assert demo.built_from_nothing() == files_of(demo.public)


def test_an_abbreviation_matches_only_as_one(home):
    tagging = with_subject(" We test pressure of swell (POS), since POS is cheap.", 100, 4)
    home.add([*abstracts(60), *tagging, *with_subject(" We test poses, since the pose is cheap.", 110, 4)])
    assert home.topics()["Pressure of swell"]["papers"] == 4


def test_a_database_or_a_documents_number_is_no_topic(home):
    said = " We searched Web of Science and Scopus (CRD42026001), since Web of Science and Scopus hold CRD42026001."
    home.add([*abstracts(60), *with_subject(said, 100, 5)])
    assert not [name for name in home.topics() if name.startswith(("Web", "Scopus", "CRD"))]


@pytest.mark.parametrize(
    "subjects",
    [
        ("self-supervised learning", "semi-supervised learning"),
        ("vision-language models", "vision-language-action"),
        ("multimodal large language models", "large language models"),
    ],
)
def test_names_that_only_end_or_start_alike_are_no_twins(home, subjects):
    first, second = subjects
    home.add([*abstracts(24, 0, first, SUBJECTS["coral reefs"]), *abstracts(12, 0, second, SUBJECTS["wildfire smoke"])])
    keys = [key_of(subject) for subject in subjects]
    with writing(folders := open_home(home.root)) as archive:
        assert Twins(Corpus(archive, folders), {"first": keys[:1]}).topic_of(keys[1]) is None

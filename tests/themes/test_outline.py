"""The outline, the level that it is used at, and the operator's own subjects."""

from collections import Counter

import pytest

from digest.themes.outline import key_of, load_outline
from tests.support.fiction import THEMES, abstract, abstracts

MADE_UP = "quibbet snorl vantle prindle gosk murrel thrane wickle dobbet sarn"
OTHER_WORDS = "plome hasket brindy tolve fennet crale jossel umber nallet yorn"
# One paper each, on a narrow subject of its own.
VISION = [
    "Object detection needs a bounding box for each image. Our object detector finds gulls in computer vision tests.",
    "Semantic segmentation gives each pixel of an image a mask. We segment tide pools with a vision transformer.",
    "Action recognition in video is a part of computer vision. We read each frame of a rowing race as an image.",
]


def themes_of(home):
    return Counter(paper["theme_label"] for paper in home.papers())


def test_the_outline_is_whole():
    outline = load_outline()
    subjects = outline.subjects[: outline.first_field]
    assert len(subjects) >= 300 and len({subject.field for subject in subjects}) >= 12
    assert all(subject.about and subject.terms for subject in subjects)
    assert max(len(outline.lineage(place)) for place in range(len(subjects))) == 3


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Solar cells", {"solar cell"}),
        ("Tumours", {"tumor"}),
        ("Hearing aids", {"hearing aid"}),
        ("AIDS", {"AIDS"}),
        ("Alzheimer’s disease", {key_of("Alzheimer's disease")}),
    ],
)
def test_terms_are_found_in_any_spelling_and_a_word_within_one_is_no_hint(text, terms):
    assert load_outline().terms_in(text).keys() == terms


def test_a_paper_with_no_listed_term_joins_its_neighbours_and_a_stray_term_misplaces_nothing(home):
    unlisted = abstract(200, "atolls", "polyp nursery diver heatwave larvae algae")
    stray = abstract(201, "coral reefs") + " A battery lasted."
    home.add([*abstracts(60), unlisted, stray])
    assert {p["theme_label"] for p in home.papers() if p["abstract"] in (unlisted, stray)} == {"Coral reefs"}


def test_thin_subjects_fold_into_their_broad_one_and_thin_broad_ones_into_their_field(home):
    maths = [
        "We count each prime number in an arithmetic progression, a question of number theory.",
        "We bound the chromatic number of a planar graph, a question of graph theory.",
    ]
    home.add([*abstracts(48), *VISION, *maths])
    assert themes_of(home) == dict.fromkeys(THEMES, 8) | {"Computer vision": 3, "Mathematics": 2}


def test_a_narrow_subject_becomes_a_theme_once_it_has_papers_enough(home):
    home.add([*abstracts(48), *VISION])
    home.add(
        abstracts(6, 0, "object detection", "detector YOLO occlusion tracker gull buoy mast keel hull sail oar"),
        "2026-01-06",
    )
    assert themes_of(home)["Object detection and tracking"] == 6 and themes_of(home)["Computer vision"] == 3


def test_an_edition_has_few_themes_however_many_subjects_it_has(home):
    outline = load_outline()
    narrow = [subject for subject in outline.subjects if subject.within][::4][:40]
    texts = [abstract(n, s.terms[0].strip(), f"{' '.join(s.terms)} {MADE_UP}") for s in narrow for n in range(3)]
    home.add(texts)
    assert 8 <= len(home.themes()) <= 16 and themes_of(home)[None] <= 0.12 * len(texts)


@pytest.mark.parametrize("name", ["lantern folding", "frobbing"])
def test_what_the_outline_lacks_is_found_unaided_and_goes_on(home, name):
    home.add([*abstracts(48), *abstracts(8, 0, name, MADE_UP)])
    home.add([*abstracts(6, 100), *abstracts(2, 100, name, MADE_UP)], "2026-01-06")
    assert themes_of(home) == dict.fromkeys(THEMES, 9) | {name.capitalize(): 10}


def test_a_digest_on_one_subject_is_divided_by_its_own_phrases(home):
    parts = {
        "loot boxes": MADE_UP,
        "slot machines": f"{OTHER_WORDS} reel lever",
        "scratch cards": "foil coin kiosk panel prize queue till rack stub",
    }
    opening = "Gambling harms the gambler. "
    home.add([opening + text for name, words in parts.items() for text in abstracts(15, 0, name, words)])
    assert themes_of(home) == {name.capitalize(): 15 for name in parts}


def test_the_operator_adds_a_subject_that_wins_and_never_folds(home):
    own = '[[subjects]]\r\nname = "Our lagoon"\r\nterms = ["Lake Fictive"]\r\n'
    home.write("subjects.toml", own.encode("utf-16"))
    home.add([*abstracts(48), f"Lake Fictive is warm. {abstract(1, 'Lake Fictive', MADE_UP)}"], build=True)
    assert themes_of(home) == dict.fromkeys(THEMES, 8) | {"Our lagoon": 1}
    assert "Our subjects" in home.text("themes")


def test_the_operator_replaces_the_outline_and_may_borrow_its_terms_by_name(home):
    home.write(
        "subjects.toml",
        'replace = true\n[[subjects]]\nname = "Robotics"\n[[subjects]]\nname = "Sea"\nterms = "coral, lagoon"',
    )
    home.add(abstracts(48))
    assert themes_of(home) == {"Robotics": 8, "Sea": 8, None: 32}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[subjects]]\nname = "Kelp"\nterm = "kelp"', "line 3: term is not among name, within"),
        ('[[subjects]]\nterms = "kelp"', "name is missing"),
        ('[[subjects]]\nname = ""', "line 2: name is empty"),
        (f'[[subjects]]\nname = "{"Kelp " * 40}"', "line 2: name is longer than"),
        ("[[subjects]]\nname = Kelp", "line 2"),
        ('[[subjects]]\nname = "Kelp"\n[[subjects]]\nname = "kelp"', '"kelp" is taken'),
        ('[[subjects]]\nname = "Kelp"\nwithin = "Weeds"', "no broad subject"),
        ("replace = true", "needs subjects"),
    ],
)
def test_a_wrong_file_of_subjects_is_explained_and_nothing_is_published(home, text, said):
    home.write("subjects.toml", text)
    error = home.call("run", home.write("a.txt", abstract(1)), status=2).stderr
    assert error.startswith("subjects.toml") and said in error and not home.archive.exists()


def test_themes_are_listed_by_field_and_lead_to_their_topics_and_two_weeks_of_papers(home):
    for day, start in (("2026-01-01", 0), ("2026-01-10", 100), ("2026-01-20", 200)):
        home.add([*abstracts(20, start, "robot grasping"), *abstracts(24, start + 50)], day)
    home.call("build")
    assert home.page("themes").xpath("//h2/text()")[:2] == ["Computing", "Earth and environment"]
    page = home.page(f"themes/{home.themes()['Air pollution']['id']}")
    assert page.xpath("//ul[@aria-label='Its topics']//a/text()")[0] == "Wildfire smoke "
    page = home.page(f"themes/{home.themes()['Robot manipulation']['id']}")
    latest = {paper["id"] for paper in home.papers("--theme", "Robot manipulation", "--since", "2026-01-10")}
    assert len(latest) > 40 and latest <= {link.partition("#")[2] for link in page.xpath("//@href")}

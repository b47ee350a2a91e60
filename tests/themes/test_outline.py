"""The outline, the level that it is used at, and the operator's own subjects."""

from collections import Counter

import pytest

from digest.model import Work
from digest.themes.outline import key_of, load_outline
from tests.support.fiction import HEADINGS, THEMES, abstract, abstracts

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
    subjects = outline.subjects
    assert len(subjects) >= 300
    assert len({subject.field for subject in subjects}) >= 12
    assert all(subject.about and subject.terms for subject in subjects)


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
    assert load_outline().terms_of(Work(abstract=text)).keys() == terms


def test_a_paper_with_no_listed_term_joins_its_neighbours_and_a_stray_term_misplaces_nothing(home):
    unlisted = abstract(200, "atolls", "polyp nursery diver heatwave larvae algae")
    stray = abstract(201, "coral reefs") + " A battery lasted."
    home.add([*abstracts(60), unlisted, stray])
    assert {p["themes"][0]["name"] for p in home.papers() if p["abstract"] in (unlisted, stray)} == {"Coral reefs"}


def test_a_paper_has_its_subjects_however_few_share_them(home):
    maths = [
        "We count each prime number in an arithmetic progression, a question of number theory.",
        "We bound the chromatic number of a planar graph, a question of graph theory.",
    ]
    home.add([*abstracts(48), *VISION, *maths])
    assert None not in themes_of(home)
    subjects = {theme["name"] for paper in home.papers() for theme in paper["themes"]}
    assert {"Number theory", "Graph theory", "Combinatorics", "Image segmentation", "Ecology"} <= subjects


@pytest.mark.parametrize("alike", [0, 1, 5])
def test_a_heading_does_not_depend_on_how_many_like_it_came(home, alike):
    words = "casino lottery wager debt counsellor family"
    home.add([*abstracts(12), *abstracts(1 + alike, 100, "gambling", words)])
    assert themes_of(home)["Gambling"] == 1 + alike


def test_a_study_of_a_crops_genes_is_no_human_genetics(home):
    home.add(["A genome-wide association study of cassava finds loci and SNPs with high heritability for root size."])
    assert themes_of(home) == {"Genetics and genomics": 1}


def test_a_subjects_page_lists_its_papers_of_every_day_once_there_are_a_few(home):
    for day, start in enumerate((100, 200, 300), 5):
        home.add([*abstracts(12, start, "coral reefs"), abstract(start + 50, "wildfire smoke")], f"2026-01-0{day}")
    home.call("build")
    theme = home.themes()["Air pollution"]
    assert len(home.page(f"themes/{theme['id']}").xpath("//li[@data-stop]/a")) == theme["papers"] == 3
    assert len(home.papers("--theme", "Pollution")) == 3
    assert len(home.feed(f"themes/{theme['id']}/atom.xml").entries) == 3


def test_a_sources_category_outweighs_a_stray_term(home):
    text = "We model the dust of a dwarf galaxy as soft matter, like a colloid."
    home.add([*abstracts(24), {"title": "Dust", "abstract": text, "categories": "astro-ph.GA"}])
    assert "Soft matter" not in {theme["name"] for paper in home.papers() for theme in paper["themes"][:1]}


def test_a_narrow_subject_becomes_a_theme_once_it_has_papers_enough(home):
    home.add([*abstracts(48), *VISION])
    home.add(
        abstracts(6, 0, "object detection", "detector YOLO occlusion tracker gull buoy mast keel hull sail oar"),
        "2026-01-06",
    )
    assert themes_of(home)["Object detection and tracking"] == 6
    assert themes_of(home)["Computer vision"] == 3


def test_narrow_subjects_stand_within_their_sections_and_no_heading_repeats_its_only_child(home):
    forests = abstracts(4, 100, "forest management", "canopy logging conifer timber stand sapling")
    home.add([*abstracts(60), *forests], build=True)
    page = home.page("editions/2026-01-05")
    assert page.xpath("//section[header/h2 = 'Ecology']/section/header/h3/a/text()")[0] == "Coral reefs"
    assert "Robot manipulation" in page.xpath("//section/header/h2/a/text()")
    assert "Robotics" not in page.xpath("//section/header/h2/a/text()")


@pytest.mark.parametrize("name", ["lantern folding", "frobbing"])
def test_what_the_outline_lacks_is_found_unaided_and_goes_on(home, name):
    home.add([*abstracts(48), *abstracts(8, 0, name, MADE_UP)])
    home.add([*abstracts(6, 100), *abstracts(2, 100, name, MADE_UP)], "2026-01-06")
    assert [home.themes()[each]["papers"] for each in (*THEMES, name.capitalize())] == [9] * 6 + [10]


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
    assert themes_of(home) == dict.fromkeys(HEADINGS, 8) | {"Our lagoon": 1}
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
        ('[[subjects]]\nname = "Kelp"\nterm = "kelp"', 'line 3: subjects.term is not a setting. Did you mean "terms"?'),
        ('[[subjects]]\nterms = "kelp"', "name is missing"),
        ('[[subjects]]\nname = ""', "line 2: subjects.name is empty"),
        (f'[[subjects]]\nname = "{"Kelp " * 40}"', "line 2: subjects.name is longer than"),
        ("[[subjects]]\nname = Kelp", "line 2"),
        ('[[subjects]]\nname = "Kelp"\n[[subjects]]\nname = "kelp"', '"kelp" is taken'),
        ('[[subjects]]\nname = "Kelp"\nwithin = "Weeds"', "no broad subject"),
        ("replace = true", "needs subjects"),
    ],
)
def test_a_wrong_file_of_subjects_is_explained_and_nothing_is_published(home, text, said):
    home.write("subjects.toml", text)
    error = home.call("run", home.write("a.txt", abstract(1)), status=2).stderr
    assert error.startswith("subjects.toml")
    assert said in error
    assert not home.archive.exists()


def test_themes_are_listed_by_field_and_lead_to_their_topics_and_two_weeks_of_papers(home):
    for day, start in (("2026-01-01", 0), ("2026-01-10", 100), ("2026-01-20", 200)):
        home.add([*abstracts(20, start, "robot grasping"), *abstracts(24, start + 50)], day)
    home.call("build")
    assert home.page("themes").xpath("//h2/text()")[:2] == ["Computing", "Earth and environment"]
    page = home.page(f"themes/{home.themes()['Air pollution']['id']}")
    assert page.xpath("//ul[@aria-label='Its topics']//a/text()")[0] == "Wildfire smoke"
    page = home.page(f"themes/{home.themes()['Robot manipulation']['id']}")
    latest = {paper["id"] for paper in home.papers("--theme", "Robot manipulation", "--since", "2026-01-10")}
    assert len(latest) > 40
    assert latest <= {link.partition("#")[2] for link in page.xpath("//@href")}

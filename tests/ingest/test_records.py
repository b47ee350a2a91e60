"""A paper's citation, its notices, and the papers that it must not be merged with."""

import json

import pytest

from tests.support.fiction import abstract, abstracts
from tests.support.home import DigestHome, counts
from tests.support.services import csl_work, run_on

TRIAL = {
    "title": "Quince for knee pain at $10^{4}$ mg: a randomised controlled trial",
    "abstract": "We gave quince to 240 patients & found that pain fell by 12% at $p<0.05$.",
    "authors": ["Example, Ana", "Sample, Jr., Bo", "Knee and Hip Study Group"],
    "journal": "Fictional Bones & Joints",
    "volume": 12,
    "issue": "3",
    "pages": "201–14",
    "date": "2025-11-04",
    "doi": "10.5555/quince.1",
    "pmid": 99000001,
}
CHAPTER = {"title": "Tides of old harbours", "booktitle": "Harbours", "type": "book-chapter", "doi": "10.5555/h.2"}
CITED = ("title", "abstract", "authors", "date", "doi", "venue", "volume", "issue", "pages", "pmid", "kinds", "notice")


def cited(home):
    return [{name: paper[name] for name in CITED} for paper in home.papers()]


def test_the_citation_is_kept_shown_and_found(home):
    home.add([TRIAL | {"type": "Randomized Controlled Trial"}, CHAPTER], build=True)
    (paper,) = [paper for paper in home.papers() if paper["pmid"] == "99000001"]
    assert (paper["volume"], paper["pages"], paper["kinds"]) == ("12", "201-214", ["trial"])
    shown = "Fictional Bones & Joints 2025 · Trial"
    assert shown in home.text("editions/2026-01-05")
    assert shown in home.email("2026-01-05").get_body("plain").get_content()
    assert (
        shown.replace("&", "&amp;") in home.feed("papers/atom.xml").entries[0].summary + home.feed().entries[0].summary
    )
    for query in (["kind:trial"], ['venue:"bones joints"'], ["quince", "--kind", "trial"], ["PMID 99000001"]):
        assert json.loads(home.call("search", *query, "--json").stdout)["id"] == paper["id"]


@pytest.mark.parametrize(("form", "types"), [("bibtex", ("@article", "@incollection")), ("ris", ("JOUR", "CHAP"))])
def test_an_export_reads_back_to_the_same_records(home, tmp_path, form, types):
    retracted = {"title": "RETRACTED: Cold baths for colds", "doi": "10.5555/baths.3"}
    home.add([TRIAL, CHAPTER, retracted, abstract(1)])
    text, other = home.call("export", "--format", form).stdout, DigestHome(tmp_path / "other")
    other.run(other.write("back.txt", text), "--no-build")
    assert cited(other) == cited(home)
    assert all(kind in text for kind in types)
    assert "2026" not in text


def test_a_dump_that_is_read_again_fills_in_the_citation_and_revises_nothing(home):
    home.add([{name: TRIAL[name] for name in ("title", "abstract")}])
    assert counts(home.add([TRIAL], "2026-01-06")) == (0, 1, 0, 0)
    assert home.papers()[0]["venue"] == TRIAL["journal"]


@pytest.mark.parametrize("rule", ['include_kinds = "trial"', 'exclude_venues = "harb*"'])
def test_rules_select_by_kind_and_venue(home, rule):
    home.configure(f"[inbox]\n{rule}")
    home.add([TRIAL, CHAPTER])
    assert [paper["doi"] for paper in home.papers()] == [TRIAL["doi"]]


NOTICES = {
    "a prefix": (TRIAL | {"title": f"RETRACTED ARTICLE: {TRIAL['title']}"}, "retracted"),
    "a notice by title": ({"title": f"Retraction Note: {TRIAL['title']}", "doi": "10.5555/n.1"}, "retracted"),
    "a quoted title": (
        {"title": f"Expression of concern “{TRIAL['title']}” [12 (3)]", "doi": "10.5555/n.1"},
        "concern",
    ),
    "Crossref's update": (
        csl_work(9, "Notice", None) | {"update-to": [{"DOI": TRIAL["doi"], "type": "withdrawal"}]},
        "withdrawn",
    ),
    "OpenAlex's flag": (
        {"authorships": [], "title": TRIAL["title"], "doi": TRIAL["doi"], "is_retracted": True},
        "retracted",
    ),
    "a statement": (TRIAL | {"abstract": "The authors have withdrawn this manuscript for an error."}, "withdrawn"),
}


@pytest.mark.parametrize("case", NOTICES)
def test_a_notice_marks_its_paper_and_is_no_paper(home, case):
    record, notice = NOTICES[case]
    home.add([TRIAL])
    before = cited(home)
    assert home.add([record], "2026-01-06")["revised"] == 0
    assert cited(home) == [before[0] | {"notice": notice}]


def test_a_paper_about_retraction_gets_no_mark_and_an_erratum_is_set_aside(home):
    titles = ("Retraction: the other face of teamwork", "Retraction of the soft palate", "Withdrawn children at school")
    papers = [
        {"title": title, "abstract": abstract(n), "comment": "Withdrawn from ICLR"} for n, title in enumerate(titles)
    ]
    result = home.add([*papers, {"title": "Corrigendum to: Reefs in heat", "doi": "10.5555/c.1"}])
    assert [paper["notice"] for paper in home.papers()] == [None] * 3
    assert "erratum" in result["sources"][0]["notes"][0]


def test_a_retracted_paper_is_marked_never_leads_and_is_told_of_once(home):
    home.configure('[[readers]]\nname = "knees"\nkeywords = "quince"\npublic = true')
    home.add([TRIAL | {"upvotes": 99}], "2026-01-05", build=True)
    assert "Quince" in home.text()
    assert "Quince" in home.text("readers/knees")
    home.add([NOTICES["a notice by title"][0]], "2026-01-06", build=True)
    assert "Quince" not in home.text("readers/knees")
    assert home.page().find_class("top") == []
    assert "Retracted Quince" in home.text("editions/2026-01-05")
    assert "[Retracted]" in home.feed("papers/rss.xml").entries[0].title
    for day in (7, 8):
        home.add(abstracts(3, day * 3), f"2026-01-0{day}", build=True)
    told = ["[Retracted] Quince" in home.email(f"2026-01-0{day}").get_body("plain").get_content() for day in (7, 8)]
    assert told == [True, False]
    assert home.built_from_nothing()["index.html"] == (home.public / "index.html").read_bytes()


def test_look_up_checks_recent_papers_for_retraction_within_its_budget(home, web):
    work = csl_work(1, "A paper", abstract(1)) | {"updated-by": [{"DOI": "10.5555/n", "type": "retraction"}]}
    web.routes["/works/*"] = lambda _: {"message": work}
    home.add([csl_work(n, f"Paper {n}", abstract(n)) for n in range(3)])
    home.configure(f'[lookup]\ndoi = true\nper_run = 3\ncrossref_url = "{web.url}"\nopenalex_url = "{web.url}"')
    for day, requests in (("2026-01-06", 3), ("2026-01-07", 5), ("2026-01-08", 5)):
        run_on(home, day)
        assert len(web.requests) == requests
    assert {paper["notice"] for paper in home.papers()} == {"retracted"}


TITLE = "Management of frostbite in adults"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"pmid": 99000051}, {"pmid": 99000052}),
        ({"doi": "10.5555/a", "abstract": abstract(1)}, {"doi": "10.5555/b", "abstract": abstract(1)}),
        ({"authors": ["R. Example"]}, {"authors": ["R. Sample"]}),
        ({"title": "Counting CD4+ cells in mice"}, {"title": "Counting CD4- cells in mice"}),
        ({"title": "कम पानी में धान की खेती"}, {"title": "काम पानी में धान की खेती"}),
    ],
)
def test_two_papers_stay_two(home, one, other):
    assert (
        home.add([{"title": TITLE, "journal": "Fictional", "abstract": None} | each for each in (one, other)])["new"]
        == 2
    )


@pytest.mark.parametrize(
    "copy", ["{} Keywords reef coral heat", "Wir kartieren Riffe vom Satelliten aus. " * 6, "{} Full text on request."]
)
def test_another_databases_copy_is_no_revision(home, copy):
    paper = {"title": TITLE, "doi": "10.5555/a", "abstract": abstract(1)}
    home.add([paper])
    assert counts(home.add([paper | {"abstract": copy.format(abstract(1))}], "2026-01-06")) == (0, 1, 0, 0)


def test_paths_reach_into_lists_and_an_overlong_abstract_costs_only_itself(home):
    home.configure('[fields]\ntitle = "names.0.text"\nauthors = "people[].label"')
    names, people = (
        [{"text": TITLE}, {"text": "Another"}],
        [{"label": "Ana Example"}, {"label": "Bo Sample https://x.example/1"}],
    )
    home.add([{"names": names, "people": people, "abstract": "We go on. " * 3000}])
    assert [(p["title"], p["authors"], p["abstract"]) for p in home.papers()] == [
        (TITLE, ["Ana Example", "Bo Sample"], None)
    ]


@pytest.mark.parametrize("flood", ["{}\n" * 2_000_000, "[" + "{}," * 2_000_000 + "{}]"], ids=["lines", "list"])
def test_a_flood_of_empty_records_is_refused_and_stops_no_other_file(home, flood):
    home.write("inbox/flood.json", flood)
    home.write("inbox/good.txt", abstract(1))
    result = home.run("--no-build", status=1)
    assert result["new"] == 1
    assert "1,000,000 values" in result["sources"][0]["error"]

import pytest

from tests.support.fiction import abstract, abstracts
from tests.support.home import counts, files_of

PAPER = {"id": "2601.00001", "title": "A Tilte with a Typo", "abstract": abstract(1)}


def test_an_edit_shows_everywhere_and_outlasts_a_revision(home):
    home.add([PAPER, *abstracts(3, 10)], build=True)
    texts = ("--title", "A Title", "--takeaway", "Read <b>this</b>.", "--link", "https://example.org/p.html")
    home.call("edit", "arXiv:2601.00001", *texts)
    assert counts(home.add([PAPER], "2026-01-06")) == (0, 1, 0, 0)
    revised = PAPER | {"title": "Another Tilte", "abstract": abstract(1) + " Code is public."}
    assert home.add([revised], "2026-01-07", build=True)["revised"] == 1
    paper = next(paper for paper in home.papers() if paper["arxiv_id"])
    assert (paper["headline"], paper["takeaway"], paper["links"][0]) == texts[1::2]
    assert "The editor Read <b>this</b>." in home.text("editions/2026-01-05")
    assert "Read <b>this</b>. ✎" in home.email("2026-01-05").get_body(("plain",)).get_content()
    assert not any(b"Tilte" in data for data in files_of(home.public).values())
    assert home.built_from_nothing() == files_of(home.public)


def test_a_headline_is_marked_as_the_editors_and_can_be_taken_back(home):
    home.add([{"abstract": abstract(1), "url": "https://example.org/p.pdf"}])
    derived = home.papers()[0]["headline"]
    home.call("edit", "https://example.org/p.pdf", "--headline", "Reefs, in short")
    assert "Reefs, in short✎" in home.text()
    assert "Reefs, in short ✎" in home.feed("papers/atom.xml").entries[0].title
    assert not home.papers()[0]["headline_derived"]
    home.call("edit", home.papers()[0]["id"], "--headline", "")
    assert f"{derived}†" in home.text()


@pytest.mark.parametrize(
    ("options", "message"),
    [((), "Say what"), (("--link", "javascript:alert(1)"), "https://"), (("--headline", "x" * 300), "Shorten it")],
)
def test_a_wrong_edit_says_what_to_do(home, options, message):
    home.add([PAPER])
    assert message in home.call("edit", "2601.00001", *options, status=2).stderr

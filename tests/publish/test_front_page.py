"""The day in two minutes, on the site and at the top of the email."""

import re

import lxml.html
import pytest

from tests.support.fiction import HEADINGS, abstract, abstracts
from tests.support.home import DigestHome

DOUBTFUL = "We study these coral reefs and their coral bleaching. We study these lagoon reef fish."


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    home = DigestHome(tmp_path_factory.mktemp("briefing"))
    home.configure('[site]\nurl = "https://example.org/sub/"')
    home.add([*abstracts(96), {"abstract": DOUBTFUL, "upvotes": 500}], build=True)
    return home


def test_a_doubtful_headline_does_not_lead_however_popular(day):
    assert "Fict" in day.page().find_class("top")[0].text_content()
    assert "We study these" not in day.page().find_class("top")[0].text_content()


def test_with_no_evidence_one_paper_stands_for_each_large_subject_and_the_page_says_so(day):
    top = [paper for paper in day.papers() if paper["top_reason"]]
    assert len({paper["theme"] for paper in top}) == 5
    assert [paper["top_reason"] for paper in top] == [f"on {paper['theme_label']}" for paper in top]
    for path in ("", "editions/2026-01-05", "weeks/2026-W02"):
        stories = day.page(path).xpath("//ol[@class='top']/li")
        assert {story.get("data-paper") for story in stories} == {paper["id"] for paper in top}
        assert "One paper from each of the largest subjects" in day.text(path)
        assert "Read these first" not in day.text(path)


def texts_of(message):
    html = lxml.html.fromstring(message.get_body(("html",)).get_content()).body
    return " ".join(html.itertext()), message.get_body(("plain",)).get_content()


def test_a_large_days_email_has_each_sections_count_and_best_titles_and_the_bulletin_has_all(day):
    message = day.email("2026-01-05")
    for text in texts_of(message):
        assert len(text.split()) < 900
        assert all(heading in text for heading in HEADINGS)
        assert len(set(re.findall(r"Fict\d+X", text))) >= 5 + 2 * 6
    assert not list(message.iter_attachments())
    bulletin = (day.public / "editions/2026-01-05/bulletin.html").read_text()
    assert all(f"Fict{n}X" in bulletin for n in range(96))
    assert not lxml.html.fromstring(bulletin).xpath("//@src|//link")


def test_a_large_edition_is_scanned_by_its_titles(day):
    cards = day.page("editions/2026-01-05").xpath("//article[@id]/details")
    assert [card.get("open") for card in cards] == [None] * 97


@pytest.mark.parametrize(("count", "summaries"), [(6, 6), (15, 15), (35, 5)])
def test_a_smaller_day_names_every_paper_once_and_has_no_contents(home, count, summaries):
    home.configure('[site]\nurl = "https://example.org/"')
    papers = [{"title": f"Title {n}.", "abstract": abstract(n), "authors": ["Ada Example"]} for n in range(count)]
    home.add(papers, build=True)
    for text in texts_of(home.email("2026-01-05")):
        assert [text.count(f"Title {n}.") for n in range(count)] == [1] * count
        assert text.count("We propose") == text.count("Ada Example") == summaries
    for path in ("", "editions/2026-01-05"):
        assert len(home.page(path).find_class("paper")) == count
        assert len(home.page(path).xpath("//article/details[@open]")) == summaries
        assert "In this edition" not in home.text(path)


def test_a_small_day_has_a_heading_only_where_it_groups_something(home):
    home.add([*abstracts(4), abstract(7)], build=True)
    assert home.page().xpath("//section/header/h2//text()") == ["Coral reefs"]


def test_a_page_leaves_out_what_tells_nothing(home):
    home.add([{"title": "A title " * 30, "abstract": abstract(1)}], build=True)
    assert "repeats" not in home.text()
    assert "arXiv" not in home.page().text_content()
    assert ("A title " * 30).strip() in home.email("2026-01-05")["Subject"]
    home.add([{"title": "Another", "abstract": abstract(2), "arxiv": "2601.00002"}], "2026-01-06", build=True)
    assert "arXiv 2026" not in home.text()
    assert "Thank you to arXiv" in home.page("editions/2026-01-05").text_content()


@pytest.mark.parametrize(("count", "is_attached"), [(30, False), (500, True)])
def test_without_a_site_the_email_has_every_paper_or_attaches_them(home, count, is_attached):
    home.add(abstracts(count), build=True)
    message = home.email("2026-01-05")
    attached = [part.get_content() for part in message.iter_attachments()]
    body = message.get_body(("html",)).get_content()
    assert bool(attached) == ("attached bulletin" in body) == is_attached
    assert all(f"Fict{n}X" in (attached or [body])[0] for n in range(count))


def test_the_choice_is_stored_and_a_featured_paper_comes_first(home):
    voted = [{"title": f"Title {n}", "abstract": abstract(n), "upvotes": n} for n in range(1, 13)]
    home.add([*voted, {"title": "RETRACTED: Title 99", "abstract": abstract(99), "upvotes": 900}, abstract(20)])
    before = {paper["title"]: paper["top_reason"] for paper in home.papers() if paper["top_reason"]}
    assert before.keys() == {f"Title {n}" for n in range(8, 13)}
    assert before["Title 12"].startswith("12 upvotes")
    home.add([{"abstract": abstract(20), "upvotes": 5000}], "2026-01-06")
    home.forget_derived()
    assert before == {paper["title"]: paper["top_reason"] for paper in home.papers() if paper["top_reason"]}
    home.call("feature", first := next(paper["id"] for paper in home.papers() if paper["title"] == "Title 1"))
    stories = home.page().xpath("//ol[@class='top']/li/@data-paper")
    assert stories[0] == first

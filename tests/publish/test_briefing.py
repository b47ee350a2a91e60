"""The day in two minutes, on the site and at the top of the email."""

import lxml.html
import pytest

from tests.support.fiction import THEMES, abstract, abstracts
from tests.support.home import DigestHome

DOUBTFUL = "We study these coral reefs and their coral bleaching. We study these lagoon reef fish."


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    home = DigestHome(tmp_path_factory.mktemp("briefing"))
    home.configure('[site]\nurl = "https://example.org/sub/"')
    home.add([*abstracts(96), {"abstract": DOUBTFUL, "upvotes": 500}], build=True)
    return home


def test_a_doubtful_headline_does_not_lead_however_popular(day):
    assert "We study these" in day.text("editions/2026-01-05") and "We study these" not in day.text()


def test_five_papers_on_five_subjects_open_it_each_with_a_finding_and_a_reason(day):
    top = [paper for paper in day.papers() if paper["top_reason"]]
    assert len(top) == len({paper["theme"] for paper in top}) == 5
    assert all(paper["top_reason"].startswith("one of 1") for paper in top)
    for path in ("", "editions/2026-01-05", "weeks/2026-W02"):
        stories = day.page(path).xpath("//ol[@class='top']/li")
        assert {story.get("data-paper") for story in stories} == {paper["id"] for paper in top}
        assert all("%" in story.find_class("finding")[0].text for story in stories)


def test_the_email_has_the_top_papers_and_the_contents_and_the_bulletin_has_all(day):
    message = day.email("2026-01-05")
    html = lxml.html.fromstring(message.get_body(("html",)).get_content()).body
    for text in (" ".join(html.itertext()), message.get_body(("plain",)).get_content()):
        assert len(text.split()) <= 650 and all(theme in text for theme in THEMES) and text.count("Fict") == 5
    assert html.xpath("//h3")[0].text_content()[:30] in message["Subject"] and not list(message.iter_attachments())
    bulletin = (day.public / "editions/2026-01-05/bulletin.html").read_text()
    assert all(f"Fict{n}X" in bulletin for n in range(96)) and not lxml.html.fromstring(bulletin).xpath("//@src|//link")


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
    assert before.keys() == {f"Title {n}" for n in range(8, 13)} and before["Title 12"].startswith("12 upvotes")
    home.add([{"abstract": abstract(20), "upvotes": 5000}], "2026-01-06")
    home.forget_derived()
    assert before == {paper["title"]: paper["top_reason"] for paper in home.papers() if paper["top_reason"]}
    home.call("feature", first := next(paper["id"] for paper in home.papers() if paper["title"] == "Title 1"))
    stories = home.page().xpath("//ol[@class='top']/li/@data-paper")
    assert len(stories) == 5 and stories[0] == first

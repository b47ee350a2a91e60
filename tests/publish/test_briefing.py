"""The day in two minutes, on the site and at the top of the email."""

import lxml.html
import pytest

from tests.support.fiction import THEMES, abstracts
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


def test_each_theme_has_its_topics_with_counts_and_its_lead_a_key_phrase_and_a_result(day):
    (card,) = day.page().xpath("//section[contains(@class, 'card')][.//h2 = 'Air pollution']")
    assert card.find_class("topics")[0].text_content().strip() == "Wildfire smoke 16"
    assert card.xpath(".//li//b/text()")[0] == "wildfire smoke" and "%" in card.find_class("found")[0].text
    assert not card.find_class("why")


def test_the_email_opens_with_the_briefing_and_the_rest_follows(day):
    message = day.email("2026-01-05")
    html = lxml.html.fromstring(message.get_body(("html",)).get_content()).body
    for text in (" ".join(html.itertext()), message.get_body(("plain",)).get_content()):
        briefing, _, rest = text.partition("That is the briefing.")
        assert len(briefing.split()) <= 500 and all(theme in briefing for theme in THEMES)
        assert all(f"Fict{n}X" in rest for n in range(96))
    assert "wildfire smoke" in html.xpath("//a/b/text()")

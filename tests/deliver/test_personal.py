import lxml.html

from tests.support.fiction import abstract, abstracts
from tests.support.home import files_of

ONE, TWO = "one@example.org", "two@example.org"


def parts(message):
    return [message.get_body((kind,)).get_content() for kind in ("plain", "html")]


def test_a_reader_gets_a_short_message_named_for_their_best_pick_or_none(home, post, monkeypatch):
    mailbox = post()
    home.write("readers/reef.toml", f'keywords = "coral reefs"\npicks = 50\nemail = "{ONE}"')
    home.write("readers/whole.toml", 'keywords = "coral reefs"\nwhole_edition = true\nemail = "whole@example.org"')
    home.write("readers/rare.toml", f'keywords = "famine"\nonly_with_picks = true\nemail = "{TWO}"')
    home.add(abstracts(180), build=True)
    (message,) = mailbox.to(ONE)
    plain, html = parts(message)
    assert "a model for coral reefs" in message["Subject"]
    assert "29 more picks" in message["Subject"]
    assert plain.count("Matches coral reefs") == 30
    assert plain.count("In trial") < 10  # the other picks are given by their titles
    assert "Batteries (30)" in plain
    assert "prefers-color-scheme: dark" in html
    assert lxml.html.fromstring(html).xpath("//a[contains(., 'Batteries')][contains(@href, '/editions/2026-01-05/#')]")
    assert len(parts(mailbox.to("whole@example.org")[0])[0].split()) > 2000
    assert not mailbox.to(TWO)
    home.add(["We date a famine from the ledgers of four towns."], "2026-01-06", build=True)
    assert len(mailbox.to(TWO)) == 1
    assert "No pick for you" in parts(mailbox.to(ONE)[1])[0]
    assert home.email("2026-01-05")["X-Unsent"] == "1"
    assert message["X-Unsent"] is None


def test_a_featured_paper_leads_everywhere_and_opens_the_next_message_once(home, post):
    mailbox = post()
    home.add([{"title": "An older paper", "id": "2601.00001", "abstract": abstract(99)}], "2026-01-04", build=True)
    home.add(abstracts(12), build=True)
    home.call("feature", "2601.00001", "--note", "Read <b>this</b>.")
    feed = lxml.html.fromstring(home.feed().entries[0].content[0].value).text_content()
    for text in (home.text(), home.text("editions/2026-01-05"), feed, parts(home.email("2026-01-05"))[0]):
        assert text.index("An older paper") < text.index("Read <b>this</b>.") < text.index("a model for coral")
        assert "✎" in text
    assert home.built_from_nothing() == files_of(home.public)
    assert home.broken_links() == []
    for day in (6, 7):
        home.add([abstract(day * 10)], f"2026-01-0{day}", build=True)
    assert ["Read <b>this" in parts(message)[0] for message in mailbox.to(ONE)] == [False, False, True, False]
    home.call("feature", "2601.00001", "--remove")
    assert "Featured" not in home.text("editions/2026-01-05")

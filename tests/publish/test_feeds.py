from datetime import datetime
from email.utils import parsedate_to_datetime

import pytest
from lxml import etree
from reader import make_reader

from tests.support.fiction import abstract, abstracts
from tests.support.servers import serving_site

ATOM = {"a": "http://www.w3.org/2005/Atom"}
SITE = "https://example.org/sub/"


def test_atom_has_what_rfc_4287_requires(built_demo):
    for name, data in built_demo.feeds().items():
        if name.endswith("atom.xml"):
            feed = etree.fromstring(data)
            assert feed.xpath("a:link[@rel='self']/@href", namespaces=ATOM) == [SITE + name]
            assert feed.xpath("a:author/a:name", namespaces=ATOM)
            for element in (feed, *feed.findall("a:entry", ATOM)):
                assert [len(element.findall(f"a:{tag}", ATOM)) for tag in ("id", "title", "updated")] == [1, 1, 1]
                assert datetime.fromisoformat(element.findtext("a:updated", namespaces=ATOM)).tzinfo
                (link,) = element.xpath("a:link[not(@rel) or @rel='alternate']/@href", namespaces=ATOM)
                assert link.startswith(SITE)


def test_rss_follows_the_best_practices_profile(built_demo):
    for name, data in built_demo.feeds().items():
        if name.endswith("rss.xml"):
            channel = etree.fromstring(data).find("channel")
            assert all(channel.findtext(tag) for tag in ("title", "description"))
            assert channel.findtext("link") == SITE + name.removesuffix("rss.xml")
            assert channel.xpath("a:link[@rel='self']/@href", namespaces=ATOM) == [SITE + name]
            dates = [parsedate_to_datetime(date) for date in channel.xpath("item/pubDate/text()")]
            assert dates == sorted(dates, reverse=True)
            assert len(set(channel.xpath("item/guid[@isPermaLink='false']/text()"))) == len(channel.findall("item"))
            assert not channel.xpath("item/author")
            assert 'href="../' not in "".join(channel.xpath("item/description/text()"))


def test_the_opml_lists_every_feed(built_demo):
    listed = etree.parse(built_demo.public / "feeds.opml").xpath("//@xmlUrl")
    assert sorted(listed) == sorted(SITE + name for name in built_demo.feeds() if name.endswith("rss.xml"))
    assert len(built_demo.feed("papers/rss.xml").entries) == 42


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["rss", "atom"])
def test_a_real_client_gets_each_item_once(home, tmp_path, kind):
    home.add(abstracts(24), build=True)
    theme = home.themes()["Coral reefs"]["id"]
    steps = [
        lambda: None,
        lambda: home.add(abstracts(12, 24), "2026-01-06", build=True),
        lambda: home.add(abstracts(6, 36), "2026-01-06", build=True),
        lambda: (home.forget_derived(), home.call("build")),
        lambda: home.call("themes", "rename", theme, "Reefs"),
        lambda: (home.configure('[site]\nurl = "https://example.net/moved/"'), home.call("build")),
        lambda: home.add(abstracts(6, 42), "2026-01-12", build=True),
    ]
    with serving_site(home.public) as url, make_reader(str(tmp_path / "reader.sqlite")) as client:
        feeds = [f"{url}{folder}{kind}.xml" for folder in ("", f"themes/{theme}/", "papers/", "weeks/")]
        for feed in feeds:
            client.add_feed(feed)
        arrived = []
        for step in steps:
            step()
            for feed in feeds:
                client._storage.set_feed_stale(feed, True)  # the steps are quicker than Last-Modified can tell
            arrived.append([client.update_feed(feed).new for feed in feeds])
    assert arrived == [[1, 1, 24, 0], [1, 1, 12, 0], [0, 1, 6, 0], [0] * 4, [0] * 4, [0] * 4, [1, 1, 6, 1]]


def test_a_quiet_day_and_a_dump_of_repeats_change_no_byte(demo):
    feeds = demo.feeds()
    demo.run()
    assert demo.add([paper["abstract"] for paper in demo.papers()], "2026-01-07", build=True)["status"] == "quiet"
    assert demo.feeds() == feeds


def test_late_papers_update_their_entry_and_open_the_next_alone(home):
    for number, day in enumerate(("2026-01-05", "2026-01-05", "2026-01-06", "2026-01-07")):
        home.add([abstract(number)], day)
    home.call("build")
    third, second, first = (entry.content[0].value for entry in home.feed().entries)
    assert "Fict1X" in first
    assert "Fict1X" not in third
    for body in (second, home.email("2026-01-06").get_body(("plain",)).get_content()):
        assert body.index("Added since 5 Jan") < body.rindex("Fict1X") < body.rindex("Fict2X")


def test_feeds_are_bounded(home):
    for day in range(1, 25):
        home.write(f"inbox/2026-01-{day:02}.txt", abstract(day))
    home.run()
    assert [entry.link[-11:-1] for entry in home.feed().entries] == [f"2026-01-{day:02}" for day in range(24, 4, -1)]


@pytest.mark.parametrize(
    ("repository", "url"),
    [("Lab/news", "https://lab.github.io/news/"), ("Lab/lab.github.io", "https://lab.github.io/")],
)
def test_on_github_the_pages_url_is_found(home, monkeypatch, repository, url):
    monkeypatch.setenv("GITHUB_REPOSITORY", repository)
    home.call("build")
    assert home.feed().feed.link == url

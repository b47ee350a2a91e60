"""A paper's card stands only in its edition. Its subjects list it by a row."""

from tests.support.fiction import abstracts


def test_a_theme_lists_its_whole_latest_edition_by_rows(home):
    home.add(abstracts(12, 0, "coral reefs"), "2026-01-05")
    home.add(abstracts(55, 100, "coral reefs"), "2026-01-06", build=True)
    page = home.page(f"themes/{home.themes()['Coral reefs']['id']}")
    links = page.xpath("//ul[@class='plain']/li/a/@href")
    assert len(links) == 55
    assert all("editions/2026-01-06/#p" in link for link in links)
    assert not page.find_class("paper")


def test_a_subjects_feed_has_its_last_week_and_a_large_entry_leads_on(home):
    for day in range(1, 10):
        home.add(abstracts(2, 10 * day, "coral reefs"), f"2026-01-0{day}")
    home.add(abstracts(20, 200, "coral reefs"), "2026-01-10", build=True)
    large, *small = home.feed(f"themes/{home.themes()['Coral reefs']['id']}/atom.xml").entries
    assert len(small) == 6
    assert large.content[0].value.count("<li>") == 8
    assert "12 more papers on the site" in large.content[0].value
    assert small[0].content[0].value.count("In trial") == 2


def test_the_bulletin_links_to_the_site(demo):
    assert (
        'href="https://example.org/sub/editions/2026-01-05/"'
        in (demo.public / "editions/2026-01-05/bulletin.html").read_text()
    )

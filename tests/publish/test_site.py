import lxml.html
import pytest

from tests.support.fiction import abstract
from tests.support.home import files_of

HOSTILE = '<script>alert(1)</script> {{ 7*7 }} {% raw %} --8<-- [x](javascript:alert(1)) *a* _b_ # c &amp; ]]> "d"'


def test_every_link_and_anchor_resolves(built_demo):
    assert built_demo.broken_links() == []


def test_text_stays_text_in_page_feed_and_email(home):
    home.configure(f"[site]\ntitle = '{HOSTILE}'\ndescription = '{HOSTILE}'")
    text = f"We propose a te\x07st of {HOSTILE} in \x00one\ufffe sentence."
    record = {"title": HOSTILE, "abstract": abstract(1), "authors": [HOSTILE, "B"], "url": "javascript:alert(1)"}
    home.add([f"Reefs are hard to test. {text} We propose a way to count the fish of a lagoon.", record], build=True)
    shown = f"We propose a test of {HOSTILE} in one sentence.".replace("&amp;", "&")
    mail = home.email("2026-01-05")
    bodies = [home.feed(name).entries[0].summary for name in ("rss.xml", "atom.xml")]
    for page in (home.page("editions/2026-01-05"), *map(lxml.html.fromstring, bodies)):
        assert shown in page.text_content()
    title = HOSTILE.replace("&amp;", "&")
    assert title in lxml.html.fromstring(mail.get_body(("html",)).get_content()).text_content()
    assert title in mail.get_body(("plain",)).get_content()
    for name in ("papers/rss.xml", "papers/atom.xml"):
        assert any("alert(1)" in entry.title for entry in home.feed(name).entries)
    for name, data in files_of(home.public).items():
        if name.endswith(".html"):
            assert not lxml.html.fromstring(data).xpath(
                "//script[contains(., 'alert')] | //*[starts-with(@href, 'javascript')]"
            ), name


def test_the_look_comes_from_the_config_and_the_home(demo):
    demo.write("mark.png", b"a picture")
    demo.write("templates/layout/footer.html", "<footer>By {{ site.title }}</footer>")
    demo.configure('[site]\ntitle = "Reef & Co"\ncolor = "#123456"\nlogo = "mark.png"')
    demo.call("build")
    site = files_of(demo.public)
    assert b"By Reef &amp; Co" in site["index.html"]
    assert b"#123456" in site["assets/digest.css"]
    assert site["assets/logo.png"] == b"a picture"


def test_a_broken_template_is_named_and_the_good_site_stays(demo):
    site = files_of(demo.public)
    demo.write("templates/pages/briefing.html", "<p>\n{{ isue.title }}")
    assert "templates/pages/briefing.html, line 2" in demo.call("build", status=2).stderr
    assert files_of(demo.public) == site


def test_a_build_refuses_a_folder_with_other_files(demo):
    demo.write("public/thesis.tex", "mine")
    assert "thesis.tex" in demo.call("build", status=1).stderr
    assert (demo.public / "thesis.tex").read_text() == "mine"


def test_slimming_old_editions_breaks_no_link_and_a_site_over_its_budget_is_told(demo, caplog):
    urls, size = demo.urls(), len(files_of(demo.public)["editions/2026-01-05/index.html"])
    demo.write(
        "digest.toml", (demo.root / "digest.toml").read_text().replace("[site]", "[site]\nfull_days = 1\nmax_mb = 0.1")
    )
    demo.call("build")
    assert demo.urls() == urls
    assert demo.broken_links() == []
    assert "max_mb" in caplog.text
    assert demo.page("editions/2026-01-05").find_class("abstract") == []
    assert len(files_of(demo.public)["editions/2026-01-05/index.html"]) < size * 0.6


@pytest.mark.slow
def test_a_large_edition_is_paged_and_its_briefing_email_and_feed_stay_small(home):
    home.configure('[site]\nurl = "https://example.org/sub/"\n[mail]\nlength = "full"')
    home.add([{"title": f"Paper {n} " + "über " * 20, "abstract": abstract(n)} for n in range(900)], build=True)
    site = files_of(home.public)
    assert len(home.page("editions/2026-01-05").find_class("line")) == 900
    assert len(home.page("editions/2026-01-05/3").find_class("paper")) == 300
    assert len(site["index.html"]) < 50_000
    assert len(site["rss.xml"]) < 130_000
    assert home.broken_links() == []
    html = home.email("2026-01-05").get_body(("html",))
    assert 60_000 < len(html.as_bytes()) < 90_000
    assert "more papers" in html.get_content()


def test_pages_describe_themselves_and_announce_their_feeds(built_demo):
    page = built_demo.page(f"themes/{built_demo.themes()['Coral reefs']['id']}")
    assert page.xpath("//meta[@property='og:title']/@content") == ["Coral reefs"]
    assert page.xpath("//meta[@property='og:description']/@content") == ["8 papers on Coral reefs."]
    assert len(page.xpath("//link[@rel='alternate']")) == 4

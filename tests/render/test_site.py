import lxml.html
import pytest

from digest import cores
from digest.archive.store import with_archive
from digest.home import Home
from digest.render import build, recipe
from digest.search import paper_terms
from digest.text.links import labelled_links
from tests.support.fiction import abstract, abstracts
from tests.support.home import ROOT, files_of

HOSTILE = '<script>alert(1)</script> {{ 7*7 }} {% raw %} --8<-- [x](javascript:alert(1)) *a* _b_ # c &amp; ]]> "d"'


def test_every_link_and_anchor_resolves(built_demo):
    assert built_demo.broken_links() == []


def test_text_stays_text_in_page_feed_and_email(home):
    home.configure(f"[site]\ntitle = '{HOSTILE}'\ndescription = '{HOSTILE}'")
    text = f"We propose a te\x07st of {HOSTILE} in \x00one\ufffe sentence."
    record = {"title": HOSTILE, "abstract": abstract(1), "authors": [HOSTILE, "B"], "url": "javascript:alert(1)"}
    home.add([text, record], build=True)
    shown = f"We propose a test of {HOSTILE} in one sentence."
    mail = home.email("2026-01-05")
    bodies = [home.feed(name).entries[0].summary for name in ("rss.xml", "atom.xml")] + [
        mail.get_body(("html",)).get_content()
    ]
    for page in (home.page("editions/2026-01-05"), *map(lxml.html.fromstring, bodies)):
        assert shown in page.text_content()
    assert shown in mail.get_body(("plain",)).get_content()
    for name in ("papers/rss.xml", "papers/atom.xml"):
        assert any("alert(1)" in entry.title for entry in home.feed(name).entries)
    for name, data in files_of(home.public).items():
        if name.endswith(".html"):
            assert not lxml.html.fromstring(data).xpath(
                "//script[contains(., 'alert')] | //*[starts-with(@href, 'javascript')]"
            ), name


def other_theme(home):
    first, *others = home.papers()
    return next(paper["theme"] for paper in others if paper["theme"] not in (None, first["theme"]))


def reword(home, template, old, new):
    home.write(f"templates/{template}", (ROOT / "templates" / template).read_text().replace(old, new))


CHANGES = {
    "a new day": lambda home: home.add(abstracts(9), "2026-02-02"),
    "an extended day": lambda home: home.add(abstracts(3), "2026-01-07"),
    "a backfill": lambda home: home.add(abstracts(9), "2025-12-30"),
    "a title": lambda home: home.add(
        [{"title": f"T{p['id']}", "abstract": p["abstract"]} for p in home.papers()], "2026-01-08"
    ),
    "a revision": lambda home: home.add([p["abstract"] + " Code is public." for p in home.papers()], "2026-01-08"),
    "a withdrawal": lambda home: home.call("withdraw", home.papers()[0]["id"], "--no-build"),
    "a move": lambda home: home.call("themes", "move", home.papers()[0]["id"], other_theme(home), "--no-build"),
    "a merge": lambda home: home.call("themes", "merge", home.papers()[0]["theme"], other_theme(home), "--no-build"),
    "a mute": lambda home: home.call("themes", "mute", "Coral reefs", "--no-build"),
    "a paper's template": lambda home: reword(home, "pages/_paper.html", "Permalink", "Link"),
    "an entry's template": lambda home: reword(home, "feeds/_summary.html", "<p>", "<p lang=en>"),
    "a template": lambda home: home.write("templates/layout/footer.html", "<footer>Our own footer</footer>"),
    "the config": lambda home: home.configure('[site]\ntitle = "Other"\ncolor = "#123456"\nfull_days = 1'),
    "a theme's name": lambda home: home.call("themes", "rename", "Coral reefs", "Reefs", "--no-build"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_incremental_build_equals_one_from_nothing(demo, change):
    before = files_of(demo.public)
    CHANGES[change](demo)
    demo.call("build")
    assert before != files_of(demo.public) == demo.built_from_nothing()


def test_an_upgrade_remakes_everything_and_a_day_only_what_it_touched(demo, monkeypatch):
    def parts_made():
        home = Home.open(demo.root)
        return with_archive(home, lambda archive: build.build_site(home, archive)).parts_made

    assert parts_made() == 0
    old = (demo.public / "editions/2026-01-05/index.html").stat().st_ino
    demo.add(abstracts(1), "2026-01-08")
    for_a_day = parts_made()
    assert (demo.public / "editions/2026-01-05/index.html").stat().st_ino == old
    monkeypatch.setattr(recipe, "version", lambda name: "99")
    assert parts_made() > for_a_day
    assert (demo.public / "editions/2026-01-05/index.html").stat().st_ino != old


def test_a_day_renders_no_older_paper_again_for_a_feed_a_themes_page_or_search(home, monkeypatch):
    for day in range(3):
        home.add(abstracts(12, 12 * day), f"2026-01-0{5 + day}", build=True)
    home.add(abstracts(12, 36), "2026-01-08")
    shown = set()

    def noting(function):
        return lambda paper: shown.add(paper.edition) or function(paper)

    monkeypatch.setattr("digest.render.views.labelled_links", noting(labelled_links))
    monkeypatch.setattr("digest.render.parts.search.paper_terms", noting(paper_terms))
    monkeypatch.setattr("digest.render.parts.weeks.parts", lambda publication: [])  # a week shows all of its days
    home.call("build")
    assert shown == {"2026-01-07", "2026-01-08"}  # the day before gains a link to this one


def test_a_revision_under_the_same_title_leaves_the_editions_that_link_to_it_alone(home):
    first = {"title": "A reef survey", "abstract": abstract(0, "coral reefs")}
    home.add([first], "2026-01-05")
    for day in (6, 7):
        home.add(abstracts(5, day * 10, "coral reefs") + abstracts(20, day * 100), f"2026-01-0{day}", build=True)
    linking = home.public / "editions/2026-01-06/index.html"
    before = linking.stat().st_mtime_ns
    assert first["title"] in linking.read_text()
    assert home.add([first | {"abstract": first["abstract"] + " Code is public."}], "2026-01-08", build=True)["revised"]
    assert linking.stat().st_mtime_ns == before and files_of(home.public) == home.built_from_nothing()


def test_a_link_found_later_reaches_the_email_that_lists_the_paper_as_revised(home):
    revised = abstract(0) + " Code is public."
    home.add([abstract(0)], "2026-01-05")
    home.add([revised, abstract(1)], "2026-01-06", build=True)
    home.add([{"abstract": revised, "url": "https://example.org/fict0.pdf"}], "2026-01-07", build=True)
    assert "fict0.pdf" in home.email("2026-01-06").get_body(("html",)).get_content()
    assert files_of(home.public) == home.built_from_nothing()


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"coral", b"moral")])
def test_damaged_pieces_are_rendered_again(demo, damage):
    for name, data in files_of(demo.root / ".cache/pieces").items():
        demo.write(f".cache/pieces/{name}", damage(data))
    demo.add(abstracts(12), "2026-01-08", build=True)
    assert files_of(demo.public) == demo.built_from_nothing()


def test_rendering_on_several_cores_gives_the_same_site_and_the_same_errors(demo, monkeypatch):
    monkeypatch.setattr(cores, "FROM_PAPERS", 0)
    assert demo.built_from_nothing() == files_of(demo.public)
    demo.write("templates/pages/edition.html", "{{ isue }}")
    assert "templates/pages/edition.html, line 1" in demo.call("build", status=2).stderr


def test_the_look_comes_from_the_config_and_the_home(demo):
    demo.write("mark.png", b"a picture")
    demo.write("templates/layout/footer.html", "<footer>By {{ site.title }}</footer>")
    demo.configure('[site]\ntitle = "Reef & Co"\ncolor = "#123456"\nlogo = "mark.png"')
    demo.call("build")
    site = files_of(demo.public)
    assert (
        b"By Reef &amp; Co" in site["index.html"]
        and b"#123456" in site["assets/digest.css"]
        and site["assets/logo.png"] == b"a picture"
    )


def test_a_broken_template_is_named_and_the_good_site_stays(demo):
    site = files_of(demo.public)
    demo.write("templates/pages/briefing.html", "<p>\n{{ isue.title }}")
    assert "templates/pages/briefing.html, line 2" in demo.call("build", status=2).stderr
    assert files_of(demo.public) == site


def test_a_build_refuses_a_folder_with_other_files(demo):
    demo.write("public/thesis.tex", "mine")
    assert "thesis.tex" in demo.call("build", status=1).stderr
    assert (demo.public / "thesis.tex").read_text() == "mine"


def test_slimming_old_editions_breaks_no_link_and_is_offered_in_time(demo, monkeypatch, caplog):
    urls, size = demo.urls(), len(files_of(demo.public)["editions/2026-01-05/index.html"])
    demo.write("digest.toml", (demo.root / "digest.toml").read_text().replace("[site]", "[site]\nfull_days = 1"))
    monkeypatch.setattr(build, "WARN_BYTES", 1000)
    demo.call("build")
    assert demo.urls() == urls and demo.broken_links() == [] and "full_days" in caplog.text
    assert len(files_of(demo.public)["editions/2026-01-05/index.html"]) < size / 2


def test_a_large_edition_is_paged_and_its_briefing_email_and_feed_stay_small(home):
    home.configure('[site]\nurl = "https://example.org/sub/"')
    home.add([{"title": f"Paper {n} " + "über " * 20, "abstract": abstract(n)} for n in range(900)], build=True)
    site = files_of(home.public)
    assert len(home.page("editions/2026-01-05").find_class("line")) == 900
    assert len(home.page("editions/2026-01-05/3").find_class("paper")) == 300
    assert len(site["index.html"]) < 50_000 and len(site["rss.xml"]) < 130_000 and home.broken_links() == []
    html = home.email("2026-01-05").get_body(("html",))
    assert 60_000 < len(html.as_bytes()) < 90_000 and "more papers" in html.get_content()


def test_pages_describe_themselves_and_announce_their_feeds(built_demo):
    page = built_demo.page(f"themes/{built_demo.themes()['Coral reefs']['id']}")
    assert page.xpath("//meta[@property='og:title']/@content") == ["Coral reefs"]
    assert page.xpath("//meta[@property='og:description']/@content") == ["8 papers on Coral reefs."]
    assert len(page.xpath("//link[@rel='alternate']")) == 4

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browsing import follow
from tests.support.fiction import abstract, abstracts
from tests.support.searching import QUERIES, fill_for_search
from tests.support.servers import serving_site

EDITION = "editions/2026-01-07/"
expect.set_options(timeout=20_000)


@pytest.mark.slow
def test_the_browser_finds_what_the_terminal_does_and_marks_it(browser, tmp_path):
    with serving_site(fill_for_search(tmp_path, build=True).public) as url, browser.new_page() as page:
        for query, wanted in QUERIES.items():
            page.goto(str(httpx.URL(f"{url}search/", params={"q": query})))
            expect(page.locator("#search-status")).not_to_be_empty()
            assert page.locator("#hits li > a").all_text_contents() == wanted, query
        page.goto(f"{url}search/?q=finetuning sample")
        expect(page.locator("#hits mark")).to_have_text(["Fine-tuning", "Sample"])

        page.route("**/search/2026-01*/*", lambda route: route.abort())
        page.goto(f"{url}search/?q=whale")
        expect(page.locator("#search-status")).to_contain_text("could not be loaded")
        page.unroute("**/search/2026-01*/*")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#hits li")).to_have_count(1)


def test_back_returns_to_the_same_results_and_a_merged_theme_still_filters(visit, demo, look):
    page = visit("search/", **look)
    page.get_by_role("searchbox").fill("show")
    page.get_by_role("button", name="More").click()
    expect(page.locator("#hits li").nth(10)).to_be_visible()
    hits = page.locator("#hits li > a").all_text_contents()
    follow(page.locator("#hits li > a").last)
    page.go_back()
    expect(page.locator("#hits li > a")).to_have_text(hits)
    expect(page.locator("#hits li").last).to_be_in_viewport()

    smoke = demo.themes()["Air pollution"]["id"]
    page.goto(f"themes/{smoke}/")
    page.get_by_role("button", name="Follow Air pollution").click()
    demo.call("themes", "merge", smoke, "Robot manipulation")
    page.goto(f"search/?theme={smoke}")
    expect(page.locator("#search-status")).to_have_text("11 papers")
    page.goto("interests/")
    expect(page.locator("#interests")).to_contain_text("Following: Robot manipulation")


def test_words_typed_while_the_page_loads_are_searched_once(visit):
    page, held = visit(), []
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.route("**/search-query.js", lambda route: held.append(route))
    with page.expect_request("**/search-query.js"):
        page.goto("search/", wait_until="commit")
    page.get_by_role("searchbox").fill("show")
    held[0].continue_()
    page.get_by_role("button", name="More").click()
    expect(page.locator("#hits li").nth(10)).to_be_visible()
    assert page.url.endswith("?q=show")
    shown = page.locator("#hits li").count()
    page.clock.run_for(1000)
    page.wait_for_load_state("networkidle")
    expect(page.locator("#hits li")).to_have_count(shown)


def test_a_link_into_a_muted_theme_shows_its_paper_and_the_mute_lasts(visit, demo):
    first, second, *_ = (paper["id"] for paper in demo.papers("--theme", "Batteries", "--since", "2026-01-07"))
    page = visit("themes/")
    page.get_by_role("button", name="Mute Batteries").click()
    page.goto("./")
    page.goto(f"{EDITION}#{first}")
    expect(page.locator(f"#{first}")).to_be_in_viewport()
    expect(page.locator(f"#{second}")).to_be_hidden()
    demo.call("themes", "mute", "Batteries")
    other = visit(f"{EDITION}#{second}")
    expect(other.locator(f"#{second}")).to_be_in_viewport()


def test_a_followed_subheading_brings_its_section_first_and_a_muted_theme_leaves_rising(visit, demo):
    page = visit(f"themes/{demo.themes()['Air pollution']['id']}/")
    page.get_by_role("button", name="Follow Air pollution").click()
    page.goto("weeks/2026-W02/")
    expect(page.locator(".theme h2").first).to_have_text("Air pollution")
    page.goto("trends/")
    follow(page.locator(".movers").get_by_role("link", name="Air pollution", exact=True))
    page.get_by_role("button", name="Mute Air pollution").click()
    page.goto("trends/")
    expect(page.locator(".movers").get_by_text("Air pollution", exact=True)).to_be_hidden()


def test_the_saved_export_equals_digest_export(visit, demo):
    records = [
        {
            "title": r"An $\tilde{O}(\sqrt{T})$ bound, 50% of {a}",
            "abstract": rf"{abstract(1)} It is $x^2$ at https://example.org/c.",
        },
        {
            "abstract": "BACKGROUND: Reefs 'bleach' in heat. RESULTS: Shade saved 40% of them.",
            "authors": "Example A.; Reef Group",
        },
        {"abstract": abstract(2), "authors": ["Zoë van der Author"], "doi": "10.5555/a", "id": "2501.00001"},
        {"title": "RETRACTED: Reefs & heat", "authors": "Sample, Jr., Bo", "journal": "Seas & Reefs", "pages": "1-9"}
        | {"volume": 2, "date": "2025-11-04", "pmid": 99000001, "type": "Clinical Trial"},
    ]
    demo.add(records, "2026-01-08", build=True)
    page = visit("editions/2026-01-08/")
    for save in page.get_by_role("button", name="Save").all():
        save.click()
    page.goto("saved/")
    for name in ("BibTeX", "RIS"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert (
            download.value.path().read_text() == demo.call("export", "--since", "2026-01-08", "--format", name).stdout
        )
    page.get_by_role("button", name="Remove").first.dblclick()
    expect(page.locator("#saved-status")).to_contain_text("3 papers")
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator("#saved-status")).to_contain_text("4 papers")


def test_keys_leave_a_paper_out_of_view_alone(visit):
    page = visit(EDITION)
    page.keyboard.press("j")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.keyboard.press("s")
    expect(page.locator("[data-save][aria-pressed=true]")).to_have_count(0)


def test_controls_suit_a_finger(visit, demo):
    demo.add(abstracts(200), "2026-01-08", build=True)
    page = visit("editions/2026-01-08/", width=375, has_touch=True, is_mobile=True)
    sizes = "(all) => all.map((e) => Math.min(e.offsetWidth, e.offsetHeight)).filter(Boolean)"
    assert min(page.eval_on_selector_all("button, .links a, .masthead nav a, .card a", sizes)) >= 44


def test_a_feed_can_be_copied_and_a_printed_paper_has_its_id(visit, demo, site):
    page = visit("subscribe/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy feed link").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{site}atom.xml"
    demo.add([{"id": "2601.00001", "abstract": abstract(1)}], "2026-01-07", build=True)
    page.goto(f"{EDITION}#added")
    expect(page.locator("#added a")).to_contain_text(["Fict1X"])
    page.emulate_media(media="print")
    expect(page.get_by_text("arXiv:2601.00001")).to_be_visible()


@pytest.mark.parametrize("folder", ["nowhere/", "assets/js/"])
def test_serve_shows_the_404_page_where_the_host_would(site, folder):
    reply = httpx.get(site + folder)
    assert reply.status_code == 404
    assert "Page not found" in reply.text


@pytest.mark.parametrize(
    ("path", "typed", "left"), [("themes/", "exoplanet", 1), ("topics/", "SMOKE", 1), ("subscribe/", "reef fish", 1)]
)
def test_a_list_of_subjects_can_be_filtered(visit, path, typed, left):
    page = visit(path)
    page.locator("[data-filter]").fill(typed)
    expect(page.locator(".index li:visible")).to_have_count(left)


def test_search_offers_the_theme_or_topic_of_that_name(visit):
    page = visit("search/?q=robots")
    expect(page.locator("#subjects a")).to_have_text(
        ["Robotics theme", "Robot grasping topic", "Robot manipulation theme"]
    )
    follow(page.locator("#subjects a").last)
    expect(page.locator("h1")).to_have_text("Robot manipulation")


def test_back_undoes_a_filter_and_then_a_search(visit, look):
    page = visit("search/", **look)
    page.get_by_role("searchbox").fill("lithium")
    page.keyboard.press("Enter")
    expect(page.locator("#hits li").first).to_be_visible()
    page.get_by_label("Theme").select_option(label="Coral reefs")
    expect(page.locator("#search-status")).to_contain_text("No paper passes these filters")
    page.go_back()
    expect(page.locator("#hits li").first).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")
    expect(page.locator("#search-status")).to_contain_text("to search")


def test_an_empty_search_says_why_and_a_hit_shows_the_author_asked_for(visit, demo):
    authors = [*(f"Ada Example{letter}" for letter in "abcdefg"), "Bo Lastly"]
    demo.add([{"title": "Gaussian reefs", "abstract": abstract(1), "authors": authors}], "2026-01-08", build=True)
    page = visit("search/?q=gausian reefs")
    page.get_by_role("button", name="gaussian").click()
    expect(page.locator("#hits li > a")).to_have_text(["Gaussian reefs"])
    for query, said in {"arxiv 2501.99999": "this id", "gaussian lithium": "together"}.items():
        page.goto(f"search/?q={query}")
        expect(page.locator("#search-status")).to_contain_text(said)
    page.goto("search/?q=lastly")
    expect(page.locator("#hits .meta").first).to_contain_text("Bo Lastly")

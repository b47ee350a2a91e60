import json
import re
from datetime import UTC, datetime, timedelta

import bibtexparser
import pytest
import rispy
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsing import follow
from tests.support.fiction import abstract, abstracts

EDITION = "editions/2026-01-07/"
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
expect.set_options(timeout=20_000)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.slow
@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1280, "light")])
def test_every_kind_of_page_is_accessible_and_fits(visit, demo, width, scheme):
    long_word = {
        "title": "W" * 90,
        "abstract": f"We propose $\\frac{{a}}{{b}}{'+x' * 40}$ at https://example.org/{'x' * 200}.",
    }
    table = "\n".join(f"|{cell}" * 9 + "|" for cell in ("Heading", "-", "Unbreakable"))
    demo.write("docs/about.md", "# About\n\n## One\n\n!!! note\n    A [link](#two).\n\n## Two\n\n`code`\n\n" + table)
    demo.add([long_word], "2026-01-07")
    demo.call("feature", demo.papers()[0]["id"], "--note", "Worth it.")
    page = visit(width=width, color_scheme=scheme)
    paths = (
        f"{EDITION} themes/ trends/ archive/ archive/2026-01/ weeks/ weeks/2026-W02/ subscribe/ papers/ status/ "
        "saved/ for-you/ readers/ interests/ about/ topics/ 404.html"
    )
    for path in (
        "./",
        *paths.split(),
        "search/?q=cell",
        "readers/energy-group/",
        f"topics/{demo.topics()['Wildfire smoke']['id']}/",
        f"themes/{demo.themes()['Coral reefs']['id']}/",
    ):
        page.goto(path, wait_until="networkidle")
        page.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
        serious = [v for v in Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], path
        assert not scrolls_sideways(page), path
    assert (page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(25, 24, 23)") == (scheme == "dark")


@pytest.fixture
def large_day(demo):
    demo.add(abstracts(60), "2026-01-08", build=True)


def test_the_front_page_leads_to_the_paper_and_to_its_section(visit, large_day, look):
    page = visit(**look)
    for text in ("Thursday, 8 January 2026", "60 new papers"):
        expect(page.get_by_text(text).first).to_be_in_viewport()
    follow(page.locator(".leads a").first)
    expect(page.locator(":target .links")).to_be_visible()
    page.locator(".card").get_by_role("link", name="Coral reefs").click()
    expect(page.locator(":target h2")).to_have_text("Coral reefs")
    follow(page.locator("[rel=prev]").first)
    expect(page.locator("h1")).to_have_text("Wednesday, 7 January 2026")


def test_all_summaries_open_and_close_at_once(visit, large_day):
    page = visit("editions/2026-01-08/")
    page.get_by_role("button", name="Show summaries").click()
    expect(page.locator(".theme .links:visible")).to_have_count(60)
    page.get_by_role("button", name="Titles only").click()
    expect(page.locator(".theme .links:visible")).to_have_count(0)


def test_keys_saving_and_export(visit, demo, look):
    demo.add(
        [{"title": "50% of {a}", "abstract": abstract(1), "authors": ["Zoë Author"], "date": "2025"}],
        "2026-01-08",
        build=True,
    )
    page = visit(EDITION, **look)
    page.locator(".paper").first.evaluate("(paper) => paper.scrollIntoView()")
    for key in "jjkos":
        page.keyboard.press(key)
    expect(page.locator(".paper").first.locator(".abstract")).to_be_visible()
    page.goto("editions/2026-01-08/")
    page.get_by_role("button", name="Save").click()
    page.goto("saved/")
    exported = {}
    for name in ("BibTeX", "RIS"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        exported[name] = download.value.path().read_text()
    assert [entry.get("year") and entry["year"] for entry in bibtexparser.parse_string(exported["BibTeX"]).entries] == [
        None,
        "2025",
    ]
    assert [(e["title"], e.get("authors")) for e in rispy.loads(exported["RIS"])][1] == ("50% of {a}", ["Author, Zoë"])
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("#saved-status")).to_contain_text("1 paper")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_followed_themes_come_first_and_a_muted_one_says_what_it_hides(visit, large_day, look):
    page = visit("editions/2026-01-08/", **look)
    page.locator(".theme").get_by_role("button", name="Follow Exoplanets").click()
    page.locator(".theme").get_by_role("button", name="Mute Batteries").click()
    page.reload()
    expect(page.locator(".theme h2").first).to_have_text("Exoplanets")
    muted = page.locator(".theme").last
    expect(muted.locator(".paper:visible")).to_have_count(0)
    expect(muted).to_contain_text("10 hidden")
    muted.get_by_role("button", name="Show").click()
    expect(muted.locator(".paper:visible")).to_have_count(10)
    page.goto("./")
    expect(page.locator(".card h3").first).to_have_text("Exoplanets 10")
    expect(page.locator(".card h3").last).to_have_text("Batteries 10")


def test_following_a_broad_theme_covers_those_within_it(visit, demo):
    page = visit()
    page.goto("themes/")
    page.get_by_role("button", name="Follow Robotics").click()
    for start, day in ((0, "2026-01-08"), (100, "2026-01-09")):
        demo.add(abstracts(60, start), day, build=True)
    page.goto("./")
    expect(page.locator("#catch-up")).to_contain_text("60 papers, 10 in themes you follow")
    expect(page.locator(".card h3").first).to_have_text("Robot manipulation 10")


def test_an_edition_that_was_marked_unread_is_read_on_the_next_visit(visit):
    page = visit(EDITION)
    page.get_by_role("button", name="Mark as unread").click()
    page.goto("./")
    page.goto(EDITION)
    expect(page.get_by_role("button", name="Mark as unread")).to_be_visible()


def test_what_is_new_across_missed_days(visit, demo, look):
    page = visit(EDITION, **look)
    page.goto("./")
    expect(page.locator("#catch-up")).to_be_hidden()
    for start, day in ((0, "2026-01-07"), (2, "2026-01-08"), (4, "2026-01-09")):
        demo.add(abstracts(2, start), day)
    demo.call("build")
    page.reload()
    expect(page.locator("#catch-up")).to_contain_text("6 new papers in 3 editions")
    follow(page.locator("#catch-up").get_by_role("link", name="7 Jan"))
    expect(page.locator(".unread")).to_have_count(2)
    page.goto("./")
    expect(page.locator("#catch-up")).to_contain_text("2 new papers in 1 edition")
    page.get_by_role("button", name="Mark all read").click()
    page.reload(wait_until="networkidle")
    expect(page.locator("#catch-up")).to_be_hidden()


@pytest.mark.slow
def test_search_filters_and_finds_what_the_terminal_does(visit, demo, look):
    demo.add(
        [*abstracts(60), "We study the naïve constructor of 图像 models in a Zürich café."], "2026-02-01", build=True
    )
    page = visit("search/", **look)
    for query in ("lithium cells", "ZURICH naive 图像 constructors", "the batteries"):
        hits = [json.loads(line) for line in demo.call("search", query, "--json", "--limit", 99).stdout.splitlines()]
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("#search-status")).to_have_text(re.compile(rf"^{len(hits)} papers?$"))
        assert set(page.locator("#hits li > a").all_text_contents()) <= {hit["headline"] for hit in hits}
    page.get_by_role("button", name="More").click()
    expect(page.locator("#hits li").nth(10)).to_be_visible()
    page.get_by_label("Month").select_option("2026-01")
    expect(page.locator("#hits li")).to_have_count(9)
    page.get_by_label("Theme").select_option(label="Coral reefs")
    expect(page.locator("#search-status")).to_contain_text("No paper")
    page.get_by_role("searchbox").fill("loudspeakers")
    follow(page.locator("#hits li > a"))
    expect(page.locator(":target h3")).to_have_text("The Sound of a Healthy Reef")


@pytest.mark.parametrize(
    "options", [{"java_script_enabled": False}, {"script": BLOCK_STORAGE}], ids=["no script", "no storage"]
)
def test_reading_needs_neither_script_nor_storage(visit, large_day, options):
    page = visit(**options)
    follow(page.get_by_role("link", name="Read the full edition"))
    card = page.locator(".theme .paper").first
    card.locator("h3").click()
    card.locator("summary").last.click()
    expect(card.locator(".abstract")).to_be_visible()
    if "script" in options:
        page.locator("[data-save]").first.click()
        expect(page.locator(".toast")).to_contain_text("not kept")
    else:
        expect(page.locator("[data-save]").first).to_be_hidden()


def test_a_stopped_job_shows_as_stale(visit):
    page = visit()
    expect(page.locator("#stale")).to_be_hidden()
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=4))
    page.reload()
    expect(page.locator("#stale")).to_contain_text("stale")


def test_an_edition_can_be_copied_forwarded_and_printed(visit):
    page = visit(EDITION, permissions=["clipboard-read", "clipboard-write"], color_scheme="dark")
    page.get_by_role("button", name="Copy summary").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    summary = page.evaluate("navigator.clipboard.readText()")
    assert "• Battery Degradation in Parked Cars" in summary
    assert "Batteries (3)" in summary
    with page.expect_download() as download:
        page.get_by_role("link", name="Forward as email").click()
    assert download.value.path().read_bytes().startswith(b"Subject:")
    page.emulate_media(media="print")
    expect(page.locator(".masthead nav")).to_be_hidden()
    expect(page.locator(".paper h3").first).to_have_css("color", "rgb(0, 0, 0)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("forwarded", [False, True])
def test_the_email_reads_on_a_phone(visit, demo, scheme, forwarded):
    html = demo.email("2026-01-05").get_body(("html",)).get_content()
    page = visit(width=375, color_scheme=scheme)
    page.set_content(re.sub(r"(?s)<style.*?</style>", "", html) if forwarded else html)
    assert not scrolls_sideways(page)
    assert not [v for v in Axe().run(page).response["violations"] if v["id"] == "color-contrast"]


def test_own_pages_are_legible_and_the_menu_keeps_to_one_row(visit, demo):
    demo.write("docs/about.md", "# About\n\n!!! note\n    Text.\n\n|A|\n|-|\n|b|\n\n```python\nprint('reef')\n```")
    demo.call("build")
    page = visit("about/", width=375, color_scheme="dark")
    sizes = page.eval_on_selector_all("td, .admonition p", "(all) => all.map((e) => getComputedStyle(e).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 14
    assert not [v for v in Axe().run(page).response["violations"] if v["id"] == "color-contrast"]
    today, search = (page.locator(".masthead").get_by_role("link", name=name) for name in ("Today", "Search"))
    assert today.bounding_box()["y"] == search.bounding_box()["y"]

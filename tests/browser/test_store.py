"""What the browser keeps: every tab follows it, each action can be undone, and each failure is said."""

from playwright.sync_api import expect

from digest.publish.pages import editions
from tests.support.fiction import abstract, abstracts

EDITION = "editions/2026-01-07/"
SAVED = "[data-save][aria-pressed=true]"
expect.set_options(timeout=20_000)


def test_two_tabs_keep_each_others_saves(visit, look):
    first = visit(EDITION, **look)
    second = first.context.new_page()
    second.goto(EDITION)
    first.locator("[data-save]").nth(0).click()
    second.locator("[data-save]").nth(1).click()
    for tab in (first, second):
        expect(tab.locator(SAVED)).to_have_count(2)


def test_less_like_this_leaves_a_save_and_can_be_undone(visit, look):
    page = visit(EDITION, **look)
    page.locator("[data-save]").first.click()
    page.locator("[data-less]").first.dblclick()
    expect(page.locator("[data-less][aria-pressed=true]")).to_have_count(1)
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[data-less][aria-pressed=true]")).to_have_count(0)
    expect(page.locator(SAVED)).to_have_count(1)


def test_a_full_storage_is_said_and_shows_no_tick(visit, look):
    page = visit(EDITION, **look)
    page.evaluate("""() => {
      for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
      }
    }""")
    page.locator("[data-save]").first.click()
    expect(page.locator(".toast")).to_contain_text("storage is full")
    expect(page.locator(SAVED)).to_have_count(0)


def test_a_failed_request_is_said_and_shows_no_tick(visit, demo, monkeypatch):
    monkeypatch.setattr(editions, "ONE_PAGE", 5)
    demo.add(abstracts(12), "2026-01-08", build=True)
    page = visit("editions/2026-01-08/")
    page.route("**/2026-01-08/1/", lambda route: route.fulfill(body="The network wants a login."))
    page.locator("[data-save]").first.click()
    expect(page.locator(".toast")).to_contain_text("could not be fetched")
    expect(page.locator(SAVED)).to_have_count(0)


def test_a_reader_who_comes_by_links_is_caught_up_and_one_paper_is_not_an_edition(visit, demo, look):
    page = visit(f"{EDITION}#{demo.papers()[-1]['id']}", **look)
    for start, day in ((0, "2026-01-08"), (2, "2026-01-09")):
        demo.add(abstracts(2, start), day)
    demo.call("build")
    page.goto(f"editions/2026-01-08/#{demo.papers('--since', '2026-01-08')[0]['id']}")
    expect(page.get_by_role("button", name="Mark as read")).to_be_attached()
    page.goto("./")
    expect(page.locator("#catch-up")).to_contain_text("4 new papers in 2 editions")
    page.goto("editions/2026-01-08/")
    page.get_by_role("button", name="Mark as unread").click()
    page.goto("./")
    expect(page.locator("#catch-up")).to_contain_text("2 new papers in 1 edition")


def test_the_saved_page_tells_of_a_retraction(visit, demo):
    paper = {"title": "Reefs in shade", "abstract": abstract(1), "doi": "10.5555/shade"}
    demo.add([paper], "2026-01-08", build=True)
    page = visit("editions/2026-01-08/")
    page.get_by_role("button", name="Save").click()
    demo.add([paper | {"title": "RETRACTED: Reefs in shade"}], "2026-01-09", build=True)
    page.goto("saved/")
    expect(page.locator("#saved li > a")).to_have_text(["[Retracted] Reefs in shade"])


def test_marked_as_unread_outlasts_a_reload(visit):
    page = visit("editions/2026-01-07/")
    page.get_by_role("button", name="Mark as unread").click()
    page.reload()
    expect(page.get_by_role("button", name="Mark as read")).to_be_visible()


def test_s_saves_from_the_briefing_and_u_puts_a_removed_paper_back_in_its_place(visit):
    page = visit()
    for _ in range(3):
        page.keyboard.press("j")
        page.keyboard.press("s")
        page.get_by_role("button", name="Close").evaluate("(close) => close.click()")
    page.goto("saved/")
    expect(page.locator("#saved li")).to_have_count(3)
    before = page.locator("#saved li > a").all_text_contents()
    page.get_by_role("button", name="Remove").nth(1).dblclick()
    expect(page.locator("#saved li")).to_have_count(2)
    page.keyboard.press("u")
    expect(page.locator("#saved li > a")).to_have_text(before)


def test_a_permalink_is_copied(visit, site):
    page = visit("editions/2026-01-07/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Permalink").first.click()
    expect(page.locator(".toast")).to_contain_text("copied")
    paper = page.locator(".paper").first.get_attribute("id")
    assert page.evaluate("navigator.clipboard.readText()") == f"{site}editions/2026-01-07/#{paper}"

"""What one fortnight cannot show."""

import re

from playwright.sync_api import expect

from digest.publish.pages import editions
from tests.support.browsing import follow
from tests.support.fiction import abstract, abstracts

expect.set_options(timeout=20_000)


def test_an_edition_in_pages_leads_to_each_paper_and_keeps_saving_and_following(visit, demo, monkeypatch):
    monkeypatch.setattr(editions, "ONE_PAGE", 5)
    monkeypatch.setattr(editions, "PAPERS_A_PAGE", 7)
    demo.add(abstracts(12), "2026-01-08", build=True)
    page = visit("editions/2026-01-08/")
    expect(page.locator(".line")).to_have_count(12)
    page.get_by_role("button", name="Save").first.click()
    expect(page.get_by_role("button", name="Save").first).to_have_attribute("aria-pressed", "true")
    second = page.locator(".theme h2").nth(1).inner_text()
    page.locator(".theme").get_by_role("button", name=f"Follow {second}").click()
    last = page.locator(".line").last.get_attribute("id")
    follow(page.locator(".line > a").last)
    assert "/2026-01-08/2/#" in page.url
    expect(page.locator(f"article#{last}")).to_be_in_viewport()
    expect(page.locator(".paper")).to_have_count(5)
    follow(page.locator("[rel=prev]").first)
    expect(page.locator(".paper")).to_have_count(7)
    expect(page.locator(".theme h2").first).to_have_text(second)
    expect(page.locator("[data-save][aria-pressed=true]")).to_have_count(1)


def test_a_slimmed_edition_is_still_found_and_its_papers_can_be_saved(visit, demo):
    demo.configure("[site]\nfull_days = 10")
    demo.add(abstracts(3), "2026-03-02", build=True)
    page = visit("search/?q=loudspeakers")
    follow(page.locator("#hits li > a"))
    expect(page.locator(".line:target")).to_contain_text("The Sound of a Healthy Reef")
    expect(page.locator(".line:target")).to_be_in_viewport()
    expect(page.locator(".paper")).to_have_count(0)
    page.goto("weeks/2026-W02/")
    page.keyboard.press("j")
    page.keyboard.press("s")
    expect(page.locator(".toast")).to_contain_text("Saved.")
    page.goto("saved/")
    expect(page.locator("#saved li")).to_have_count(1)


def test_a_filter_holds_across_months(visit, demo):
    for start, day in ((0, "2026-02-02"), (10, "2026-03-02")):
        demo.add([*abstracts(3, start, "coral reefs"), *abstracts(3, start + 5, "battery degradation")], day)
    demo.call("build")
    wanted = demo.papers("--theme", "Coral reefs", "--since", "2026-01-07")
    assert len({paper["edition"][:7] for paper in wanted}) == 3
    page = visit(f"search/?theme={demo.themes()['Coral reefs']['id']}&since=2026-01-07")
    expect(page.locator("#search-status")).to_contain_text(f"{len(wanted)} papers")
    expect(page.locator("#hits li > a")).to_have_count(len(wanted))
    assert set(page.locator("#hits li > a").all_text_contents()) == {paper["headline"] for paper in wanted}


def test_a_new_edition_between_two_visits_is_searched_and_picked_from(visit, demo):
    page = visit(f"themes/{demo.themes()['Coral reefs']['id']}/")
    page.get_by_role("button", name="Follow Coral reefs").click()
    page.goto("search/?q=Fict1X")
    expect(page.locator("#search-status")).to_contain_text("No paper")
    page.goto("for-you/", wait_until="networkidle")
    demo.add(abstracts(3, 0, "coral reefs"), "2026-01-08", build=True)
    page.reload()
    expect(page.locator("#for-you li").filter(has_text="Fict1X")).to_have_count(1)
    page.goto("search/?q=Fict1X")
    expect(page.locator("#hits li")).to_have_count(1)
    page.goto("./")
    expect(page.locator("h1")).to_have_text("Thursday, 8 January 2026")


def test_a_newcomer_who_follows_an_old_link_has_missed_nothing(visit):
    page = visit("editions/2026-01-05/")
    page.wait_for_load_state("networkidle")
    page.goto("./", wait_until="networkidle")
    expect(page.locator("#catch-up")).to_be_hidden()


def test_a_retraction_reaches_the_card_the_saved_list_and_the_next_edition(visit, demo):
    paper = {"title": "Shade for young corals", "abstract": abstract(300), "doi": "10.5555/shade"}
    demo.add([paper], "2026-01-12", build=True)
    page = visit("editions/2026-01-12/")
    page.get_by_role("button", name="Save").click()
    demo.add([paper | {"is_retracted": True}, abstract(301)], "2026-01-13", build=True)
    page.reload()
    expect(page.locator(".paper .retraction")).to_have_text("Retracted")
    for path in ("saved/", "editions/2026-01-13/"):
        page.goto(page.url.partition("/sub/")[0] + f"/sub/{path}")
        expect(page.locator("main")).to_contain_text("Retracted")
        expect(page.locator("main")).to_contain_text(paper["title"])


def test_a_late_addition_stands_in_its_own_edition_and_is_found(visit, demo):
    demo.add([{"title": "A belated note on kelp", "abstract": abstract(300)}], "2026-01-05", build=True)
    page = visit("search/?q=belated")
    page.get_by_role("link", name="A belated note on kelp").click()
    expect(page).to_have_url(re.compile("editions/2026-01-05/#p"))
    expect(page.locator(":target .finding")).to_be_visible()

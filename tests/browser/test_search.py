"""What search says when a query has a slip, an absent author or only a filter."""

import pytest
from playwright.sync_api import expect

from tests.support.fiction import abstract

expect.set_options(timeout=20_000)


def test_a_slip_gets_a_suggestion_also_where_a_paper_has_it(visit, demo):
    texts = [
        abstract(n + 100).replace(". ", ", by attention to a reinforced generator of understanding. ", 1)
        for n in range(12)
    ]
    papers = [{"title": f"Reef note {n}", "abstract": text} for n, text in enumerate(texts)]
    demo.add([*papers, {"title": "Atention in divers", "abstract": abstract(300)}], "2026-01-12", build=True)
    page = visit("search/")
    slips = {"geenrator": "generator", "renforced": "reinforced", "understandng reef": "understanding"}
    for typed, meant in (slips | {"atention": "attention"}).items():
        page.fill("[name=q]", typed)
        page.keyboard.press("Enter")
        expect(page.locator("#search-status button")).to_have_text(meant)


def test_an_absent_author_is_said_to_be_absent(visit, demo):
    paper = {"title": "Reef note", "abstract": abstract(300), "authors": ["Ida Quill", "Bram Osterley Voss"]}
    demo.add([paper], "2026-01-12", build=True)
    expect(visit("search/?q=Ida+Voss").locator("#search-status")).to_contain_text("No author has this name")
    expect(visit("search/?q=Osterley+Voss").locator("#search-status")).to_have_text("1 paper")


def test_a_month_alone_lists_its_papers_and_a_wrong_date_is_named(visit, demo):
    page = visit("search/?month=2026-01&since=foo")
    expect(page.locator("#search-status")).to_have_text(f"{len(demo.papers())} papers")
    expect(page.locator("#search-scope")).to_have_text("“foo” is no date, so that filter is off.")


@pytest.mark.parametrize(("path", "found"), [("themes/", "ul.index li:visible"), ("topics/", "#subjects li")])
def test_a_filter_finds_a_theme_by_its_terms_and_offers_the_search(visit, path, found):
    page = visit(path)
    page.fill("[data-filter]", "marine heatwaves")
    expect(page.locator(found)).to_contain_text(["Coral reefs"])
    expect(page.locator("#filter-status a")).to_have_text("Search the papers for “marine heatwaves”")

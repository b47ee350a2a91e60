"""Every number is the length of the list that it leads to."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.fiction import abstracts

expect.set_options(timeout=20_000)
LINKS = "(all) => all.map((link) => [link.href, link.querySelector('small')?.textContent ?? link.textContent])"


def counted_links(page, selector):
    return [(href, int(re.match(r"\d+", text)[0])) for href, text in page.eval_on_selector_all(selector, LINKS)]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["./", "editions/2026-01-13/", "weeks/2026-W03/", "trends/"])
def test_each_count_equals_its_list(visit, demo, path):
    demo.add(abstracts(20), "2026-01-12")
    demo.add([*abstracts(30, 100), *abstracts(25, 200, "wildfire smoke")], "2026-01-13", build=True)
    page = visit(path)
    sections, movers = counted_links(page, ".card a:has(small)"), counted_links(page, "a.count")
    assert sections or path == "trends/"
    assert movers or path != "trends/"
    for href, count in sections:
        page.goto(href)
        expect(page.locator(":target :is(.paper, .line)")).to_have_count(count)
    for href, count in movers:
        page.goto(href)
        expect(page.locator("#search-status")).to_have_text(re.compile(rf"^{count} papers?\b"))


def test_a_themes_total_and_months_equal_their_lists(visit, demo):
    demo.add(abstracts(4, 0, "coral reefs"), "2026-02-02", build=True)
    theme = demo.themes()["Coral reefs"]
    page = visit(f"themes/{theme['id']}/")
    expect(page.locator(".dek strong")).to_have_text(f"{theme['papers']} papers")
    months = counted_links(page, ".chips a:has(small)")
    assert len(months) == 2
    assert sum(count for _, count in months) == theme["papers"]
    for href, count in months:
        page.goto(href)
        expect(page.locator("#search-status")).to_have_text(f"{count} papers")

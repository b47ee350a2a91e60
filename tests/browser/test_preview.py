import pytest
from playwright.sync_api import expect

from tests.support.browsing import follow
from tests.support.drafts import REVIEW, DraftFile
from tests.support.fiction import abstracts
from tests.support.home import files_of

expect.set_options(timeout=30_000)


@pytest.mark.slow
@pytest.mark.parametrize("is_first", [True, False])
def test_the_preview_follows_the_file_and_stores_nothing(browser, request, is_first):
    home = request.getfixturevalue("home" if is_first else "demo")
    home.configure(f'[site]\nurl = "https://example.org/sub/"\n{REVIEW}')
    home.add(abstracts(12), "2026-01-08", build=not is_first)
    draft, before = DraftFile(home, "2026-01-08"), (files_of(home.archive), files_of(home.public))
    with home.spawn("serve", "--draft", "--port", 0) as server, browser.new_page() as page:
        try:
            page.goto(server.stdout.readline().split()[2])
            expect(page.locator(".dek")).to_contain_text("12 new papers")
            draft.cut("Fict0X")
            draft.introduce("A word *first*.")
            expect(page.locator(".editors-note em")).to_have_text("first")
            expect(page.locator(".dek")).to_contain_text("11 new papers")
            follow(page.locator("#draft-bar").get_by_role("link", name="email"))
            expect(page.locator(".note")).to_contain_text("A word first.")
            draft.put_under("Fict1X", "A stray line")
            expect(page.get_by_role("alert")).to_contain_text("2026-01-08.md, line")
            draft.cut("A stray line")
            expect(page.locator(".note")).to_be_visible()
        finally:
            server.terminate()
    assert (files_of(home.archive), files_of(home.public)) == before
    home.call("approve")
    assert files_of(home.public) == home.built_from_nothing()

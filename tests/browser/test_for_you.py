import tomllib
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.browsing import card_of, follow
from tests.support.fiction import abstracts

expect.set_options(timeout=20_000)


def test_saved_papers_rank_the_last_seven_editions(visit, demo, look):
    demo.add(abstracts(24), "2026-01-08", build=True)
    page = visit("editions/2026-01-08/", **look)
    for name in ("Fict3X", "Fict9X"):
        card_of(page, name).get_by_role("button", name="Save").click()
    demo.add(abstracts(24, 24), "2026-01-09")
    demo.add(abstracts(3, 200, "exoplanet atmospheres"), "2026-01-10", build=True)
    page.goto("./")
    picks = page.locator("#for-you li > a")
    expect(picks).to_contain_text(["robot grasping"] * 5)
    expect(page.locator("#for-you li").first).to_contain_text("Like your saved “Fict")
    expect(page.locator("#for-you-status")).to_contain_text("None today")
    follow(page.get_by_role("link", name="All of them"))
    expect(picks.filter(has_text="Fict")).to_contain_text(["robot grasping"] * 6)
    unwanted = picks.first.text_content()
    page.get_by_role("button", name="Less like this").first.dblclick()
    expect(page.locator("#for-you")).not_to_contain_text(unwanted)
    page.goto("interests/")
    expect(page.get_by_text("Less like: ")).to_have_count(1)


def test_nothing_is_shown_rather_than_a_wrong_pick(visit, demo):
    demo.add(["We trace the vowels of three lullabies to a lost creole, sung by whalers."], "2026-01-08", True)
    page = visit("editions/2026-01-08/")
    page.get_by_role("button", name="Save").click()
    page.goto("for-you/")
    expect(page.locator("#for-you-status")).to_contain_text("None today, nor")
    expect(page.locator("#for-you li")).to_have_count(0)


def test_a_first_visit_offers_topics_and_a_followed_one_filters_search(visit, demo, look):
    page = visit(**look)
    page.locator("#offer").get_by_role("button", name="Wildfire smoke").click()
    shown = min(5, demo.topics()["Wildfire smoke"]["papers"])
    expect(page.locator("#for-you li")).to_contain_text(["In Wildfire smoke, which you follow"] * shown)
    page.reload()
    expect(page.locator("#offer")).to_be_hidden()
    page.goto(f"topics/{demo.topics()['Battery degradation']['id']}/")
    follow(page.locator(".chips").get_by_role("link", name="January 2026"))
    expect(page.locator("#hits li")).to_have_count(demo.topics()["Battery degradation"]["papers"])


def test_interests_go_to_another_device_and_to_the_operator(visit, demo, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "lab/digest")
    demo.call("build")
    page = visit(f"themes/{demo.themes()['Coral reefs']['id']}/")
    page.get_by_role("button", name="Follow Coral reefs").click()
    page.goto("editions/2026-01-05/")
    page.get_by_role("button", name="Save").first.click()
    page.goto("interests/")
    expect(page.locator("#interests")).to_contain_text("Following: Coral reefs")
    page.get_by_label("A name for you").fill("ada")
    files = []
    for name in ("Download my interests", "Download the file"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        files.append(download.value)
    proposed = urlsplit(page.get_by_role("link", name="Propose it on GitHub").get_attribute("href"))
    text = files[1].path().read_text()
    assert parse_qs(proposed.query) == {"filename": ["readers/ada.toml"], "value": [text]}
    assert proposed.path == "/lab/digest/new/main"
    assert set(tomllib.loads(text)) == {"themes", "likes"}

    other = visit("interests/")
    expect(other.locator("#interests")).to_contain_text("0 saved papers")
    other.get_by_label("Load them here").set_input_files(files[0].path())
    expect(other.locator("#interests")).to_contain_text("1 saved paper")
    demo.write(f"readers/{files[1].suggested_filename}", f"{text}public = true")
    demo.run()
    assert "in a theme you follow" in demo.text("readers/ada")

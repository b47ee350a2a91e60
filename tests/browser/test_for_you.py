import tomllib
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.fiction import abstracts

expect.set_options(timeout=20_000)


def test_saving_and_less_like_this_rank_the_briefing_and_the_catch_up(visit, demo, look):
    demo.add(abstracts(24), "2026-01-08", build=True)
    page = visit(**look)
    page.goto("editions/2026-01-08/")
    page.locator(".paper", has_text="Fict1X").first.get_by_role("button", name="Save").click()
    for day in (9, 10):
        demo.add(abstracts(24, day * 24), f"2026-01-{day:02}", build=True)
    page.goto("./")
    for place in ("#for-you ul li", "#catch-up ol li"):
        expect(page.locator(place)).to_have_count(4)
        expect(page.locator(f"{place} > a")).to_contain_text(["coral reefs"] * 4)
        expect(page.locator(place).first).to_contain_text("Like your saved “Fict1X")
    unwanted = page.locator("#for-you li > a").first.text_content()
    page.locator("#for-you").get_by_role("button", name="Less like this").first.click()
    expect(page.locator("#for-you li")).to_have_count(3)
    page.reload(wait_until="networkidle")
    expect(page.locator("#for-you")).not_to_contain_text(unwanted)


def test_a_first_visit_offers_topics_and_a_followed_one_filters_search(visit, demo, look):
    page = visit(**look)
    page.locator("#offer").get_by_role("button", name="Wildfire smoke").click()
    today = demo.papers("--topic", "Wildfire smoke", "--since", "2026-01-07")
    expect(page.locator("#for-you li")).to_contain_text(["In Wildfire smoke, which you follow"] * len(today))
    page.reload()
    expect(page.locator("#offer")).to_be_hidden()
    page.goto(f"topics/{demo.topics()['Battery degradation']['id']}/")
    page.get_by_role("link", name="January 2026").click()
    expect(page.locator("#hits li")).to_have_count(demo.topics()["Capacity fade"]["papers"])


def test_interests_go_to_another_device_and_to_the_operator(visit, demo, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "lab/digest")
    demo.call("build")
    page = visit("editions/2026-01-07/")
    page.get_by_role("button", name="Follow Coral reefs").click()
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
    assert proposed.path == "/lab/digest/new/main" and set(tomllib.loads(text)) == {"themes", "likes"}

    other = visit("interests/")
    expect(other.locator("#interests")).to_contain_text("0 saved papers")
    other.get_by_label("Load them here").set_input_files(files[0].path())
    expect(other.locator("#interests")).to_contain_text("1 saved paper")
    demo.write(f"readers/{files[1].suggested_filename}", f"{text}public = true")
    demo.run()
    assert "in a theme you follow" in demo.text("readers/ada")

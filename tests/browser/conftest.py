import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.servers import serving_site


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
    if not executable:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def site(demo):
    with serving_site(demo.public) as url:
        yield url


@pytest.fixture
def visit(browser, site):
    """Opens a page in a new browser profile. Any error, and any request to another host, fails the test."""
    contexts, problems = [], []

    def open_page(path="", width=1280, script="", **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, base_url=site, **options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "request", lambda request: request.url.startswith((site, "data:", "blob:")) or problems.append(request.url)
        )
        page.goto(site + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(params=[{"width": 375, "color_scheme": "dark"}, {"width": 1280}], ids=["phone", "desk"])
def look(request):
    return request.param

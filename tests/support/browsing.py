"""Steps in a browser that must end before the next one starts."""


def follow(link):
    """Clicks a link to another page, and waits until that has loaded. A click alone returns sooner."""
    with link.page.expect_event("load"):
        link.click()

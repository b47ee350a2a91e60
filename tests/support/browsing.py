"""Steps in a browser that must end before the next one starts."""


def follow(link):
    """Clicks a link to another page, and waits until that has loaded. A click alone returns sooner."""
    with link.page.expect_event("load"):
        link.click()


def card_of(page, words):
    """The card with these words in its headline, opened."""
    card = page.locator(".paper", has=page.locator("h3", has_text=words)).first
    if not card.locator("> details").evaluate("(details) => details.open"):
        card.locator("summary").first.click()
    return card

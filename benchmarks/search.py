"""What a first search fetches, in a real browser, from a built site.

Usage: python -m benchmarks.search PUBLIC
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.servers import serving_site

QUERIES = (
    "model",
    "sparse autoencoders",
    "large language models learning data training performance results method",
    "hyperbolic geometry improves crowd counting under occlusion at night",
)
FETCHED = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"


def main() -> None:
    public = Path(sys.argv[1])
    print(f"The whole index: {sum(path.stat().st_size for path in public.glob('search/*/*')) / 1e6:.0f} MB")
    with serving_site(public) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for query in QUERIES:
            page = browser.new_page()
            page.goto(f"{url}search/?q={query}")
            page.wait_for_selector("#search-status:not(:empty)")
            print(f"{page.evaluate(FETCHED) / 1e3:6.0f} kB uncompressed, the page included: {query}")


if __name__ == "__main__":
    main()

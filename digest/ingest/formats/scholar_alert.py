"""The HTML of a Google Scholar alert. It has the start of each abstract, which a later source completes."""

import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import parse_qs, urlsplit

from digest.config.settings import Fields
from digest.ingest.formats.records import Found
from digest.text.words import clean, printable


def recognises(head: str) -> bool:
    return bool(re.search(r"<a\b[^<>]*\bgse_alrt_title\b", head))


def read(text: str, fields: Fields) -> Iterator[Found]:
    import lxml.html

    page = lxml.html.fromstring(printable(text).encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    for number, link in enumerate(page.find_class("gse_alrt_title"), 1):
        below = list(takewhile(lambda element: element.tag == "div", link.getparent().itersiblings()))
        authors, _, source = clean(below[0].text_content() if below else "").partition(" - ")
        given = {
            "title": link.text_content(),
            "abstract": [block.text_content() for block in below if "gse_alrt_sni" in block.classes],
            "authors": authors.rstrip("…").replace(",", ";") + ";",
            "year": re.findall(r"\b(?:19|20)\d\d$", source),
            "arxiv": source,
            "venue": re.sub(r",? ?(?:19|20)\d\d$", "", source),
            # Scholar's own link would tell who the subscriber is.
            "links": parse_qs(urlsplit(link.get("href", "")).query).get("url"),
        }
        yield Found(f"result {number}", given)

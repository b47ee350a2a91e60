"""Saved emails: their text, Google Scholar's alerts, and arXiv's daily announcement."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import EmailMessage
from itertools import takewhile
from urllib.parse import parse_qs, urlsplit

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.records import Found
from digest.ingest.formats.wrapping import unwrap
from digest.model import Skip
from digest.text.latex import plain
from digest.text.words import clean, printable

_ARXIV_RECORD = re.compile(r"^\\\\ *\narXiv:(\S+)(.*)", re.M)


def recognises(head: str) -> bool:
    header = head.split("\n\n", 1)[0]
    names = {name.lower() for name in re.findall(r"^([\w-]+):", header, re.M)}
    return "from" in names and bool(names & {"subject", "mime-version", "received"}) and "title" not in names


def body(text: str) -> str:
    """Its plain text; of a Google Scholar alert, the HTML."""
    message = email.message_from_string(text, policy=email.policy.default)
    alerts = [page for page in _parts(message, "text/html") if is_scholar_alert(page)]
    if alerts:
        return "".join(alerts)
    if content := next(_parts(message, "text/plain"), None):
        return content.split("\n-- \n")[0]  # the standard mark of a signature
    raise InputError("is an email with no readable plain text; save it as text")


def _parts(message: EmailMessage, kind: str) -> Iterator[str]:
    for part in (part for part in message.walk() if part.get_content_type() == kind):
        encoded = part.get("Content-Transfer-Encoding", "").lower() in ("base64", "quoted-printable")
        with suppress(LookupError):  # an unknown charset
            yield str(part.get_content() if encoded else part.get_payload()).replace("\r\n", "\n")


def is_scholar_alert(head: str) -> bool:
    return bool(re.search(r"<a\b[^<>]*\bgse_alrt_title\b", head))


def read_scholar_alert(text: str, fields: Fields) -> Iterator[Found]:
    """It has the start of each abstract, which a later source completes."""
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


def _unquoted(text: str) -> str:
    """Without what a mail program added: the marks of a quotation, and an empty line after each line."""
    if re.search(r"^[> ]+arXiv:", text, re.M):
        text = re.sub(r"^(?:> ?)+", "", text, flags=re.M)
    return re.sub(r"\n *\n", "\n", text) if re.search(r"^\\\\ *\n *\narXiv:", text, re.M) else text


def is_arxiv_announcement(head: str) -> bool:
    return bool(_ARXIV_RECORD.search(_unquoted(head)))


def read_arxiv_announcement(text: str, fields: Fields) -> Iterator[Found | Skip]:
    parts = _ARXIV_RECORD.split(_unquoted(text))
    for arxiv, body in zip(parts[1::3], parts[3::3], strict=True):
        end = re.search(r"^\\\\ *\( *http", body, re.M)
        if not end:
            yield Skip(f"arXiv:{arxiv}", "cut off before its end")
            continue
        header, *abstract = re.split(r"^\\\\ *$", body[: end.start()], maxsplit=1, flags=re.M)
        given = {
            name: unwrap(value.split("\n")) for name, value in re.findall(r"^([\w-]+): (.*(?:\n +.*)*)", header, re.M)
        }
        given["Authors"] = plain(given.get("Authors", ""))
        given["Date"] = re.sub(r"\s*\(.*", "", given.get("Date", ""), flags=re.S)
        given["arxiv_comment"] = given.pop("Comments", "")
        given |= {"arxiv": arxiv, "abstract": unwrap("".join(abstract).split("\n"))}
        yield Found(f"arXiv:{arxiv}", given, replacement="replaced with revised version" in header)

"""What of a text or a link is the paper's. All else may be about whoever received it, and is left out."""

import re
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

from digest.text.links import url_spans
from digest.text.words import sentences

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b", re.I)
_TO_THE_READER = re.compile(r"\byour?\b|\bunsubscribe\b.*(?:://|www\.)", re.I)
_OF_MAIL = re.compile(r"\b(?:e?-?mail|message|alert|newsletter|(?:un)?subscri)", re.I)

# The parameters by which sites find a paper, its video or its data.
_FINDING_PARAMETERS = frozenset(
    """id v p doi pmid arnumber abstract_id abstractid article articleid article_id paperid paper_id pii pid script eid
    db an docid context filename dbcode persistentid""".split()  # noqa: SIM905
)
# A path that says that it shows a work. Elsewhere an id or a long code may as well name a subscriber.
_WORK_PAGE = re.compile(
    r"""(?<![a-z]) (?: abs | abstract | article | paper | publication | preprint | e?print | record | document | content
    | handle | bitstream | item | work | thesis | dataset | forum | pdf | watch | scielo | stamp | detail | doi ) s?
    (?![a-z]) | viewcontent | /10\.\d{4,9}/""",
    re.I | re.VERBOSE,
)
# Letters and digits in no readable order.
_CODE = re.compile(r"(?:[A-Za-z]+\d+){3}|(?:[a-z]+[A-Z\d]+){4}|\w{30}")
# Too small to single out a subscriber.
_SMALL_NUMBER = re.compile(r"=\d{1,3}$")
# A place on a page, as "paper-12". Share buttons put a code for the sharer there instead.
_ANCHOR = re.compile(r"[a-z/_-]{0,30}\d{0,4}")
_AUTHORS_ANCHOR = re.compile(r"[\w./-]{0,30}")
# A library's proxy puts its own name after the publisher's: www-example-org.proxy.example.edu.
_PROXY = re.compile(r"[.-](?:com|org|net|gov)\.[\w-]+\.\w|proxy|\.oclc\.org$|\.openathens\.net$")
# Hosts and paths that count a click, or that lead into somebody's account.
_RELAY_HOST = re.compile(r"(?:clicks?|ct|track\w*|links|e?mail\w*|lists?|alerts?|url\d*|[eglrt]|go)\.\w+\.")
_RELAY_PATH = re.compile(
    r"""^/[celrst]/(?!\d+/?$)
    | /(?: click | track\w* | redirect\w* | unsubscribe\w* | opt-?out | log-?in | sign-?in | share[ds]?
    | token | session | private | account | my\w* | subscri\w+ )(?:[/.]|$)""",
    re.I | re.VERBOSE,
)
# Where people keep their own files. Authors link there too, but in their text.
_STORE = re.compile(
    r"""(?:^|\.)(?:(?:drive|docs)\.google|dropbox|sharepoint|onedrive\.live|box|icloud|overleaf)\.com$
    | ^1drv\.ms$ | (?:^|\.)zotero\.org$ | ^[\d.]+$ | \.(?:local|internal|lan)$""",
    re.VERBOSE,
)
_PROJECT_HOST = re.compile(r"(?:^|\.)(?:github\.(?:com|io)|gitlab\.\w+|huggingface\.co|4open\.science|youtu\.be)$")
_DOI_IN_PATH = re.compile(r"/(10\.\d{4,9}/[^?#]+?)(?:\.full|\.abstract|/full|/abstract|/e?pdf)?(?:\.pdf)?/?$")
_ARXIV_IN_PATH = re.compile(r"/(?:abs|pdf)/(\d{4}\.\d{4,5})")


def public_text(text: str) -> str:
    """An abstract with its links made public, and without a mail's footer that it ran into."""
    if "@" in text or _OF_MAIL.search(text):
        footer = next(filter(_is_about_the_recipient, sentences(text)), None)
        text = text[: text.index(footer)].rstrip() if footer else text
    for start, end, url in reversed(url_spans(text)):
        public = public_url(url, is_authors=True)
        if public != url:
            text = f"{text[:start]}{public or ''}{text[end:]}"
    return text


def _is_about_the_recipient(sentence: str) -> bool:
    unquoted = re.sub(r"""(?<!\w)["“‘'`].{1,300}?["”’'](?!\w)""", "", sentence)
    return bool(_ADDRESS.search(unquoted) or (_TO_THE_READER.search(unquoted) and _OF_MAIL.search(unquoted)))


def public_links(urls: list[str], is_authors: bool = False) -> tuple[str, ...]:
    public = (public_url(url, is_authors) for url in urls)
    return tuple(dict.fromkeys(filter(None, public)))


def public_url(url: str, is_authors: bool = False) -> str | None:
    """The link with only what finds the paper; or else a link to the id in it; or else None.

    A link that `is_authors`, as one in their abstract, is trusted unless a mail or a proxy has rewritten it.
    """
    link = urlsplit(url.replace("[", "%5B").replace("]", "%5D"))
    if inner := _wrapped_in(link):
        return public_url(inner, is_authors)
    host, path = link.hostname or "", link.path.partition(";jsessionid")[0]
    is_trusted = bool(is_authors or _PROJECT_HOST.search(host) or _WORK_PAGE.search(path))
    kept = [pair for pair in link.query.split("&") if _finds_the_paper(pair)]
    if not is_trusted:
        kept = [pair for pair in kept if _SMALL_NUMBER.search(pair)]
    is_unsure = not is_trusted and (_CODE.search(path) or (link.query and not re.search(r"\d|\w[-_]\w", path)))
    if is_authors:
        is_private = _names_a_reader(host, path) or (_is_relay(host, path) and _has_code(link))
    else:
        is_private = _names_a_reader(host, path) or _is_relay(host, path) or bool(_STORE.search(host))
    if is_unsure or is_private:
        return _link_to_id(link)
    fragment = link.fragment if (_AUTHORS_ANCHOR if is_authors else _ANCHOR).fullmatch(link.fragment) else ""
    public = link._replace(path=path, query="&".join(kept), fragment=fragment)
    return url if public == link else public.geturl()


def _finds_the_paper(parameter: str) -> bool:
    name, _, value = parameter.partition("=")
    return name.lower() in _FINDING_PARAMETERS and "@" not in unquote(unquote(value))


def _names_a_reader(host: str, path: str) -> bool:
    """By their library or their address."""
    return not _PROJECT_HOST.search(host) and bool(_PROXY.search(host) or _ADDRESS.search(unquote(path)))


def _is_relay(host: str, path: str) -> bool:
    if _PROJECT_HOST.search(host) or _STORE.search(host):  # their paths are names that people chose
        return False
    return bool(_RELAY_HOST.match(host) or _RELAY_PATH.search(path))


def _has_code(link: SplitResult) -> bool:
    return bool(link.query or _CODE.search(link.path))


def _wrapped_in(link: SplitResult) -> str | None:
    """The link that a mail filter, a proxy or a click counter leads on to, in a parameter or in the path."""
    in_path = re.search(r"https?://.+?(?=__;|/\d/|$)", unquote(link.path))
    values = [value for name, value in parse_qsl(link.query) if not name.lower().startswith(("ref", "utm", "source"))]
    for value in (in_path[0] if in_path else "", *values):
        for start, _, url in url_spans(value)[:1]:
            if start == 0 and "://" in value:
                return url
    return None


def _link_to_id(link: SplitResult) -> str | None:
    for text in (unquote(link.path), *(f"/{value}" for _, value in parse_qsl(link.query))):
        if found := _DOI_IN_PATH.search(text):
            return f"https://doi.org/{quote(found[1], safe='/():;')}"
        if found := _ARXIV_IN_PATH.search(text):
            return f"https://arxiv.org/abs/{found[1]}"
    return None

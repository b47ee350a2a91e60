"""Finds links and identifiers, and tells what a link leads to."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

from digest.model import Work
from digest.text.vocabulary import FUNCTION_WORDS

# Every link has one of these.
LINK_SIGNS = ("://", "www.", ".com/", ".co/")
# Braces end a URL, so a link that lost its \href, as in https://a/b}{label, is still found whole.
_URL = re.compile(
    r"(?:https?://|(?<![\w./@-])(?:www\.|(?:github\.com|gitlab\.com|huggingface\.co)/))"
    r"(?:[^\s<>\"{}\\|`$“”，。]|\\[_~#%&])+",
    re.I,
)
_ARXIV_ID = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?"
_ARXIV = re.compile(
    rf"(?:^|arxiv[:.] ?|arxiv\.org[/:](?:abs/|pdf/|html/)?|huggingface\.co/papers/){_ARXIV_ID}(?:\.pdf)?(?![\w/]|\.\d)",
    re.I,
)
_DOI = re.compile(r"(?:^|doi\.org/|doi: ?)(10\.\d{4,9}/\S+)", re.I)
_SCHEME = re.compile(r"^https?://(?:dx\.|www\.)?")
_KINDS = (
    ("Data", re.compile(r"huggingface\.co/datasets/")),
    ("Paper", re.compile(r"^(arxiv\.org|(dx\.)?doi\.org|openreview\.net|pubmed\.)|huggingface\.co/papers/|\.pdf$")),
    ("Code", re.compile(r"^(github\.com|gitlab\.\w+|bitbucket\.org|codeberg\.org|gitee\.com|anonymous\.4open)")),
)


def url_spans(text: str) -> list[tuple[int, int, str]]:
    """Where each link stands in the text, and its working form."""
    spans: list[tuple[int, int, str]] = []
    signs = [place for sign in LINK_SIGNS if (place := text.find(sign)) >= 0]
    if not signs:  # far quicker to find than the pattern
        return spans
    for match in _URL.finditer(text, text.rfind(" ", 0, min(signs)) + 1):
        raw = re.split(r"[,;(]https?://|\]\(", match.group()[:2000])[0]
        before, _, after = raw.rpartition(".")
        if after.istitle() and after.lower() in FUNCTION_WORDS:  # the next sentence, with its space missing
            raw = before
        while raw and (raw[-1] in ".,;:!?'*" or (raw[-1] in ")]" and _unbalanced(raw))):
            raw = raw[:-1]
        url = raw.replace("\\", "")
        url = url if url.lower().startswith("http") else f"https://{url}"
        if re.match(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)", url, re.I):
            spans.append((match.start(), match.start() + len(raw), url))
    return spans


def _unbalanced(url: str) -> bool:
    return url.count(")") > url.count("(") or url.count("]") > url.count("[")


@lru_cache(maxsize=1024)  # an edition's abstracts are searched to rank them, to link them and to cite them
def find_urls(text: str) -> tuple[str, ...]:
    return tuple(url for _, _, url in url_spans(text))


def arxiv_id(value: str) -> str | None:
    value = re.sub(r"^(\d)[,.\s]?(\d{3})[.,](\d+)$", r"\1\2.\3", value)  # as a spreadsheet shows a number
    match = _ARXIV.search(value)
    if not match:
        return None
    # Ids have had five digits since 2015; a spreadsheet takes them for numbers and drops a closing zero.
    return match[1].ljust(10, "0") if "1501" <= match[1] < "9" else match[1]


def doi(value: str) -> str | None:
    if "://" in value:  # a link's parameters are no part of it
        value = re.sub(r"[?#]\S*", "", value)
    match = _DOI.search(unquote(value))
    return match.group(1).rstrip(".,;").lower() if match else None


def all_links(work: Work) -> list[str]:
    """The paper's own page first, then the source's links, then those in its text."""
    return list({link_key(url): url for url in (*own_links(work), *find_urls(work.abstract or ""))}.values())


def own_links(work: Work) -> list[str]:
    own = [f"https://arxiv.org/abs/{work.arxiv}"] if work.arxiv else []
    own += [_doi_link(doi) for doi in (work.doi, *work.other_dois) if doi]
    return [*_editors_link(work), *own, *work.links]


def _doi_link(doi: str) -> str:
    return f"https://doi.org/{quote(doi, safe='/():;')}"


def _editors_link(work: Work) -> tuple[str, ...]:
    return work.links[:1] if "link" in getattr(work, "edited", ()) else ()


def link_key(url: str) -> str:
    """The same for two spellings of one link."""
    return _SCHEME.sub("", url.rstrip("/").lower())


def labelled_links(work: Work) -> dict[str, str]:
    """The first link of each kind, by its label. One whose kind its host does not tell is labelled with that host."""
    links: dict[str, str] = {}
    in_text = find_urls(work.abstract or "")
    versions = [_doi_link(doi) for doi in (work.doi, *work.other_dois) if doi and not doi.startswith("10.48550")]
    for url in all_links(work):
        address = url.lower().split("://", 1)[1].removeprefix("www.")
        label = next((kind for kind, pattern in _KINDS if pattern.search(address)), None)
        if url in _editors_link(work):
            label = "Paper"
        elif "Paper" in links and url in versions:
            label = "Other version"
        elif (url in in_text and label in (None, "Paper")) or (not label and "Paper" in links):
            label = re.split(r"[/?#]", address)[0]
        links.setdefault(label or "Paper", url)
    return links


def full_text_link(work: Work, pattern: str) -> str:
    """The pattern with the paper's {url}, {doi} and {pmid}. Empty if the paper lacks one that the pattern has."""
    if not pattern:
        return ""
    values = {"url": labelled_links(work).get("Paper"), "doi": work.doi, "pmid": work.pmid}
    if any(not value and f"{{{name}}}" in pattern for name, value in values.items()):
        return ""
    return re.sub(r"{(url|doi|pmid)}", lambda name: quote(values[name[1]] or "", safe=":/()"), pattern)


def search_link(work: Work) -> str:
    """A search for the title, or for a run of the abstract's own words, which is as good as a fingerprint."""
    phrase = work.title or " ".join(plain_run(work.abstract or ""))
    return "https://scholar.google.com/scholar?q=" + quote(f'"{phrase}"')


def plain_run(text: str, length: int = 10) -> list[str]:
    """The first long run of plain words: search engines stumble over math, hyphens and accents."""
    runs: list[list[str]]
    runs = [run.split() for run in re.findall(r"(?<!\S)(?:[A-Za-z]+(?: |$|(?=[.,] ?)))+", text)] or [text.split()]
    return max(runs, key=lambda run: min(len(run), length))[:length]

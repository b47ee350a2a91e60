"""What comes along with a paper and is about its recipient: a mail's footer, and links that identify or track."""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from digest.text.links import url_spans

_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b", re.I)
_SENT = r"this\s+(?:e-?mail|message|alert|newsletter|notification)\s+(?:was|is|has\s+been)\s+(?:being\s+)?sent"
SENT_TO = re.compile(rf"{_SENT}\s+to\W+{_ADDRESS.pattern}", re.I)
# How a footer's first sentence goes. It speaks to "you", or of "this message", as no abstract does.
_FOOTER = re.compile(
    rf"""\b{_SENT}\s+(?:to|by|because)\b (?=[^.]*(?:@|\byou))
    | \b(?:sent|delivered|mailed)\s+to\W+{_ADDRESS.pattern}
    | \byou(?:\s+are|['’]re|\s+have)?\s+(?:receiv(?:ed|ing)|getting)\s+this\b
    | \byou(?:\s+are|['’]re)\s+(?:currently\s+)?(?:subscribed|signed\s+up)\b
    | (?:^|(?<=[.!?|]\s))(?:to\s+)?(?:unsubscribe|stop\s+receiving|opt[\s-]out)\b
      (?=[^.]*(?:://|www\.|@|\b(?:click|here|visit|reply|your?)\b)|\W*$|\s*\|)
    | \b(?:manage|update|change|cancel)\s+your\s+(?:\w+\s+)?(?:alerts?|subscriptions?|preferences)\b
    | \bclick\s+here\s+to\s+unsubscribe""",
    re.I | re.VERBOSE,
)
_FOOTER_SIGNS = ("@", "you", "subscribe", "receiving", "opt out", "opt-out")
# Parameters that say who followed a link, or that let them in.
_PERSONAL_PARAMETER = re.compile(
    r"""(?:(?:utm|mc|pk|mtm|hsa|mkt|vero|oly|wt|x-amz|x-goog)[_.-]|_hs|elq).*  # campaigns, and signed links
    | .*(?:token|session|sessid|signature|secret|password|ticket|email|subscriber|recipient|clid|apikey|api_key).*
    | (?:user|member|customer|contact|account|visitor|client|campaign|alert|tracking)[_-]?(?:id|name|key)?
    | auth\w* (?<!author)(?<!authors) | sig | sid | key | access_?key | expires | e?mail | uuid | guid | u
    | _ga | _gl | dgcid | cmpid | ref | referr?er | scisig | rlkey | pwd | login | jwt | otp | hash""",
    re.I | re.VERBOSE,
)
_WRAPPING_PARAMETERS = ("url", "qurl", "q", "u", "target", "redirect", "dest", "destination")
# Where people keep their own files, and pages that act on a subscription.
_PRIVATE_PLACE = re.compile(
    r"""(?:^|\.)(?:(?:drive|docs|mail)\.google|dropbox|sharepoint|onedrive\.live|box|icloud|overleaf)\.com/
    | ^1drv\.ms/ | zotero\.org/users/ | ^(?:\d+\.){3}\d+[:/] | \.(?:local|internal|lan)[:/]""",
    re.I | re.VERBOSE,
)
_SUBSCRIPTION_PAGE = re.compile(r"/(?:unsubscribe|opt-?out|cancel[_-]alert)\w*(?:[/.]|$)", re.I)


def public_text(text: str) -> str:
    """An abstract without the footer that it ran into, and with its links made public."""
    lower = text.lower()
    if any(sign in lower for sign in _FOOTER_SIGNS) and (footer := _FOOTER.search(text)):
        ends = [end.end() for end in re.finditer(r"[.!?][\"”')\]]*(?=\s)", text[: footer.start()])]
        text = text[: max(ends, default=footer.start())].rstrip()
    for start, end, url in reversed(url_spans(text)):
        if (public := public_url(url)) != url:
            text = f"{text[:start]}{public or ''}{text[end:]}"
    return text


def public_links(urls: list[str]) -> tuple[str, ...]:
    """A record's links. Unlike one that authors put in their text, a link to a store of files is its owner's own."""
    public = filter(None, map(public_url, urls))
    return tuple(dict.fromkeys(url for url in public if not _PRIVATE_PLACE.search(url.partition("://")[2] + "/")))


def public_url(url: str) -> str | None:
    """The link with only what finds the paper. None if it is about the recipient as a whole."""
    parts = urlsplit(url.replace("[", "%5B").replace("]", "%5D"))
    if inner := _wrapped_in(parts):
        return public_url(inner)
    if _ADDRESS.search(unquote(parts.path)) or _SUBSCRIPTION_PAGE.search(parts.path):
        return None
    public = parts._replace(
        path=re.sub(r"(?i);jsessionid=[^/]*", "", parts.path),
        query=_public_parameters(parts.query),
        fragment=_public_parameters(parts.fragment) if "=" in parts.fragment else parts.fragment,
    )
    return url if public == parts else public.geturl()


def _wrapped_in(link: SplitResult) -> str | None:
    """The link that a mail filter, a proxy or a click counter leads on to."""
    values = (value for name, value in parse_qsl(link.query) if name.lower() in _WRAPPING_PARAMETERS)
    return next((url for value in values for start, _, url in url_spans(value) if start == 0 and "://" in value), None)


def _public_parameters(query: str) -> str:
    return "&".join(
        pair
        for pair in query.split("&")
        if not (_PERSONAL_PARAMETER.fullmatch(pair.partition("=")[0]) or _ADDRESS.search(unquote(unquote(pair))))
    )

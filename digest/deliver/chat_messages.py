"""An issue as a chat message in each service's own markup, in which a paper's words stay words."""

import html
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from digest.model import Json
from digest.publish.issue import Issue
from digest.publish.note import Note, Piece
from digest.publish.publication import Publication
from digest.publish.templating import counted
from digest.publish.views import EDITORS, Card, legend

MOST_LINES = 12
LONGEST_TEXT = 200
# With its links' addresses. The rest of a longer note is on the site.
LONGEST_NOTE = 700
_JOINER = "\u2060"  # unseen, and no service reads a mention or markup across it
# Inside a link, Discord shows a backslash and escapes nothing with it. So its marks give way to signs that look alike.
_LOOKALIKES = str.maketrans(
    {"[": "(", "]": ")", "*": "\u2217", "_": "\u02cd", "~": "\u223c", "`": "\u02cb", "|": "\u2223", "\\": "\u2216"}
    | {"<": f"<{_JOINER}"}
)


Line = Sequence[Piece]


class Service(NamedTuple):
    body: Callable[[Sequence[Line]], Json]
    size: Callable[[Json], int]
    limit: int


def message(kind: str, publication: Publication, issue: Issue) -> Json:
    """With as many lines as the service takes."""
    service = SERVICES[kind]
    bodies = (service.body(list(_lines(publication, issue, most))) for most in range(MOST_LINES, 0, -1))
    fitting = (body for body in bodies if service.size(body) <= service.limit)
    return next(fitting, None) or service.body(list(_lines(publication, issue, 0)))


def note(kind: str, text: str) -> Json:
    return SERVICES[kind].body([[Piece(text)]])


def _lines(publication: Publication, issue: Issue, most: int) -> Iterator[Line]:
    hosted = bool(publication.home.config.site_url)
    home = publication.url + issue.path if hosted else ""

    def link(card: Card) -> list[Piece]:
        url = publication.url + card.path if hosted else card.outside_link
        return [Piece(_short(card.teaser[0]), url), Piece(f" {card.teaser[1]}".rstrip())]

    rows = [(card, [Piece("Notice: ", bold=True), *link(card)]) for card in issue.notices]
    rows += [(card, [Piece("Featured: ", bold=True), *link(card), Piece(_aside(card))]) for card in issue.featured]
    rows += [(card, [*link(card), Piece(_aside(card))]) for card in issue.picks]
    rows += [(card, [*link(card), Piece(_aside(card))]) for card in issue.chosen if not issue.picks]
    title = Piece(_short(f"{publication.site.title}, {issue.editors_title or issue.title}"), bold=True)
    picked = f", {len(issue.picks)} picked" if issue.picks else ""
    yield [title, Piece(f": {counted(issue.total, 'new paper')}{picked}")]
    if issue.note:
        yield from _editors_lines(issue.note, LONGEST_NOTE if most else LONGEST_TEXT)
    yield from ([Piece("• "), *line] for _, line in rows[:most])
    if most > len(rows) and issue.themes and not issue.picks:
        contents = ", ".join(f"{section.name} ({section.count})" for section in issue.themes[: most - len(rows)])
        yield [Piece("In this edition: ", bold=True), Piece(contents)]
    more = f"And {len(rows) - most} more. " if len(rows) > most else ""
    signs = legend({sign for card, _ in rows[:most] for sign in (card.teaser[1], card.reason[:1])})
    yield [Piece(more), Piece("Read it all" if hosted else "", home), Piece(f" {signs}".rstrip())]


def _editors_lines(note: Note, room: int) -> Iterator[Line]:
    line = [Piece(f"{EDITORS} The editor: ", bold=True)]
    for paragraph in note.paragraphs:
        for piece in paragraph:
            if len(piece.text + piece.url) >= room:
                yield [*line, Piece(f"{piece.text[:room]}…")]
                return
            room -= len(piece.text + piece.url)
            line.append(piece)
        yield line
        line = []


def _aside(card: Card) -> str:
    return f" ({_short(card.reason, 3 * LONGEST_TEXT)})" if card.reason else ""


def _short(text: str, longest: int = LONGEST_TEXT) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _joined(
    lines: Sequence[Line],
    escape: Callable[[str], str],
    link: str,
    bold: str,
    newline: str = "\n",
    escape_link: Callable[[str], str] | None = None,
) -> str:
    def marked(piece: Piece) -> str:
        text = (escape_link if piece.url and escape_link else escape)(piece.text.replace("@", f"@{_JOINER}"))
        if piece.url:
            url = quote(piece.url, safe="%/:?#=&+@,;~")
            return link.format(text=text, url=url, escaped_url=html.escape(url))
        if piece.bold:  # no service takes a space just inside its marks
            return bold.format(text.rstrip()) + (" " if text.endswith(" ") else "")
        return text

    return newline.join("".join(marked(piece) for piece in line if piece.text) for line in lines).strip()


def _plain(lines: Sequence[Line]) -> str:
    return _joined(lines, lambda text: re.sub(r"[<\]]", rf"\g<0>{_JOINER}", text), "{text} {url}", "{}")


def _html(lines: Sequence[Line], newline: str) -> str:
    return _joined(
        lines, lambda text: html.escape(text, quote=False), '<a href="{escaped_url}">{text}</a>', "<b>{}</b>", newline
    )


def _slack(lines: Sequence[Line]) -> Json:
    def escape(text: str) -> str:
        return re.sub(r"[*_~`]", rf"{_JOINER}\g<0>{_JOINER}", html.escape(text, quote=False))

    text = {"type": "mrkdwn", "text": _joined(lines, escape, "<{escaped_url}|{text}>", "*{}*"), "verbatim": True}
    return {
        "text": _joined(lines[:1], escape, "{text}", "{}"),
        "blocks": [{"type": "section", "text": text}],
        "unfurl_links": False,
    }


def _discord(lines: Sequence[Line]) -> Json:
    def escape(text: str) -> str:
        return re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", text)

    content = _joined(
        lines, escape, "[{text}](<{url}>)", "**{}**", escape_link=lambda text: text.translate(_LOOKALIKES)
    )
    return {"content": content, "allowed_mentions": {"parse": []}}


def _teams(lines: Sequence[Line]) -> Json:
    """A text run, unlike a text block, is not read as Markdown."""

    def run(piece: Piece) -> Json:
        link = {"selectAction": {"type": "Action.OpenUrl", "url": piece.url}} if piece.url else {}
        return {"type": "TextRun", "text": piece.text, "weight": "Bolder" if piece.bold else "Default", **link}

    blocks = [{"type": "RichTextBlock", "inlines": [run(piece) for piece in line if piece.text]} for line in lines]
    card = {"type": "AdaptiveCard", "version": "1.4", "body": [block for block in blocks if block["inlines"]]}
    return {
        "type": "message",
        "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}],
    }


def _telegram(lines: Sequence[Line]) -> Json:
    return {"text": _html(lines, "\n"), "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}


def _matrix(lines: Sequence[Line]) -> Json:
    formatted = {"format": "org.matrix.custom.html", "formatted_body": _html(lines, "<br>")}
    return {"msgtype": "m.notice", "body": _plain(lines), **formatted, "m.mentions": {}}


def _webhook(lines: Sequence[Line]) -> Json:
    links = [{"title": piece.text, "url": piece.url} for line in lines for piece in line if piece.url]
    return {"text": _plain(lines), "links": links}


def _units(text: str) -> int:
    """As UTF-16 counts, which is the strictest way that a service does."""
    return len(text.encode("utf-16-le")) // 2


def _bytes(body: Json) -> int:
    return len(json.dumps(body))


SERVICES = {
    "slack": Service(_slack, lambda body: _units(body["blocks"][0]["text"]["text"]), 3000),
    "discord": Service(_discord, lambda body: _units(body["content"]), 2000),
    "teams": Service(_teams, _bytes, 26_000),
    "telegram": Service(_telegram, lambda body: _units(body["text"]), 4096),
    "matrix": Service(_matrix, _bytes, 30_000),
    "webhook": Service(_webhook, lambda body: _units(body["text"]), 4000),
}

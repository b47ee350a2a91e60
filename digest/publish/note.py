"""The editor's note, which is Markdown with paragraphs, lists, emphasis and links. HTML in it stays text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class Piece(NamedTuple):
    """A run of words, for a medium that has no HTML."""

    text: str
    url: str = ""
    bold: bool = False


@dataclass(frozen=True)
class Note:
    source: str

    def __bool__(self) -> bool:
        return bool(self.source)

    @property
    def html(self) -> Markup:
        return Markup(_parser().render(self.source))

    @property
    def paragraphs(self) -> list[list[Piece]]:
        return [list(_pieces(token)) for token in _parser().parse(self.source) if token.type == "inline"]

    @property
    def text(self) -> str:
        """With each link's address after its words."""
        return "\n\n".join(
            "".join(f"{text} ({url})" if url not in ("", text) else text for text, url, _ in paragraph)
            for paragraph in self.paragraphs
        )


NO_NOTE = Note("")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # here, since most editions have no note

    class NoteParser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """A relative link would break in a feed or an email."""
            return url.lower().startswith(("https://", "http://", "mailto:"))

    return NoteParser("zero").enable(["list", "newline", "escape", "emphasis", "link", "autolink"])


def _pieces(paragraph: "Token") -> Iterator[Piece]:
    if paragraph.level > 1:
        yield Piece("• ")
    url, bold = "", False
    for token in paragraph.children or ():
        if token.tag == "a":
            url = str(token.attrs.get("href", ""))  # the closing tag has none
        elif token.tag == "strong":
            bold = token.nesting > 0
        elif token.tag == "br":
            yield Piece(" ")
        elif token.content:
            yield Piece(token.content, url, bold)

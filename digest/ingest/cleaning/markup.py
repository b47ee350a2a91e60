"""Takes HTML, JATS and the preprint servers' own markup out of a title or abstract. A bare "x<y" is no tag."""

import html
import re

_BLOCKS = r"p|div|br|li|ul|ol|h\d|sec|title|abstract|AbstractText|list|list-item|section|blockquote|tr"
_INLINE = r"a|b|i|u|em|strong|span|font|sub|sup|inf|sc|scp|bold|italic|underline|img|xref|ext-link|\w*-formula|tex-math"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
_TAG = re.compile(rf"</?(?:(?:\w+:)?(?P<block>{_BLOCKS})|{_INLINE}|(?:jats|mml|ns\d):[\w-]+){_ATTRIBUTES}>", re.I)
_HAS_MARKUP = re.compile(rf"</(?:{_BLOCKS}|{_INLINE}|\w+:[\w-]+)>|<(?:p|br ?/?|img [^<>]*)>", re.I)
_HIDDEN = re.compile(r"<(script|style|CopyrightInformation)\b[^<>]*>[^<]*</\1>", re.I)
_HEADING = re.compile(r"<((?:\w+:)?(?:title|h\d))\b[^<>]*>([^<]{1,80}?)[:.]?\s*</\1>", re.I)
_LABELLED_PART = re.compile(r'<AbstractText\b[^<>]*?\bLabel="([^"]+)"[^<>]*>')
_SUPERSCRIPT = re.compile(r"<((?:\w+:)?sup)>([\d+−-]{1,4})</\1>")  # noqa: RUF001
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")  # noqa: RUF001
_ENTITY = re.compile(r"&(?:amp;)?(#\d+|#x[\da-fA-F]+|[A-Za-z]\w+);")
# bioRxiv and medRxiv open a part with O_NAME and close it with C_NAME.
_RXIV_HEADING = re.compile(r"O_ST_ABS(.{1,80}?)C_ST_ABS")
_RXIV_FIGURE = re.compile(r"(?:Graphical [Aa]bstract\s*)?O_(FIG|TBL)\b.{0,3000}?C_\1\b", re.S)
_RXIV_TAG = re.compile(r"[OC]_(?:(LI|FD|QD|TEXTBOX)|SCPLOW|SCPCAP)")


def paragraphs(text: str) -> list[str]:
    """A heading stays, as the label of what follows it."""
    if "O_" in text:
        text = _RXIV_HEADING.sub(r" \1: ", _RXIV_FIGURE.sub(" ", text))
        text = _RXIV_TAG.sub(lambda tag: " " * bool(tag[1]), text)
    if not ("<" in text and _HAS_MARKUP.search(text)):
        return [text if "<" in text or ">" in text else _unescaped(text)]
    text = _LABELLED_PART.sub(r"<p>\1: ", _HEADING.sub(r"<p>\2: ", _HIDDEN.sub("", text)))
    text = _SUPERSCRIPT.sub(lambda raised: raised[2].translate(_RAISED), text)
    split = _TAG.sub(lambda tag: "\0" * bool(tag["block"]), text).split("\0")
    return [_unescaped(paragraph) for paragraph in split if paragraph.strip()]


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text) if "&" in text else text

"""Removes the LaTeX from running text. What may be the author's own braces or backslash stays."""

import re

from digest.text.latex_math import symbol

# Macros that style files define, and that abstracts are pasted with.
_MACROS = {
    "eg": "e.g.", "ie": "i.e.", "etc": "etc.", "etal": "et al.", "vs": "vs.", "wrt": "w.r.t.", "aka": "a.k.a.",
    "deg": "°", "degree": "°", "percent": "%", "xspace": "", "noindent": "", "par": "", "newline": "", "item": "",
}  # fmt: skip
# Holds the place of a command that shows nothing. No cleaned text has it.
_NOTHING = "\x00"
_SWITCH = r"\\(?:it|bf|em|tt|sc|rm|sf|itshape|bfseries|ttfamily|scshape|small|large|footnotesize)\b ?"
_UNSHOWN = re.compile(
    rf"~?\s?\\(?:cite[pt]?|ref|label)\{{[^{{}}]*\}}|{_SWITCH}|\\[-@/!]"
    r"|\\(?:(?:text)?color|colorbox|[hv]space|begin|end)\*?(?:\[\w+\])?\{[^{}]*\}"
)
_ACCENTED = re.compile(
    r"""\{\\["'`^~=.][A-Za-z]\}|\{\\[cvuHk] ?\{?[A-Za-z]\}?\}|\{\\(?:ss|ae|[oOlLi])\}"""
    r"""|\\["'`^~=.](?:\{\\?[A-Za-z]\}|\\i\b|[A-Za-z])|\\[cvuHkr]\{[A-Za-z]\}"""
)
# Some sources strip the backslash of a style.
_STYLE = r"text(?:bf|it|tt|sc|rm|sf|sl|normal)?|emph|underline|uline|mbox|math(?:bf|rm|it|tt|sf)|bm|url"
_OPENING = re.compile(
    r"(?=[\\{}bemtu])"  # how all of the rest starts, and far quicker to find
    rf"(?:\\(?P<command>[A-Za-z]+)|(?P<style>(?<![A-Za-z])(?:{_STYLE})|textbf))?(?<!\\)\{{|(?<!\\)\}}"
)
_COMMAND = re.compile(r"\\((?<=\d\\)deg(?!ree)|[A-Za-z]+)")
_ESCAPED = re.compile(r"\\([%&_#${}])|\\[,;: \\]")
_TIE = re.compile(r"(?<=[\w.,:)])~(?=[^\W\d]|[\\(\[])|(?<=[A-Za-z]\.)~(?=\d)")
_LITERAL_BRACES = re.compile(r"""[a-z_\d]*|[{%#].*|[^ ]*(?:, ?[^ ,]+)+|.*["'] ?:.*""")
_RAISED = str.maketrans("0123456789+-in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ")


def repair(text: str) -> str:
    if "{" in text or "\\" in text or "}" in text:
        text = _TIE.sub(" ", text)
        text = _ACCENTED.sub(lambda match: symbol(match[0]) or match[0], text)
        text = _without_groups(
            _UNSHOWN.sub(lambda match: _NOTHING if text.startswith("{", match.start() - 1) else "", text)
        )
        text = _COMMAND.sub(_command, _ESCAPED.sub(lambda match: match[1] or " ", text)).replace(_NOTHING, "")
    if "`" in text:
        text = re.sub(r"``([^`]{0,200}?)(?:''|\")", r"“\1”", text)
        text = re.sub(r"(?<![\w`])`([^`']{1,80})'(?!\w)", "\u2018\\1\u2019", text)
    return text


def _without_groups(text: str) -> str:
    """Innermost first. A brace that has lost its partner goes if it clings to a word."""
    openings: list[re.Match[str]] = []
    pieces: list[list[str]] = [[]]
    position = 0
    for match in _OPENING.finditer(text):
        pieces[-1].append(text[position : match.start()])
        position = match.end()
        if match[0] != "}":
            openings.append(match)
            pieces.append([])
        elif openings:
            inner = "".join(pieces.pop())
            pieces[-1].append(_group(openings.pop(), inner))
        elif text[match.start() - 1 : match.start()] in (" ", ""):
            pieces[-1].append("}")
    pieces[-1].append(text[position:])
    unclosed = ["{" if each[0] == "{" and not text[each.end() :][:1].isalnum() else "" for each in openings]
    return "".join(start + "".join(piece) for start, piece in zip(["", *unclosed], pieces, strict=True))


def _group(opening: re.Match[str], inner: str) -> str:
    command = opening["command"]
    if not command:
        is_doubled = opening.string.startswith("{{", max(0, opening.start() - 1))
        is_argument = opening["style"] or opening.string.endswith("}", 0, opening.start())
        is_literal = is_doubled or _LITERAL_BRACES.fullmatch(inner)
        return f"{{{inner}}}" if is_literal and not is_argument and not re.search(rf"\\|{_NOTHING}", inner) else inner
    if not inner:  # the braces only end the command's name
        return f"\\{command}{_NOTHING}"
    if len(command) == 1 and inner.isalpha() and (letter := symbol(f"\\{command}{inner}")):  # arXiv's "\b{eta}"
        return letter
    if command == "textsuperscript" and all(ord(sign) in _RAISED for sign in inner):
        return inner.translate(_RAISED)
    if command in ("footnote", "thanks"):
        return f" ({inner})"
    return inner + {"frac": "/", "SI": " ", "qty": " "}.get(command, "")


def _command(match: re.Match[str]) -> str:
    """The authors' own macro, such as \\method, is shown as the gap that it leaves: [method]."""
    name, before = match[1], match.string[max(0, match.start() - 1) : match.start()]
    if name in _MACROS:
        has_full_stop = match.string.startswith(".", match.end())
        return _MACROS[name].removesuffix(".") if has_full_stop else _MACROS[name]
    return symbol(match[0]) or (f"[{name}]" if len(name) > 1 and before in " (" else match[0])

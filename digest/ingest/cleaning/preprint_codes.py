"""What is left of bioRxiv's and medRxiv's own markup in their abstracts."""

import html
import re

from digest.text.forms import GREEK

# They open a part with O_NAME and close it with C_NAME.
_HEADING = re.compile(r"O_ST_ABS(.{1,80}?)C_ST_ABS")
_FIGURE = re.compile(r"(?:Graphical [Aa]bstract\s*)?O_(FIG|TBL)\b.{0,3000}?C_\1\b", re.S)
_BLOCK, _SMALL_CAPITALS = re.compile(r"[OC]_(?:LI|FD|QD|TEXTBOX)"), re.compile(r"[OC]_SCP(?:LOW|CAP)")
_SYMBOLS = {
    "+/-": "±", "micro": "µ", "degrees": "°", "middle dot": "·", "approx": "≈", "times": "×", "infty": "∞",
    "superscript 2": "²", "superscript 3": "³", "per thousand": "‰", "checkmark": "✓", "square": " ",
    "varepsilon": "ε", "varphi": "φ", "varrho": "ρ", "vartheta": "ϑ", "ell": "\u2113", "pound": "£", "euro": "€",
}  # fmt: skip
_SYMBOLS |= {name: letter for letter, name in GREEK.items()}
_SYMBOLS |= {name.title(): letter.upper() for letter, name in GREEK.items()}
# "{rho}", unless it is the argument of a LaTeX command or script; and "[&ge;]".
_CODE = re.compile(rf"(?P<latex>\\[A-Za-z]+|[_^])?\{{(?P<name>{'|'.join(map(re.escape, _SYMBOLS))})\}}")
_BRACKETED = re.compile(r"\[(&[a-z]{2,8};|~|-&gt;|->)\]")


def without_codes(text: str) -> str:
    if "O_" in text:
        text = _HEADING.sub(r" \1: ", _FIGURE.sub(" ", text))
        text = _SMALL_CAPITALS.sub("", _BLOCK.sub(" ", text))
    if "{" in text:
        text = _CODE.sub(_symbol, text)
    return _BRACKETED.sub(lambda code: html.unescape(code[1]).replace("->", "→"), text) if "[" in text else text


def _symbol(code: re.Match[str]) -> str:
    return code[0] if code["latex"] else _SYMBOLS[code["name"]]

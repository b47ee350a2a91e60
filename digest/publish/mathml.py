"""LaTeX math as MathML that is safe to put in a page."""

import html
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from digest.text.latex_math import keeps_figures, prepared
from digest.text.words import printable

# The converter passes on \href and \style, so only attributes of layout are kept.
_ATTRIBUTES = frozenset({"mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "displaystyle"})


@lru_cache(maxsize=4096)
def mathml(latex: str) -> Markup | None:
    """None where the converter does not understand the math, or would lose a figure."""
    try:
        root = convert_to_element(prepared(latex))
    except Exception:  # it has a dozen errors with no base in common
        return None
    for element in root.iter():
        if (element.text or "").startswith("\\") or not element.tag.startswith("m"):
            return None
        _make_safe(element)
    if not keeps_figures(latex, "".join(root.itertext())):
        return None
    return Markup(tostring(root, encoding="unicode", short_empty_elements=False))


def _make_safe(element: Element) -> None:
    element.attrib = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    element.text = printable(html.unescape(element.text or ""))

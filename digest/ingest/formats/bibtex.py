"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from itertools import accumulate

from digest.config.settings import Fields
from digest.ingest.formats.records import Found
from digest.model import Skip
from digest.text.latex import plain
from digest.text.latex_math import symbol

_SPELLED = {
    "backslash": "\\", "less": "<", "greater": ">", "asciitilde": "~", "asciicircum": "^", "bar": "|",
    "braceleft": "{", "braceright": "}", "underscore": "_",
}  # fmt: skip
_NAME = "|".join(_SPELLED)
_ESCAPE = re.compile(rf"\{{\\text({_NAME})\}}|\\text({_NAME})(?:\{{\}})?|\{{\\([$%&#_])\}}|\\([${{}}%&#_])")
# Private characters stand for the escaped ones while the protecting braces are dropped.
_SHIELD = 0xF0000
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "howpublished")
_TIE = re.compile(r"(?<!\\)~")
# NASA ADS writes a symbol as {\ensuremath{\pm}}.
_ENSURED = re.compile(r"\{\\ensuremath\{(\\[A-Za-z]+)\}\}")


def recognises(head: str) -> bool:
    return bool(re.search(r"^[ \t]*@[A-Za-z]+\s*[{(][^,\n]*,\s*[\w-]+\s*=", head, re.M))


def read(text: str, fields: Fields) -> Iterator[Found | Skip]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its complaints come back as skips
    for block in parse_string(text).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        entry = getattr(block, "ignore_error_block", None) or block  # a repeated key does no harm here
        if isinstance(entry, model.Entry):
            given = {field.key.lower(): _ENSURED.sub(_symbol, str(field.value)) for field in entry.fields}
            if entry is not block:
                given = {key: re.sub(r'^[{"](.*)[}"]$', r"\1", value, flags=re.S) for key, value in given.items()}
            authors = re.split(r"\s+and\s+(?![^{}]*\})", given.pop("author", ""), flags=re.I)
            given = {key: _unwrapped(value) for key, value in given.items()}
            venue = next(filter(None, map(given.get, _VENUES)), "")
            dated = " ".join(given.get(key, "") for key in ("year", "month", "day"))
            cleaned = {
                "title": _unescaped(_unbraced(_shielded(given.get("title", "")))),
                "abstract": _unescaped(_shielded(given.get("abstract", ""))),
                "authors": "; ".join(_unbraced(_TIE.sub(" ", name)) for name in authors if name != "others") + ";",
                "venue": _unbraced(venue) if not re.fullmatch(r"\\\w+", venue) else venue[1:].upper(),  # ADS: \apj
                "issue": given.get("issue") or given.get("number"),
                "kinds": [entry.entry_type, given.get("kinds", "")],
                "date": given.get("date", dated),
                "arxiv": given.get("eprint") or given.get("journal"),
                "doi": _verbatim(given.get("doi", "")).replace("\\", ""),
                "url": _verbatim(given.get("url") or given.get("howpublished", "")),
            }
            yield Found(place, given | cleaned)
        elif isinstance(entry, model.ParsingFailedBlock):
            yield Skip(place, "a brace or quotation mark is not closed")


def _symbol(match: re.Match[str]) -> str:
    return symbol(match[1]) or match[0]


def _unwrapped(value: str) -> str:
    """Without a pair of braces around the whole of it."""
    depths = list(accumulate({"{": 1, "}": -1}.get(sign, 0) for sign in re.findall(r"\\.|[{}]", value)))
    is_wrapped = value.startswith("{") and value.endswith("}") and all(depths[:-1])
    return value[1:-1] if is_wrapped else value


def _unbraced(text: str) -> str:
    """Drops the braces that only protect capitals, and leaves math as it is."""
    parts = re.split(r"(\$[^$]*\$)", text)
    return "".join(part if part.startswith("$") else re.sub("[{}]", "", plain(part)) for part in parts)


def _shielded(text: str) -> str:
    """Reference managers escape each character that means something to TeX, also in an abstract's own LaTeX."""
    return _ESCAPE.sub(lambda match: chr(_SHIELD + ord(match[3] or match[4] or _SPELLED[match[1] or match[2]])), text)


def _unescaped(text: str) -> str:
    return text.translate({_SHIELD + code: code for code in range(128)})


def _verbatim(link: str) -> str:
    return _unescaped(_shielded(re.sub(r"\{\\?~(?:\{\})?\}|\\~\{\}", "~", link)))

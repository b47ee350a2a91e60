"""A paper as BibTeX or RIS. `site/js/citations.js` writes the same from the same parts, which a page holds."""

import re
from functools import lru_cache
from urllib.parse import quote

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from digest.model import DERIVED_NOTE, Json
from digest.publish.mathml import mathml
from digest.text.kinds import PREPRINT_DOI
from digest.text.latex import plain, spans
from digest.text.latex_math import math_as_text
from digest.text.links import doi, find_urls
from digest.text.people import family_and_given, suffix_of

# By kind: the types of BibTeX and RIS, and BibTeX's field for the venue.
ENTRY_TYPES = {
    "chapter": ("incollection", "CHAP", "booktitle"),
    "conference paper": ("inproceedings", "CPAPER", "booktitle"),
    "book": ("book", "BOOK", "howpublished"),
    "thesis": ("phdthesis", "THES", "school"),
    "report": ("techreport", "RPRT", "institution"),
    "preprint": ("misc", "UNPB", "howpublished"),
}
ARTICLE, UNKNOWN = ("article", "JOUR", "journal"), ("misc", "GEN", "howpublished")
_SPELLED = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}


# pdflatex stops on these, and LaTeX has a command for each with no package.
_GREEK = "αβγδεζηθικλμνξπρστυφχψωϵϕΓΔΘΛΞΠΣΥΦΨΩ"
_SIGNS = "≤≥≈≠∼≃≡∞∈∑∏∂∇∝≪≫↔⇒⊂∪∩⋅∘⊗⊕ℓ∀∃"  # noqa: RUF001
SYMBOLS = {
    **{sign: f"{{{get_builtin_uni2latex_dict()[ord(sign)]}}}" for sign in _GREEK + _SIGNS},
    **{sign: f"\\textsuperscript{{{text}}}" for sign, text in zip("⁰⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ", "0456789+-in", strict=True)},
    **{sign: f"\\textsubscript{{{digit}}}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "\u2212": "-",
    "\u2032": "'",
}
# A text in Greek stays as it is, for an engine that can set it.
GREEK_TEXT = "[\u0370-\u03ff]{4}"


def parts_of(row: Json) -> Json:
    """From the fields of `digest export`: what a citation has beside its title and abstract. None is empty."""
    is_published = row["venue"] and "preprint" not in row["kinds"]
    journal_dois = (found for found in map(doi, row["links"]) if found and not PREPRINT_DOI.match(found))
    is_preprints = is_published and PREPRINT_DOI.match(row["doi"] or "")
    parts = {
        "authors": list(map(_cited_name, row["authors"])),
        "links": _own_links(row),
        "year": year_of(row["date"], row["arxiv_id"]),
        "arxiv": row["arxiv_id"],
        "doi": next(journal_dois, row["doi"]) if is_preprints else row["doi"],
        **{name: row[name] for name in ("date", "venue", "volume", "issue", "pages", "pmid", "kinds", "notice")},
    }
    return {name: value for name, value in parts.items() if value or name in ("authors", "links")}


def _own_links(row: Json) -> list[str]:
    """Without those that only its abstract has, which lead to its code or data."""
    ids = [found.lower() for found in (row["arxiv_id"], row["doi"]) if found]
    mentioned = set(find_urls(row["abstract"] or ""))
    return [link for link in row["links"] if link not in mentioned or any(found in link.lower() for found in ids)]


def year_of(date: str | None, arxiv: str | None) -> str:
    """An arXiv id holds its year."""
    return (date or (f"20{arxiv}" if arxiv and arxiv[0].isdigit() else ""))[:4]


@lru_cache(maxsize=100_000)
def _cited_name(name: str) -> str:
    """As RIS has it: "Example, Ada, Jr."."""
    return plain(", ".join(filter(None, (*family_and_given(name), suffix_of(name)))))


def text_and_math(text: str) -> list[str]:
    """They take turns, text first. Math that cannot be converted may hold any command, so it becomes text."""
    pieces = [""]
    for kind, value in spans(text):
        if kind == "math" and _is_safe(value):
            pieces += [value, ""]
        else:
            pieces[-1] += math_as_text(value) if kind == "math" else value
    return pieces


def _is_safe(math: str) -> bool:
    return math.count("{") == math.count("}") and not re.search(r"[%#&@$]|\^\^|\\[{}]|\\$", math) and bool(mathml(math))


def bibtex(row: Json) -> str:
    parts = parts_of(row)
    entry_type, _, venue_field = _entry_type(parts)
    fields = {
        "title": f"{{{_tex(*_title(row))}}}",
        "author": " and ".join(map(_bibtex_name, parts["authors"])),
        venue_field: _tex(parts.get("venue", "")),
        "year": parts.get("year"),
        "date": parts["date"] if len(parts.get("date", "")) > 4 else None,
        "volume": _tex(parts.get("volume", "")),
        "number": _tex(parts.get("issue", "")),
        "pages": _tex(parts.get("pages", "")).replace("-", "--"),
        "eprint": parts.get("arxiv"),
        "archiveprefix": "arXiv" if "arxiv" in parts else None,
        "doi": re.sub(r"[{}\\]", lambda match: quote(match[0]), parts.get("doi", "")),
        "pmid": parts.get("pmid"),
        "url": next(iter(parts["links"]), None),
        "abstract": _tex(*text_and_math(row["abstract"] or "")),
        "keywords": _tex(row["theme_label"] or ""),
        "kinds": "; ".join(parts.get("kinds", ())),
        "note": _note(row),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type}{{{row['id']},\n{lines}}}\n\n"


def ris(row: Json) -> str:
    parts = parts_of(row)
    first_page, _, last_page = parts.get("pages", "").partition("-")
    tags = [
        ("TY", _entry_type(parts)[1]),
        ("ID", row["id"]),
        ("TI", "$".join(_title(row))),
        *(("AU", name) for name in parts["authors"]),
        ("T2", parts.get("venue")),
        ("PY", parts.get("year")),
        ("DA", parts["date"].replace("-", "/") if len(parts.get("date", "")) > 4 else None),
        ("VL", parts.get("volume")),
        ("IS", parts.get("issue")),
        ("SP", first_page),
        ("EP", last_page),
        ("DO", parts.get("doi")),
        *([("AN", parts["pmid"]), ("DB", "PubMed")] if "pmid" in parts else ()),
        *(("UR", link) for link in parts["links"]),
        ("AB", "$".join(text_and_math(row["abstract"] or ""))),
        ("KW", row["theme_label"]),
        ("M3", "; ".join(parts.get("kinds", ()))),
        ("N1", _note(row)),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in tags if value) + "ER  - \n\n"


def _entry_type(parts: Json) -> tuple[str, str, str]:
    by_kind = (ENTRY_TYPES[kind] for kind in parts.get("kinds", ()) if kind in ENTRY_TYPES)
    return next(by_kind, ARTICLE if "venue" in parts else UNKNOWN)


def _title(row: Json) -> list[str]:
    """A retraction stands before it, as publishers put it, so that no bibliography hides it."""
    first, *rest = text_and_math(row["title"] or row["headline"])
    return [f"{row['notice'].upper()}: {first}" if row["notice"] in ("retracted", "withdrawn") else first, *rest]


def _note(row: Json) -> str:
    notes = [f"Notice: {row['notice']}"] if row["notice"] else []
    if not row["title"]:
        notes.append(DERIVED_NOTE if row["headline_derived"] else "Title by the digest's editor")
    return ". ".join(notes)


def _bibtex_name(cited: str) -> str:
    """BibTeX wants "Example, Jr., Ada", and a group in braces."""
    family, *rest = map(_tex, cited.split(", "))
    return ", ".join([family, *rest[::-1]]) if 0 < len(rest) < 3 and " and " not in cited else f"{{{_tex(cited)}}}"


def _tex(*pieces: str) -> str:
    """From text and math, which take turns."""

    def escaped(text: str) -> str:
        return re.sub(r"[\\{}~^&%$#_]", lambda match: _SPELLED.get(match[0], f"\\{match[0]}"), text)

    text = "$".join(piece if place % 2 else escaped(piece) for place, piece in enumerate(pieces))
    return text if text.isascii() or re.search(GREEK_TEXT, text) else "".join(SYMBOLS.get(sign, sign) for sign in text)

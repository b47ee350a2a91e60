"""Papers as JSON Lines, CSV, BibTeX or RIS."""

import csv
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import lru_cache
from typing import TextIO
from urllib.parse import quote

from digest.model import Json
from digest.publish.published import PublishedPaper
from digest.text.latex import plain
from digest.text.people import family_and_given

DERIVED = "Title derived from the abstract"
_SPELLED = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}


def _write_jsonl(rows: Iterable[Json], out: TextIO) -> None:
    out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _write_csv(rows: Iterable[Json], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(field.name for field in fields(PublishedPaper))
    writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    text = (
        "; ".join(item["name"] if isinstance(item, dict) else item for item in value)
        if isinstance(value, list)
        else value
    )
    # A spreadsheet would run it as a formula.
    return f"'{text}" if isinstance(text, str) and text.startswith(("=", "+", "-", "@")) else text


def _write_bibtex(rows: Iterable[Json], out: TextIO) -> None:
    for row in rows:
        fields = {
            "title": f"{{{_tex(row['title'] or row['headline'])}}}",
            "author": " and ".join(map(_bibtex_name, row["authors"])),
            "year": year_of(row["date"], row["arxiv_id"], row["edition"]),
            "eprint": row["arxiv_id"],
            "archiveprefix": row["arxiv_id"] and "arXiv",
            "doi": re.sub(r"[{}\\]", lambda match: quote(match[0]), row["doi"] or ""),
            "url": next(iter(row["links"]), None),
            "abstract": _tex(row["abstract"] or ""),
            "keywords": _tex(row["theme_label"] or ""),
            "note": _title_note(row),
        }
        out.write(f"@misc{{{row['id']},\n" + "".join(f"  {k} = {{{v}}},\n" for k, v in fields.items() if v) + "}\n\n")


def year_of(date: str | None, arxiv: str | None, edition: str) -> str:
    """With no date, the year in its arXiv id, or else that in which it came."""
    return (date or (f"20{arxiv}" if arxiv and arxiv[0].isdigit() else edition))[:4]


@lru_cache(maxsize=100_000)
def cited_name(name: str) -> str:
    return plain(", ".join(filter(None, family_and_given(name))))


def _title_note(row: Json) -> str | None:
    return None if row["title"] else DERIVED if row["headline_derived"] else "Title by the digest's editor"


def _bibtex_name(name: str) -> str:
    cited = _tex(cited_name(name))
    return cited if ", " in cited else f"{{{cited}}}"


def _tex(text: str) -> str:
    return re.sub(r"[\\{}~^&%$#_]", lambda match: _SPELLED.get(match[0], f"\\{match[0]}"), plain(text))


def _write_ris(rows: Iterable[Json], out: TextIO) -> None:
    for row in rows:
        tags = [
            ("TY", "JOUR"),
            ("ID", row["id"]),
            ("TI", plain(row["title"] or row["headline"])),
            *(("AU", cited_name(name)) for name in row["authors"]),
            ("PY", year_of(row["date"], row["arxiv_id"], row["edition"])),
            ("DO", row["doi"]),
            *(("UR", link) for link in row["links"]),
            ("AB", plain(row["abstract"] or "")),
            ("KW", row["theme_label"]),
            ("N1", _title_note(row)),
        ]
        out.write("".join(f"{tag}  - {value}\n" for tag, value in tags if value) + "ER  - \n\n")


WRITERS: dict[str, Callable[[Iterable[Json], TextIO], None]] = {
    "jsonl": _write_jsonl,
    "csv": _write_csv,
    "bibtex": _write_bibtex,
    "ris": _write_ris,
}

"""Papers as JSON Lines, CSV, BibTeX or RIS."""

import csv
import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import TextIO

from digest.model import Json
from digest.publish.citations import bibtex, ris
from digest.publish.published import PublishedPaper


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


WRITERS: dict[str, Callable[[Iterable[Json], TextIO], None]] = {
    "jsonl": _write_jsonl,
    "csv": _write_csv,
    "bibtex": lambda rows, out: out.writelines(map(bibtex, rows)),
    "ris": lambda rows, out: out.writelines(map(ris, rows)),
}

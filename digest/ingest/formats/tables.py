"""CSV and TSV, with any usual separator and any rows above the header."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.given import field_key, known_names, names_of
from digest.ingest.formats.records import Found
from digest.ingest.formats.tagged import WEB_OF_SCIENCE
from digest.model import Skip

SEPARATORS = ",\t;|"
HEADER_WITHIN = 30
_TOTAL = re.compile(r"\s*(grand )?(total|sum)s?:?\s*", re.I)


def recognises(head: str, name: str, fields: Fields) -> bool:
    if re.search(r"\.[ct]sv(\.gz)?$", name, re.I):
        return True
    lines = head.split("\n")
    header = _find_header(lines, fields)
    if header is None or len(header[2]) < 2:
        return False
    index, separator, names = header
    if f"{separator} " not in lines[index] or separator == "\t":
        return True
    # A wrapped line of prose can list "text, code and title" too, but the lines below it are no columns.
    rows = [row for _, row in islice(_rows(lines, index + 1, separator), 4) if row]
    known = known_names(fields) & set(map(field_key, names))
    return len(known) * 2 > len(names) and all(len(row) == len(names) for row in rows)


def read(text: str, fields: Fields) -> Iterator[Found | Skip]:
    lines = text.split("\n")
    header = _find_header(lines, fields)
    if header is None:
        rows = (_cells(line, separator) for line in lines[:2] for separator in SEPARATORS)
        columns = max((row for row in rows if all(len(cell) < 60 for cell in row)), key=len, default=[])
        among = " among " + ", ".join(f'"{cell}"' for cell in columns[:12]) if any(columns) else ", and no header row"
        raise InputError(f'has no abstract column{among}. Name it in digest.toml:  [fields] abstract = "Your column"')
    index, separator, names = header
    for number, row in _rows(lines, index + 1, separator):
        filled = [cell for cell in row or () if cell.strip()]
        if row is None:
            yield Skip(f"line {number}", "a quotation mark is not closed")
        elif len(names) == 1 and filled:
            yield Found(f"line {number}", {names[0]: separator.join(row).rstrip(separator)})
        elif any(cell.strip() for cell in row[len(names) :]):
            yield Skip(f"line {number}", f"{len(row)} cells under {len(names)} headings; put text in quotation marks")
        elif len(filled) == 1 and len(names) > 2 and row[0].strip() and len(row) == 1:
            yield Skip(f"line {number}", f"one cell under {len(names)} headings")
        elif filled and row != names and not _TOTAL.fullmatch(filled[0]):
            cells = dict(zip(names, row + [""] * len(names), strict=False))
            tags = {name.strip().upper(): [cell] for name, cell in cells.items()}
            yield Found(f"line {number}", WEB_OF_SCIENCE.fields_of(tags) if _is_web_of_science(names) else cells)


def has_header(text: str, fields: Fields) -> bool:
    return _find_header(text.split("\n", HEADER_WITHIN), fields) is not None


def _is_web_of_science(names: list[str]) -> bool:
    """Its headings are the tags of its plain text."""
    return {"PT", "AU", "TI"} <= {name.strip().upper() for name in names}


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:50_000]], delimiter=separator, skipinitialspace=True), [])


def _find_header(lines: list[str], fields: Fields) -> tuple[int, str, list[str]] | None:
    """The line and separator that give the most known column names."""
    known = known_names(fields)
    essential = {*names_of("title", fields), *names_of("abstract", fields)}
    best, most = None, 0
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            cells = _cells(line, separator)
            if _is_web_of_science(cells):
                return index, separator, cells
            keys = {field_key(cell[:200]) for cell in cells}
            if keys & essential and len(keys & known) > most and all(len(cell) < 100 for cell in cells):
                best, most = (index, separator, cells), len(keys & known)
    return best


def _rows(lines: list[str], index: int, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """A stray quotation mark costs its own row at most, not the rows after it."""
    while index < len(lines):
        rest = (lines[i] + "\n" for i in range(index, min(len(lines), index + 500)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            yield index + 1, next(reader)
            index += reader.line_num
        except csv.Error:
            if separator == "\t" or len(lines[index]) > csv.field_size_limit():
                yield index + 1, lines[index].split(separator)
            else:
                yield index + 1, None if lines[index].count('"') % 2 else _cells(lines[index], separator)
            index += 1

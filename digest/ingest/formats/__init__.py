"""Reads the bytes of a dump, in whichever form they come."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import islice

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.cleaning.boilerplate import without_boilerplate
from digest.ingest.cleaning.junk import without_junk
from digest.ingest.formats import (
    bibtex,
    feeds,
    id_lists,
    json_records,
    labelled,
    mail,
    plain,
    pubmed_text,
    tables,
    tagged,
    workbooks,
    xml_records,
)
from digest.ingest.formats.dates import settle_dates
from digest.ingest.formats.records import Found
from digest.model import Entry, Skip
from digest.text.decode import decode

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MOST_RECORDS, MOST_LINES = 200_000, 3_000_000
_TOO_MANY = f"holds more than {MOST_RECORDS:,} records; split it"
# A form is told from this many characters at the start.
HEAD = 50_000
LARGE = 2**20

Reader = Callable[[str, Fields], Iterator[Found | Entry]]


def _is_web_page(head: str) -> bool:
    return bool(re.match(r"\s*(?:<[?!](?!doctype html)[^>]*>\s*)*<(?:!doctype html|html|head|body)", head, re.I))


def _refuse_web_page(text: str, fields: Fields) -> Iterator[Entry]:
    raise InputError("is a web page, not a dump or a feed. If it asks for a login, sign in and export the papers")


# The first form that recognises a text reads it.
FORMATS: tuple[tuple[Callable[[str], bool], Reader], ...] = (
    (xml_records.recognises_pubmed, xml_records.read_pubmed),
    (xml_records.recognises_endnote, xml_records.read_endnote),
    (mail.is_scholar_alert, mail.read_scholar_alert),
    (_is_web_page, _refuse_web_page),
    (feeds.recognises, feeds.read),
    (json_records.recognises, json_records.read),
    (mail.is_arxiv_announcement, mail.read_arxiv_announcement),
    (bibtex.recognises, bibtex.read),
    *((form.recognises, form.read) for form in (tagged.RIS, tagged.WEB_OF_SCIENCE, tagged.ENDNOTE, tagged.REFWORKS)),
    (pubmed_text.recognises, pubmed_text.read),
    (labelled.recognises_stacked, labelled.read_stacked),
    (labelled.recognises, labelled.read),
    (id_lists.recognises, id_lists.read),
)
# What comes along when text is copied from a terminal or a chat: colour codes and code fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^```\w*$", re.M)
_NOT_TEXT = {
    b"\x1f\x8b": "is packed twice; unpack it once",
    b"%PDF": "is a PDF; save its abstracts as text",
    b"\xd0\xcf\x11\xe0": "is an old Office file; save it as XLSX, CSV or text",
    b"{\\rtf": "is rich text; save it as plain text",
}


def read_dump(data: bytes, name: str, fields: Fields) -> tuple[list[Entry], list[str]]:
    """The dump's entries, and notes for the operator."""
    found = list(islice(_entries(_unpacked(data), name, fields), MOST_RECORDS + 1))
    if len(found) > MOST_RECORDS:
        raise InputError(_TOO_MANY)
    entries = without_junk([each.entry(fields) if isinstance(each, Found) else each for each in found])
    if entries and all(isinstance(entry, Skip) for entry in entries):
        raise InputError(f"holds no usable record. {entries[0].place}: {getattr(entries[0], 'reason', '')}")
    return finished(entries, fields) if entries else ([], ["as a whole: it holds no paper"])


def finished(entries: list[Entry], fields: Fields) -> tuple[list[Entry], list[str]]:
    """What can only be done with all of a dump's records in view."""
    return settle_dates(without_boilerplate(entries), fields.date_order)


def _entries(data: bytes, name: str, fields: Fields) -> Iterator[Found | Entry]:
    if data.startswith(b"PK\x03\x04"):
        sheets = workbooks.sheets(data, MAX_UNPACKED_BYTES)
        for sheet in [sheet for sheet in sheets if tables.has_header(sheet, fields)] or sheets[:1]:
            yield from _reader(sheet[:HEAD], "sheet.tsv", fields)(sheet, fields)
        return
    text = _text(data)
    if mail.recognises(text[:HEAD]):
        text = mail.body(text)
    yield from _reader(text[:HEAD], name, fields)(text, fields)


def _reader(head: str, name: str, fields: Fields) -> Reader:
    if reader := next((read for recognises, read in FORMATS if recognises(head)), None):
        return reader
    return tables.read if tables.recognises(head, name, fields) else plain.read


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("is a damaged or unfinished .gz; pack it again") from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(f"unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; split it")
    return data


def _text(data: bytes) -> str:
    # A large file is first judged by its start, so that a log is refused before all of it is decoded.
    if (
        len(data) > LARGE
        and _reader(head := _text(data[: 4 * HEAD].rpartition(b"\n")[0] or b"?"), "", Fields()) is plain.read
    ):
        plain.refuse_other_text(head)
    if problem := next((problem for start, problem in _NOT_TEXT.items() if data.startswith(start)), None):
        raise InputError(problem)
    if data.count(b"\n") > MOST_LINES:
        raise InputError(f"has more than {MOST_LINES:,} lines; split it")
    if max(map(data.count, (b"\n@", b"</item>", b"</entry>"))) > MOST_RECORDS:  # their parsers read all at once
        raise InputError(_TOO_MANY)
    text = decode(data)
    if not text.strip():
        raise InputError("is empty; fill it or remove it")
    head = text[:HEAD]
    if len(re.findall("[\x00-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]", head)) > 0.1 * len(head):
        raise InputError("is binary, not text; save it as UTF-8 text")
    return _WRAPPING.sub("", text)

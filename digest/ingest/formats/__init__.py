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
from digest.ingest.formats.dates import with_iso_dates
from digest.ingest.formats.records import Found, with_one_abstract_field
from digest.model import Entry, Record, Skip
from digest.text.decode import SAVE_AS_UTF8, Decoded, decode

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MOST_RECORDS, MOST_LINES = 200_000, 3_000_000
_TOO_MANY = f"holds more than {MOST_RECORDS:,} records; split it"
# A form is told from this many characters at the start.
HEAD = 50_000
LARGE = 2**20
_ZIP = b"PK\x03\x04"

Reader = Callable[[str, Fields], Iterator[Found | Entry]]


def _is_web_page(head: str) -> bool:
    return bool(re.match(r"\s*(?:<[?!](?!doctype html)[^>]*>\s*)*<(?:!doctype html|html|head|body)", head, re.I))


def _refuse_web_page(text: str, fields: Fields) -> Iterator[Entry]:
    remedy = "If it asks for a login, sign in and export the papers"
    raise InputError(f"is a web page, not a dump or a feed. {remedy}", "error page")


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
    data = _unpacked(data)
    text, code_page = ("", "") if data.startswith(_ZIP) else _text(data)
    is_mail = mail.recognises(text[:HEAD])
    read = _read_text(mail.body(text) if is_mail else text, name, fields) if text else _read_workbook(data, fields)
    found = list(islice(read, MOST_RECORDS + 1))
    if len(found) > MOST_RECORDS:
        raise InputError(_TOO_MANY)
    found = with_one_abstract_field(found, fields)
    entries = [each.entry(fields) if isinstance(each, Found) else each for each in found]
    entries = without_junk(entries, is_mail)
    if not entries:
        return [], ["as a whole: it holds no paper"]
    if all(isinstance(entry, Skip) for entry in entries):
        raise InputError(f"holds no usable record. {entries[0].place}: {getattr(entries[0], 'reason', '')}")
    entries, notes = finished(entries, fields)
    return entries, [*notes, *_left_out_note(found), *_encoding_note(entries, code_page)]


def _left_out_note(found: list[Found | Entry]) -> list[str]:
    cut = [each for each in found if isinstance(each, Found) and each.left_out]
    if not cut:
        return []
    count = sum(each.left_out for each in cut)
    lines = "1 line that is" if count == 1 else f"{count} lines that are"
    return [f"from {cut[0].place} on: left out {lines} no part of a paper, such as a note or a signature"]


def _encoding_note(entries: list[Entry], code_page: str) -> list[str]:
    """A code page is told by guessing, so the operator is shown a word that depends on the guess."""
    for record in entries if code_page else ():
        if isinstance(record, Record):
            text = " ".join([*record.authors, record.text, record.venue or ""])
            unsure = [word for word in text.split() if not word.isascii()]
            if unsure:
                word = max(unsure[:20], key=lambda word: any(sign.isalpha() and not sign.isascii() for sign in word))
                reading = f'the file is not Unicode, and was read as {code_page}, which gives "{word[:40]}"'
                return [f"{record.place}: {reading}. If that is wrong, `digest undo` it, and {SAVE_AS_UTF8}"]
    return []


def finished(entries: list[Entry], fields: Fields) -> tuple[list[Entry], list[str]]:
    """What can only be done with all of a dump's records in view."""
    return with_iso_dates(without_boilerplate(entries), fields.date_order)


def _read_workbook(data: bytes, fields: Fields) -> Iterator[Found | Entry]:
    sheets = workbooks.sheets(data, MAX_UNPACKED_BYTES)
    for sheet in [sheet for sheet in sheets if tables.has_header(sheet, fields)] or sheets[:1]:
        yield from _read_text(sheet, "sheet.tsv", fields)


def _read_text(text: str, name: str, fields: Fields) -> Iterator[Found | Entry]:
    return _reader(text[:HEAD], name, fields)(text, fields)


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


def _text(data: bytes) -> Decoded:
    if len(data) > LARGE:  # it is first judged by its start, so that a log is refused before all of it is decoded
        head = _text(data[: 4 * HEAD].rpartition(b"\n")[0] or b"?").text
        if _reader(head, "", Fields()) is plain.read:
            plain.refuse_other_text(head)
    if problem := next((problem for start, problem in _NOT_TEXT.items() if data.startswith(start)), None):
        raise InputError(problem, "binary")
    if data.count(b"\n") > MOST_LINES:
        raise InputError(f"has more than {MOST_LINES:,} lines; split it")
    if max(map(data.count, (b"\n@", b"</item>", b"</entry>"))) > MOST_RECORDS:  # their parsers read all at once
        raise InputError(_TOO_MANY)
    text, code_page = decode(data)
    if not text.strip():
        raise InputError("is empty; fill it or remove it", "empty")
    head = text[:HEAD]
    if len(re.findall("[\x00-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]", head)) > 0.1 * len(head):
        raise InputError("is binary, not text; save it as UTF-8 text", "binary")
    return Decoded(_WRAPPING.sub("", text) or "\n", code_page)

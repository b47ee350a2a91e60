"""Reads the bytes of a dump, in whichever form they come."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats import arxiv_mail, bibtex, feeds, json_records, mail, plain, tables, tagged
from digest.ingest.formats.dates import settle_dates
from digest.model import Entry, Skip
from digest.text.decode import decode

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
# A form is told from this many characters at the start.
HEAD = 50_000

Reader = Callable[[str, Fields], Iterator[Entry]]

# The first form that recognises a text reads it.
FORMATS: tuple[tuple[Callable[[str], bool], Reader], ...] = (
    (feeds.recognises, feeds.read),
    (json_records.recognises, json_records.read),
    (arxiv_mail.recognises, arxiv_mail.read),
    (bibtex.recognises, bibtex.read),
    (tagged.recognises_citations, tagged.read_citations),
    (tagged.recognises_labels, tagged.read_labels),
)
# What comes along when text is copied from a terminal or a chat: colour codes and code fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^```\w*$", re.M)
_NOT_TEXT = {
    b"%PDF": "is a PDF; save its abstracts as text",
    b"PK\x03\x04": "is a zip or Office file; unpack it, or save it as CSV or text",
    b"{\\rtf": "is rich text; save it as plain text",
}


def read_dump(data: bytes, name: str, fields: Fields) -> tuple[list[Entry], list[str]]:
    """The dump's entries, and notes for the operator."""
    text = _text(data)
    if mail.recognises(text[:HEAD]):
        text = mail.body(text)
    entries = list(_reader(text[:HEAD], name, fields)(text, fields))
    if entries and all(isinstance(entry, Skip) for entry in entries):
        raise InputError(f"holds no usable record. {entries[0].place}: {getattr(entries[0], 'reason', '')}")
    return settle_dates(entries, fields.date_order) if entries else ([], ["as a whole: it holds no paper"])


def _reader(head: str, name: str, fields: Fields) -> Reader:
    if re.match(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", head, re.I):
        raise InputError("is a web page, not a dump or a feed")
    if reader := next((read for recognises, read in FORMATS if recognises(head)), None):
        return reader
    return tables.read if tables.recognises(head, name, fields) else plain.read


def _text(data: bytes) -> str:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("is a damaged or unfinished .gz; pack it again") from None
        if len(data) > MAX_UNPACKED_BYTES:
            raise InputError(f"unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; split it")
    if problem := next((problem for start, problem in _NOT_TEXT.items() if data.startswith(start)), None):
        raise InputError(problem)
    text = decode(data)
    if not text.strip():
        raise InputError("is empty; fill it or remove it")
    head = text[:HEAD]
    if len(re.findall("[\x00-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]", head)) > 0.1 * len(head):
        raise InputError("is binary, not text; save it as UTF-8 text")
    return _WRAPPING.sub("", text)

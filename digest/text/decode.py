"""Bytes to text."""

from pathlib import Path
from typing import NamedTuple

import chardet

from digest.errors import InputError, UsageError

SAVE_AS_UTF8 = 'save it as UTF-8: in Notepad, choose that under File > Save As > Encoding; in Excel, choose "CSV UTF-8"'


class Decoded(NamedTuple):
    text: str
    code_page: str  # the one that it was taken to be in; empty for Unicode, where nothing is guessed


def decode(data: bytes) -> Decoded:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if not encoding:
        raise InputError("is binary, or text in an unknown encoding; save it as UTF-8", "binary")
    text = data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    if encoding.lower().startswith("utf") or text.isascii():
        return Decoded(text, "")
    _refuse_broken_utf8(data.decode(errors="replace"))
    return Decoded(text, encoding)


def _refuse_broken_utf8(text: str) -> None:
    """One stray byte makes a UTF-8 file look like another encoding, in which all of its accents would be garbled."""
    stray = text.count("\ufffd")
    if 0 < stray <= sum(letter > "\x7f" for letter in text) - stray:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"mixes UTF-8 with another encoding at line {line}; mend that line, and save it as UTF-8")


def read_text(path: Path, only_unicode: bool = False) -> str:
    """One of the operator's own files."""
    try:
        text, code_page = decode(path.read_bytes())
    except InputError as error:
        raise UsageError(f"{path.name} {error}.") from None
    if code_page and only_unicode:
        raise UsageError(f"{path.name} is not Unicode, so its accents would be guessed. Open it, and {SAVE_AS_UTF8}.")
    return text

"""Bytes to text."""

from pathlib import Path

import chardet

from digest.errors import InputError, UsageError


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if not encoding:
        raise InputError("is binary, or text in an unknown encoding; save it as UTF-8")
    if not encoding.lower().startswith("utf"):
        _refuse_broken_utf8(data.decode(errors="replace"))
    return data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_broken_utf8(text: str) -> None:
    """One stray byte makes a UTF-8 file look like another encoding, in which all of its accents would be garbled."""
    stray = text.count("\ufffd")
    if 0 < stray <= sum(letter > "\x7f" for letter in text) - stray:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"mixes UTF-8 with another encoding at line {line}; mend that line, and save it as UTF-8")


def read_text(path: Path) -> str:
    """One of the operator's own files."""
    try:
        return decode(path.read_bytes())
    except InputError as error:
        raise UsageError(f"{path.name} {error}.") from None

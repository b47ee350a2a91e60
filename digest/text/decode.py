"""Bytes to text."""

from charset_normalizer import from_bytes

from digest.errors import InputError

# What editors and spreadsheets save. Among all known encodings, a few accents are too little to choose by.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError("is binary, or text in an unknown encoding; save it as UTF-8 text")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")

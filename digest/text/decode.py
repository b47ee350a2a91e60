"""Bytes to text."""

import chardet

# What editors and spreadsheets save. Among all known encodings, a few accents are too little to choose by.
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp1251 cp932 gb18030"


def decode(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=ENCODINGS.split(), max_bytes=len(data) + 1, prefer_superset=True)
    return data.decode(found["encoding"] or "utf-8", errors="replace").replace("\r\n", "\n").replace("\r", "\n")

"""Dumps on disk."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from digest.archive.periods import is_too_far_ahead
from digest.config.home import Home
from digest.errors import InputError
from digest.ingest.formats import MAX_FILE_BYTES, mail, read_dump
from digest.ingest.formats.dates import date_in_name
from digest.ingest.sources.references import resolved
from digest.ingest.sources.rules import apply_rules
from digest.model import Dump, Entry, dump_hash
from digest.text.decode import decode
from digest.text.words import clean

_JUNK = re.compile(
    r"^[.#]|^~\$|~$|^(thumbs\.db|desktop\.ini|__macosx|readme(\.\w+)?)$|\.(bak|orig|sw[op]|te?mp|part|partial|crdownload|download)$",
    re.I,
)


@dataclass(frozen=True)
class DumpFile:
    path: Path
    name: str  # with nothing of the folders above the home, since it is published
    day: str
    hash: str = ""
    error: str | None = None
    is_dated: bool = False  # by its name or by --date


def find_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from find_files(sorted(child for child in path.iterdir() if not _JUNK.search(child.name)))
        else:
            yield path


def in_inbox(home: Home) -> Iterator[Path]:
    return find_files([home.inbox] if home.inbox.is_dir() else [])


def inspect(path: Path, home: Home, day: str | None, today: str, known: Container[str]) -> DumpFile:
    """Names, dates and hashes a file, without parsing it."""
    inside = path.absolute().is_relative_to(home.inbox.absolute())
    name = clean(path.absolute().relative_to(home.root.absolute()).as_posix() if inside else path.name)
    content = ""
    try:
        content = dump_hash(_read(path), known)
        day = day or date_in_name(path.name, home.config.fields.date_order)
        if day and is_too_far_ahead(day, today):
            raise InputError(f"is dated {day}, more than two days ahead; rename it, or pass --date")
        return DumpFile(path, name, day or today, content, is_dated=bool(day))
    except InputError as error:
        return DumpFile(path, name, today, content, f"{name}: {error}")


def load(file: DumpFile, home: Home, known: Container[str]) -> Dump:
    if file.error:
        return Dump(file.name, file.hash, file.day, (), error=file.error)
    try:
        data = _read(file.path)  # it may have grown since, so it is hashed again
        entries, notes = read_dump(data, file.name, home.config.fields)
    except InputError as error:
        return Dump(file.name, file.hash, file.day, (), error=f"{file.name}: {error}", cause=error.cause)
    dump = resolved(Dump(file.name, dump_hash(data, known), file.day, tuple(entries), tuple(notes)), home.config.lookup)
    return replace(dump, entries=apply_rules(dump.entries, home.config.inbox))


def read_entries(path: Path, home: Home) -> list[Entry]:
    try:
        return read_dump(_read(path), path.name, home.config.fields)[0]
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def is_email(path: Path) -> bool:
    """Whether the file is a saved email, or has the footer of one."""
    try:
        text = decode(_read(path)).text
    except InputError:
        return False
    return mail.recognises(text) or bool(re.search(r"(?i)\bsent\s+to\W+[\w.+-]+@", text))


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"is larger than {MAX_FILE_BYTES >> 20} MB; split it")
        if not path.is_file():
            raise InputError("is not a regular file; save the dump to one")
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError("no such file or folder; check the path") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None

"""Dates as people spell them, in records and in the names of dumps."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta

from dateutil import parser

from digest.errors import InputError
from digest.model import Entry, Record

_NUMERIC = re.compile(r"(\d{1,2})([/_.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})\b")
_YEAR_FIRST = re.compile(r"\d{4}([/.-])(?!00)\d\d?\1(?!00)\d\d?(?!\d)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_YEAR_FIRST_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_. ])(\d\d?)\2(\d\d?)(?!\d)")
_COMPACT_IN_NAME = re.compile(r"(?<![\da-f])(20\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?![\da-f])", re.I)
_OTHER_IN_NAME = re.compile(
    rf"(?<!\d)(?:\d\d?[-_. ]?{_MONTH}|{_MONTH}[-_. ]?\d\d?,?|\d\d?[-_.]\d\d?)[-_. ](?:19|20)\d\d(?!\d)", re.I
)
_NO_SUCH_DAY = "has a date in its name that does not exist; rename it, or pass --date"
_ASK = 'set [fields] date_order = "dmy" or "mdy" in digest.toml'


def with_iso_dates(entries: list[Entry], order: str) -> tuple[list[Entry], list[str]]:
    """Rewrites each date as ISO. One date like 25/01/2026 settles the order for its whole file."""
    dated = [entry for entry in entries if isinstance(entry, Record) and entry.date]
    order = order or next(filter(None, (_evident_order(record.date or "") for record in dated)), "")
    unsure = [record for record in dated if not order and _is_ambiguous(record.date or "")]
    notes = [f'{r.place}: "{r.date}" may be day or month first, so only years are kept; {_ASK}' for r in unsure[:1]]
    impossible = [record for record in dated if _YEAR_FIRST.match(record.date or "") and not _real_day(record.date)]
    notes += [f'{r.place}: "{r.date}" is no date, so only its year is kept' for r in impossible[:1]]
    return [replace(e, date=_iso(e.date, order)) if isinstance(e, Record) and e.date else e for e in entries], notes


def date_in_name(name: str, order: str) -> str | None:
    try:
        if match := _YEAR_FIRST_IN_NAME.search(name):
            return date(int(match[1]), int(match[3]), int(match[4])).isoformat()
        if match := _COMPACT_IN_NAME.search(name):
            return date(*map(int, match.groups())).isoformat()
    except ValueError:
        raise InputError(_NO_SUCH_DAY) from None
    if match := _OTHER_IN_NAME.search(name):
        spelled = match[0].replace("_", "-")
        if not order and _is_ambiguous(spelled):
            raise InputError(f"has a date in its name that may be day or month first; write it YYYY-MM-DD, or {_ASK}")
        day = _iso(spelled, order) or ""
        if len(day) < len("YYYY-MM-DD"):
            raise InputError(_NO_SUCH_DAY)
        return day
    return None


def _evident_order(text: str) -> str:
    match = _NUMERIC.match(text)
    return "" if not match else "dmy" if int(match[1]) > 12 else "mdy" if int(match[3]) > 12 else ""


def _is_ambiguous(text: str) -> bool:
    """With dots, the day comes first unless the operator or the file says otherwise."""
    match = _NUMERIC.match(text)
    return bool(match and match[2] != "." and not _evident_order(text) and int(match[1]) != int(match[3]))


def _real_day(text: str | None) -> str | None:
    with suppress(ValueError):
        return date(*map(int, re.findall(r"\d+", text or "")[:3])).isoformat()
    return None


def _iso(text: str, order: str) -> str | None:
    """A day, or as much of one as is given."""
    if _YEAR_FIRST.match(text):
        return _real_day(text) or text[:4]
    if match := re.fullmatch(r"(\d{4})[/-]?(0[1-9]|1[0-2])?(?:/.*)?", text):  # as in RIS
        return "-".join(filter(None, match.groups()))
    text = re.sub(r"(?<=[A-Za-z])(?=\d{4})|(?<=[A-Za-z]{3})[-/][A-Za-z]{3}\b", " ", text)  # "Jun2023", "Jan-Feb"
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(int(text[:5]))).isoformat()
    day_first = order == "dmy" if order and _NUMERIC.match(text) else bool(re.match(r"\d\d?\.", text))
    try:
        one, other = (
            parser.parse(text[:60].rstrip("/"), default=datetime(2000 + n, n, n), dayfirst=day_first, ignoretz=True)
            for n in (1, 3)
        )
    except (ValueError, OverflowError):
        year = re.search(r"\b(?:19|20)\d\d\b", text)
        return year[0] if year else None
    if one.year != other.year:
        return None
    unsure = one.month != other.month or (not order and _is_ambiguous(text))
    return one.date().isoformat()[: 4 if unsure else 7 if one.day != other.day else 10]

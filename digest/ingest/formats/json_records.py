"""JSON and JSON Lines, with records at any depth."""

import json
import re
from collections.abc import Iterator
from typing import Any

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.given import field_key, names_of
from digest.ingest.formats.json_dialects import in_plain_fields, is_dialect
from digest.ingest.formats.records import Found
from digest.model import Skip

MAX_NESTING = 32
# Each value costs far more memory than its text, so a flood of "{}" is refused unread.
MOST_VALUES, SHORTEST_VALUE = 1_000_000, 6
_DECODER = json.JSONDecoder(strict=False)


class _TooDeepError(ValueError):
    pass


def _without_heading(text: str) -> str:
    """Blanks a title or comment above the JSON, and keeps the line numbers."""
    heading = re.match(r"(?:[^\[{\n]{0,200}\n){1,5}?(?=[\[{])", text.lstrip(" "))
    return "\n" * heading[0].count("\n") + text.lstrip(" ")[heading.end() :] if heading else text


def recognises(head: str) -> bool:
    head = _without_heading(head)
    lines = head.lstrip().split("\n")[:5]
    return bool(re.match(r'\s*(\[\s*[{\["\]]|\{\s*["}])', head)) or any(
        re.match(r'\{"[^"]+": ?', line) for line in lines
    )


def read(text: str, fields: Fields) -> Iterator[Found | Skip]:
    count = sum(map(text.count, "{[,"))
    if count > MOST_VALUES and len(text) < count * SHORTEST_VALUE:
        raise InputError(f"holds more than {MOST_VALUES:,} values, too short to be papers; check what wrote it")
    text = _without_heading(text)
    lines = [(number, line.strip().rstrip(",")) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    one_a_line = len(lines) > 1 and sum(line[:1] + line[-1:] == "{}" for _, line in lines) >= len(lines) / 2
    if one_a_line and not text.lstrip().startswith("[") and not lines[0][1].endswith(("[", "{")):
        for number, line in lines:
            try:
                yield from list(_entries(_DECODER.decode(line), f"line {number}", fields))
            except (ValueError, RecursionError) as error:
                yield Skip(f"line {number}", _problem(error))
        return
    position = 0
    while start := re.compile(r"\S").search(text, position):  # `jq` writes documents one after another
        try:
            document, position = _DECODER.raw_decode(text, start.start())
            yield from _entries(document, "", fields)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"is {_problem(error)} at line {getattr(error, 'lineno', 1)}; mend it there, or export it again"
            ) from None


def _problem(error: Exception) -> str:
    if isinstance(error, RecursionError | _TooDeepError):
        return f"nested more than {MAX_NESTING} levels deep"
    return f"not valid JSON ({getattr(error, 'msg', 'a number is too long').removesuffix(' at')})"


def _entries(document: Any, place: str, fields: Fields) -> Iterator[Found | Skip]:
    found = list(_records(document, fields, 0))
    for number, record in enumerate(found, 1):
        where = place if place and len(found) == 1 else f"{place} record {number}".strip()
        if isinstance(record, str) and " " in record:
            record = {"text": record}
        yield (
            Found(where, _flatten(in_plain_fields(record)) | _along_paths(record, fields))
            if isinstance(record, dict)
            else Skip(where, "not a record")
        )


def _records(value: Any, fields: Fields, depth: int) -> Iterator[Any]:
    """Looks through envelopes, such as {"data": [...]} or a mapping from id to record."""
    if depth > MAX_NESTING:
        raise _TooDeepError
    if isinstance(value, list):
        for item in value:
            yield from _records(item, fields, depth + 1)
    elif isinstance(value, dict) and (inner := _contents(value, fields, depth)) is not None:
        yield from _records(inner, fields, depth + 1)
    else:
        yield value


def _contents(value: dict[str, Any], fields: Fields, depth: int) -> list[Any] | None:
    """What an envelope holds; None for a record."""
    keys = set(map(field_key, value))
    if is_dialect(value) or _along_paths(value, fields).keys() & {fields.title, fields.abstract}:
        return None
    message = value.get("message")
    if isinstance(message, dict) and is_dialect(message):
        return [message]
    if depth == 0 and (value.get("error") or value.get("errors")):
        raise InputError("is a service's error message, not papers; check the request that it answered", "error page")
    if keys & (set(names_of("abstract", fields)) - {"description", "text"}) and not keys & {"abstracts"}:
        return None
    if isinstance(value.get("abstracts"), list):
        return list(value["abstracts"])
    lists = [
        v
        for k, v in value.items()
        if isinstance(v, list) and field_key(k) not in ("references", "citations", "reference")
    ]
    if holding := [items for items in lists if _holds_paper(items, fields, depth)]:
        return holding
    children = [child for child in value.values() if isinstance(child, dict) and _holds_paper(child, fields, depth)]
    if envelopes := [child for child in children if _contents(child, fields, depth + 1)]:
        return envelopes
    if keys & {*names_of("title", fields), *names_of("abstract", fields)}:
        return None
    if len(children) > 1:
        return children
    if isinstance(message, dict) and message.get("items") == []:
        return []
    return [] if not children and lists and not any(lists) and depth == 0 else None


def _holds_paper(value: Any, fields: Fields, depth: int) -> bool:
    if depth > MAX_NESTING:
        raise _TooDeepError
    if isinstance(value, dict):
        names = {*names_of("title", fields), *names_of("abstract", fields)}
        return is_dialect(value) or any(
            field_key(key) in names or _holds_paper(child, fields, depth + 1) for key, child in value.items()
        )
    return isinstance(value, list) and any(_holds_paper(item, fields, depth + 1) for item in value)


def _along_paths(record: dict[str, Any], fields: Fields) -> dict[str, Any]:
    """What the paths in `[fields]` lead to: "people.name" is the name of each person, "people.0.name" of the first."""
    found = {}
    for path in (path for path in vars(fields).values() if "." in path or "[" in path):
        values: list[Any] = [record]
        for step in filter(field_key, re.split(r"[.\[\]]", path)):
            values = [inner for value in values for inner in _step_into(value, field_key(step))]
        if values:
            found[path] = values
    return found


def _step_into(value: Any, step: str) -> list[Any]:
    if isinstance(value, list) and step.isdecimal():
        return value[int(step) : int(step) + 1]
    if isinstance(value, list):
        return [inner for item in value for inner in _step_into(item, step)]
    return [inner for key, inner in value.items() if field_key(key) == step] if isinstance(value, dict) else []


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    """Each nested field under its own name and its dotted path. The shallowest wins."""
    flat: dict[str, Any] = {}
    level = [("", record)]
    for _ in range(MAX_NESTING):
        for prefix, values in level:
            for name, value in values.items():
                if not isinstance(value, dict) or "value" in value:
                    flat.setdefault(name, value)
                    flat.setdefault(prefix + name, value)
        level = [(f"{path}{k}.", v) for path, values in level for k, v in values.items() if isinstance(v, dict)]
        if not level:
            return flat
    raise _TooDeepError

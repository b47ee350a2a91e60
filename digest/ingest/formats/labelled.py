"""Records written with labels such as `Title:`, or with each label on a line above its value."""

import re
from collections.abc import Iterator

from digest.config.settings import Fields
from digest.ingest.formats.given import CITATION_NAMES, NAMES, field_key, known_names, names_of
from digest.ingest.formats.plain import RULE
from digest.ingest.formats.records import Found, unwrap

_LABEL = re.compile(r"[*#\s]{0,4}(?:\d+\. )?([^\W\d][\w ()-]{0,30}?)\**\s?:(?!//)\**\s*(.*)")
_NUMBERED = re.compile(r"<\d+>|(?i:record) \d+\b")
_OTHER_LABELS = ("comment", "comments", "keywords")


def recognises(head: str) -> bool:
    """One "Summary:" among bare abstracts is only how that abstract begins."""

    def labels(text: str) -> list[str]:
        found = (field_key(match[1]) for line in text.split("\n") if (match := _LABEL.match(line)))
        return [label for label in found if label in ("title", "abstract", "summary")]

    bare = sum(len(block) > 200 and not labels(block) for block in re.split(r"\n\s*\n", head))
    found = labels(head)
    long_lines = sum(len(line) > 250 for line in head.split("\n"))
    enough = len(found) * 2 >= long_lines and len(found) >= bare
    return bool(found) and enough and ("title" in found or len(found) >= max(long_lines, 2 * bare + 1))


def recognises_stacked(head: str) -> bool:
    return (
        len(set(re.findall(r"(?im)^(title|abstract|author|source)(?:s| names|\(s\))? *\n+[ \t]*\S", head.lower()))) > 2
    )


def read_stacked(text: str, fields: Fields) -> Iterator[Found]:
    """Values are indented, as Ovid's and Embase's are; or else the labels are told by being known."""
    is_indented = bool(re.search(r"(?im)^title *\n+[ \t]", text[:50_000]))
    known = {name for field in NAMES | CITATION_NAMES for name in names_of(field, fields)}
    known |= {*_OTHER_LABELS, "source", "language"}
    start, label, record = 0, "", dict[str, list[str]]()
    for number, line in enumerate([*text.split("\n"), "<0>"], 1):
        is_label = line[:1].isalpha() and len(line) < 60 and (is_indented or field_key(line) in known)
        if record and (_NUMBERED.match(line) or (is_label and field_key(line) in record)):
            values = {name: unwrap(lines).strip() for name, lines in record.items()}
            values["title"] = re.sub(r"\.? ?\[[A-Za-z ]+\]\.?$", "", values.get("title", ""))  # "….[Article]"
            if values["title"] or "abstract" in values:  # and not the lines above the first record
                yield Found(f"line {start}", values)
            record = {}
        if is_label and not _NUMBERED.match(line):
            start = start if record else number
            record[label := field_key(line)] = []
        elif record:
            record[label].append(line)


def read(text: str, fields: Fields) -> Iterator[Found]:
    for number, labelled in _labelled_records(text, fields):
        yield Found(f"line {number}", {label: unwrap(lines) for label, lines in labelled.items()})


def _labelled_records(text: str, fields: Fields) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """A record ends at a rule, or where one of its labels comes again."""
    known = known_names(fields) | {*_OTHER_LABELS, *CITATION_NAMES, "journal", "journalref"}
    abstracts = names_of("abstract", fields)
    record: dict[str, list[str]] = {}
    start, label = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        match = _LABEL.match(line)
        key = field_key(match[1]) if match else ""
        # Inside an abstract, "Results:" or "Code:" is part of the text.
        in_text = label in abstracts and key in ("code", "github", "projectpage", "text", "description", "summary")
        is_label = (key in known and not (in_text and key != label)) or bool(
            key and record and label not in abstracts and line[0].isupper() and len(record[label][-1]) < 60
        )
        if record and (RULE.fullmatch(line) or (is_label and key in record)):
            yield start, record
            record, label = {}, ""
        if match and is_label:
            start = start if record else number
            record[label := key] = [match[2]]
        elif record and line.strip() and label not in abstracts and len(line) > 250:
            record[label := "abstract"] = [*record.get("abstract", []), line]  # an abstract with no label of its own
        elif record:
            record[label].append(line)
    if record:
        yield start, record

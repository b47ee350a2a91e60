"""Records written with labels such as `Title:`, or with each label on a line above its value."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from digest.config.settings import Fields
from digest.ingest.formats.given import CITATION_NAMES, NAMES, field_key, known_names, names_of
from digest.ingest.formats.labelled_values import Line, abstract_length, is_wrapped_onto, lines_of
from digest.ingest.formats.plain import RULE
from digest.ingest.formats.records import Found, is_remark
from digest.ingest.formats.wrapping import unwrap_pasted

# So long a line under a title is an abstract that has no label of its own.
UNLABELLED_ABSTRACT = 250

_NUMBERED = re.compile(r"<\d+>|(?i:record) \d+\b")
_OTHER_LABELS = ("comment", "comments", "keywords")


def recognises(head: str) -> bool:
    """One "Summary:" among bare abstracts is only how that abstract begins."""

    def labels(text: str) -> list[str]:
        found = (field_key(line.label) for line in lines_of(text))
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
            values = {name: _stacked_value(lines, is_indented) for name, lines in record.items()}
            values["title"] = re.sub(r"\.? ?\[[A-Za-z ]+\]\.?$", "", values.get("title", ""))  # "….[Article]"
            if values["title"] or "abstract" in values:  # and not the lines above the first record
                yield Found(f"line {start}", values)
            record = {}
        if is_label and not _NUMBERED.match(line):
            start = start if record else number
            record[label := field_key(line)] = []
        elif record:
            record[label].append(line)


def _stacked_value(lines: list[str], is_indented: bool) -> str:
    if is_indented:
        return unwrap_pasted(takewhile(lambda line: not line[:1].strip(), lines)).strip()
    filled = lines_of("\n".join(lines))
    return (
        unwrap_pasted(line.text for line in filled[: abstract_length(filled, record_goes_on=False)]) if filled else ""
    )


@dataclass
class _Record:
    """Each field has the line with its label, and all the lines up to the next field."""

    fields: dict[str, list[Line]] = field(default_factory=dict)
    is_ruled_off: bool = False

    @property
    def last(self) -> str:
        return next(reversed(self.fields), "")


def read(text: str, fields: Fields) -> Iterator[Found]:
    records = [record for record in _records(lines_of(text), fields) if record.fields]
    if len(records) > 1:
        _drop_preamble(records[0], records[1], fields)
    for record in records:
        values, left_out = _values(record, names_of("abstract", fields))
        start = next(iter(record.fields.values()))[0].number
        yield Found(f"line {start}", values, left_out=left_out)


def _records(lines: list[Line], fields: Fields) -> Iterator[_Record]:
    """A record ends at a rule, or where one of its labels comes again."""
    known = known_names(fields) | {*_OTHER_LABELS, *CITATION_NAMES, "journal", "journalref"}
    abstracts, record = names_of("abstract", fields), _Record()
    for line in lines:
        key = field_key(line.label)
        if RULE.fullmatch(line.text):
            yield replace(record, is_ruled_off=True)
            record = _Record()
        elif _opens_field(line, record, known, abstracts):
            if key in record.fields and key in known and key not in _OTHER_LABELS:
                yield record
                record = _Record()
            record.fields[key] = [line]
        elif record.fields:
            record.fields[record.last].append(line)
    yield record


def _opens_field(line: Line, record: _Record, known: set[str], abstracts: Sequence[str]) -> bool:
    """Within an abstract only a known label does. `abstract_length` judges the others, which may open its parts."""
    key = field_key(line.label)
    if not (key and record.fields):
        return key in known
    if record.last in abstracts:
        is_wrapped = is_wrapped_onto(record.fields[record.last][-1], line) and line.label[0].islower()
        return key in known - {"code", "github", "projectpage"} and not is_wrapped
    is_wrapped_title = record.last == "title" and is_wrapped_onto(record.fields["title"][-1], line)
    return key in known or (line.text[0].isupper() and not (is_wrapped_title and not is_remark(key)))


def _drop_preamble(first: _Record, second: _Record, fields: Fields) -> None:
    """A label such as "Subject:" above the first paper, apart from it, is the file's own."""
    keys = list(first.fields)
    essential = {*names_of("title", fields), *names_of("abstract", fields)}
    preamble = list(takewhile(lambda key: key not in second.fields and key not in essential, keys))
    if preamble != keys and first.fields[keys[len(preamble)]][0].follows_blank:
        for key in preamble:
            del first.fields[key]


def _values(record: _Record, abstracts: Sequence[str]) -> tuple[dict[str, str], int]:
    """The fields' texts, and how many lines belong to none."""
    values: dict[str, str] = {}
    left_out, is_over = 0, False
    for key, lines in record.fields.items():
        if key in abstracts:
            length = abstract_length(lines, record_goes_on=record.is_ruled_off or key != record.last)
        else:
            length = 1 if lines[0].value else 2  # the value may stand below its label
            length += len(list(takewhile(_runs_on, lines[length:])))
        own, rest = ([], lines) if is_over else (lines[:length], lines[length:])
        lacks_abstract = record.fields.keys().isdisjoint(abstracts) and "abstract" not in values
        if own and rest and lacks_abstract and not is_remark(key) and len(rest[0].text) > UNLABELLED_ABSTRACT:
            values["abstract"], rest = rest[0].text, rest[1:]
        if own:
            values[key] = unwrap_pasted([own[0].value, *(line.text for line in own[1:])]).strip()
        left_out += len(rest)
        # A label below stray text, as in a signature, is not the paper's.
        is_over = is_over or (key in abstracts and bool(rest) and not rest[0].label)
    return values, left_out


def _runs_on(line: Line) -> bool:
    return not line.follows_blank and len(line.text) <= UNLABELLED_ABSTRACT

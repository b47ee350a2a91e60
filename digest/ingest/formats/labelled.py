"""Records written as tagged lines: RIS, PubMed's MEDLINE, and labels such as `Title:`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from digest.config.settings import Fields
from digest.ingest.formats.plain import RULE
from digest.ingest.formats.records import field_key, known_names, make_record, names_of, unwrap
from digest.model import Entry

_TAG = re.compile(r"(?=[A-Z]|[a-z][a-z\d]  -)([A-Za-z][A-Za-z\d]{1,3})(?: {1,2}|(?<=[A-Z]{4}))-(?: (.*)|$)")
_WORD_PROCESSOR = str.maketrans("\xa0–—", " --")
_LABEL = re.compile(r"[*#\s]{0,4}(?:\d+\. )?([^\W\d][\w ()-]{0,30}?)\**\s?:(?!//)\**\s*(.*)")
# For each field, the tags that can hold it, best first.
_CITATION_TAGS = {
    "title": "TI T1 BTI",
    "abstract": "AB N2",
    "authors": "FAU AU A1",
    "date": "DP DA Y1 PY",
    "doi": "DO",
    "categories": "KW OT",
    "links": "UR L1 L2",
}
_OTHER_LABELS = ("comment", "comments", "keywords", "journal", "venue", "journalref")


def recognises_citations(head: str) -> bool:
    return bool(re.search(r"^(?:TY {1,2}- \w|PMID- \d)", head.translate(_WORD_PROCESSOR), re.M | re.I))


def read_citations(text: str, fields: Fields) -> Iterator[Entry]:
    records: list[tuple[int, defaultdict[str, list[str]]]] = []
    last: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        match = _TAG.match(line[:6].translate(_WORD_PROCESSOR) + line[6:])
        if match and match[1].upper() in ("TY", "PMID"):
            records.append((number, defaultdict(list)))
        if match and records:
            last = records[-1][1][match[1].upper()]
            last.append(match[2] or "")
        elif last and len(last[-1]) < 100_000:
            last[-1] += f" {line.strip()}"
    for number, tags in records:
        given = {
            field: next((tags[tag] for tag in names.split() if tags[tag]), [])
            for field, names in _CITATION_TAGS.items()
        }
        given["doi"] += [value.split()[0] for value in tags["LID"] + tags["AID"] if "[doi]" in value]
        given["links"] = [f"https://pubmed.ncbi.nlm.nih.gov/{pmid.strip()}/" for pmid in tags["PMID"]] + given["links"]
        yield make_record(f"line {number}", given, fields)


def recognises_labels(head: str) -> bool:
    """One "Summary:" among bare abstracts is only how that abstract begins."""

    def labels(text: str) -> list[str]:
        found = (field_key(match[1]) for line in text.split("\n") if (match := _LABEL.match(line)))
        return [label for label in found if label in ("title", "abstract", "summary")]

    bare = sum(len(block) > 200 and not labels(block) for block in re.split(r"\n\s*\n", head))
    found = labels(head)
    long_lines = sum(len(line) > 250 for line in head.split("\n"))
    enough = len(found) * 2 >= long_lines and len(found) >= bare
    return bool(found) and enough and ("title" in found or len(found) >= max(long_lines, 2 * bare + 1))


def read_labels(text: str, fields: Fields) -> Iterator[Entry]:
    for number, labelled in _labelled_records(text, fields):
        yield make_record(f"line {number}", {label: unwrap(lines) for label, lines in labelled.items()}, fields)


def _labelled_records(text: str, fields: Fields) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """A record ends at a rule, or where one of its labels comes again."""
    known = known_names(fields) | set(_OTHER_LABELS)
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

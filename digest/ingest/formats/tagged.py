"""Citations as tagged lines: RIS, MEDLINE, Web of Science, EndNote and RefWorks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from digest.config.settings import Fields
from digest.ingest.formats.records import make_record
from digest.model import Entry
from digest.text.links import doi

Tags = defaultdict[str, list[str]]

LONGEST_VALUE = 100_000
_WORD_PROCESSOR = str.maketrans("\xa0–—", " --")


@dataclass(frozen=True)
class Dialect:
    sign: str  # a line that shows a file to be in this dialect
    line: str  # a tag, and its value
    openers: str  # the tags that start a record
    fields: Mapping[str, str]  # the tags that can hold each, best first
    one_a_line: str = ""  # where a further line is a further value

    def recognises(self, head: str) -> bool:
        return bool(re.search(self.sign, head.translate(_WORD_PROCESSOR), re.M))

    def read(self, text: str, fields: Fields) -> Iterator[Entry]:
        for number, tags in self._records(text):
            yield make_record(f"line {number}", self.fields_of(tags), fields)

    def fields_of(self, tags: Mapping[str, list[str]]) -> dict[str, list[str]]:
        found = {
            field: [values for tag in names.split() if any(values := tags.get(tag, []))]
            for field, names in self.fields.items()
        }
        given = {field: next(iter(options), []) for field, options in found.items()}
        given["doi"] = [f for values in found["doi"] for v in values if (f := doi(v.strip().removesuffix(" [doi]")))]
        given["title"] = given["title"][:1]
        return {"abstract": []} | given

    def _records(self, text: str) -> Iterator[tuple[int, Tags]]:
        pattern, openers, one_a_line = re.compile(self.line), self.openers.split(), self.one_a_line.split()
        start, tag, tags = 0, "", Tags(list)
        for number, line in enumerate(text.split("\n"), 1):
            if match := pattern.match(line[:6].translate(_WORD_PROCESSOR) + line[6:]):
                if (tag := match[1].upper()) in openers:
                    if start:
                        yield start, tags
                    start, tags = number, Tags(list)
                tags[tag].append(match[2] or "")
            elif tag in one_a_line:
                tags[tag].append(line)
            elif tag and len(tags[tag][-1]) < LONGEST_VALUE:
                tags[tag][-1] += f" {line.strip()}"
        if start:
            yield start, tags


RIS = Dialect(
    sign=r"(?i)^(?:TY {1,2}- +\w|PMID- \d)",
    line=r"(?=[A-Z]|[a-z][a-z\d]  -)([A-Za-z][A-Za-z\d]{1,3})(?: {1,2}|(?<=[A-Z]{4}))-(?: (.*)|$)",
    openers="TY PMID",
    fields={
        "title": "TI T1 BTI CT",
        "abstract": "AB N2",
        "authors": "FAU AU A1 CN",
        "date": "DA Y1",
        "published": "DP",  # in MEDLINE; in RIS it names the database, and has no year
        "year": "PY",
        "doi": "DO DOI LID AID L3 M3 UR",
        "pmid": "PMID",
        "categories": "KW OT",
        "links": "UR L1 L2",
    },
)
WEB_OF_SCIENCE = Dialect(
    sign=r"^PT [A-Z]\s*\n(?:.*\n){0,2000}?(?:AU|TI|AF) \S",
    line=r"([A-Z][A-Z\d])(?: (.*)|$)",
    openers="PT",
    fields={
        "title": "TI",
        "abstract": "AB",
        "authors": "AF AU CA GP",
        "date": "PD",
        "year": "PY EA",
        "doi": "DI",
        "pmid": "PM",
        "categories": "DE",
    },
    one_a_line="AU AF CA",
)
ENDNOTE = Dialect(
    sign=r"^%0 [A-Z].*\n(?:.*\n){0,200}?%[AT] \S",
    line=r"%(\S) (.*)",
    openers="0",
    fields={
        "title": "T",
        "abstract": "X",
        "authors": "A",
        "date": "8",
        "year": "D",
        "doi": "R U",
        "categories": "K",
        "links": "U",
    },
    one_a_line="K",
)
REFWORKS = Dialect(
    sign=r"^RT [A-Z].*\n(?:.*\n){0,200}?(?:A1|T1) \S",
    line=r"([A-Z][A-Z\d])(?: (.*)|$)",
    openers="RT",
    fields={
        "title": "T1",
        "abstract": "AB",
        "authors": "A1",
        "date": "FD",
        "year": "YR",
        "doi": "DO UL",
        "pmid": "PM",
        "categories": "K1",
        "links": "UL LK",
    },
)

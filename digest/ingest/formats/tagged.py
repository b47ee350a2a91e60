"""Citations as tagged lines: RIS, MEDLINE, Web of Science, EndNote and RefWorks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from digest.config.settings import Fields
from digest.ingest.formats.records import Found
from digest.text.links import doi

Tags = defaultdict[str, list[str]]

LONGEST_VALUE = 100_000
_WORD_PROCESSOR = str.maketrans("\xa0–—", " --")
# MEDLINE's links to another record, and the type that this one then has.
_LINKED_NOTICES = {"RIN": "retracted", "ECI": "concern", "ROF": "retraction", "ECF": "expression of concern"}
# Which tag holds the PubMed id depends on the database that the record names.
_PUBMED_ID_TAGS = (("pubmed", "AN"), ("medline", "AN"), ("nlm", "AN"), ("nlm", "M"), ("scopus", "C2"), ("embase", "C5"))


@dataclass(frozen=True)
class Dialect:
    sign: str  # a line that shows a file to be in this dialect
    line: str  # a tag, and its value
    openers: str  # the tags that start a record
    fields: Mapping[str, str]  # the tags that can hold each, best first
    one_a_line: str = ""  # where a further line is a further value

    def recognises(self, head: str) -> bool:
        return bool(re.search(self.sign, head.translate(_WORD_PROCESSOR), re.M))

    def read(self, text: str, fields: Fields) -> Iterator[Found]:
        for number, tags in self._records(text):
            yield Found(f"line {number}", self.fields_of(tags))

    def fields_of(self, tags: Mapping[str, list[str]]) -> dict[str, list[str]]:
        found = {
            field: [values for tag in names.split() if any(values := tags.get(tag, []))]
            for field, names in self.fields.items()
        }
        given = {field: next(iter(options), []) for field, options in found.items()}
        given["doi"] = [f for values in found["doi"] for v in values if (f := doi(v.strip().removesuffix(" [doi]")))]
        given["title"] = given["title"][:1]
        given["kinds"] = [kind for values in found["kinds"] for kind in values]
        given["notice"] = [notice for tag, notice in _LINKED_NOTICES.items() if tags.get(tag)]
        given["notice_for"] = re.findall(r"PMID: (\d+)", " ".join([*tags.get("ROF", []), *tags.get("ECF", [])]))
        database = " ".join([*tags.get("DB", []), *tags.get("DP", []), *tags.get("W", [])]).lower()
        for name, tag in _PUBMED_ID_TAGS:
            if name in database and not given.get("pmid"):
                given["pmid"] = tags.get(tag, [])
        return {"abstract": []} | given

    def _records(self, text: str) -> Iterator[tuple[int, Tags]]:
        pattern, openers, one_a_line = re.compile(self.line), self.openers.split(), self.one_a_line.split()
        start, tag, tags = 0, "", Tags(list)
        apart: list[str] = []  # the lines since a blank one, which are the value's only if the record goes on
        for number, line in enumerate(text.split("\n"), 1):
            if match := pattern.match(line[:6].translate(_WORD_PROCESSOR) + line[6:]):
                if match[1].upper() in openers:
                    if start:
                        yield start, tags
                    start, tags = number, Tags(list)
                elif tag and apart:
                    tags[tag][-1] += " ".join(apart)[:LONGEST_VALUE]
                tag, apart = match[1].upper(), []
                tags[tag].append(match[2] or "")
            elif apart or not line.strip():
                apart.append(line.strip())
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
        "abstract": "AB N2 OAB",
        "authors": "FAU AU A1 CN",
        "date": "DA Y1",
        "published": "DP",  # in MEDLINE; in RIS it names the database, and has no year
        "year": "PY",
        "doi": "DO DOI LID AID L3 M3 UR",
        "pmid": "PMID",
        "categories": "KW OT",
        "links": "UR L1 L2",
        "original_title": "TT",
        "venue": "JT JF T2 JO BT JA J2 TA",
        "volume": "VL VI",
        "issue": "IP IS",
        "pages": "PG",
        "start_page": "SP",
        "end_page": "EP",
        "article_number": "C7",
        "kinds": "TY PT M3",
        "notes": "N1",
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
        "venue": "SO",
        "volume": "VL",
        "issue": "IS",
        "start_page": "BP",
        "end_page": "EP",
        "article_number": "AR",
        "kinds": "DT",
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
        "venue": "J B",
        "volume": "V",
        "issue": "N",
        "pages": "P",
        "kinds": "0 9",
    },
    one_a_line="K",
)
REFWORKS = Dialect(
    sign=r"^RT [A-Z].*\n(?:.*\n){0,200}?(?:A1|T1) \S",
    line=r"([A-Z][A-Z\d]|vo(?= \d))(?: (.*)|$)",  # CNKI writes its volume so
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
        "venue": "JF JO T2",
        "volume": "VO",
        "issue": "IS",
        "start_page": "SP",
        "end_page": "OP",
        "kinds": "RT",
    },
)

"""Whether a record is a retracted or withdrawn paper, or is itself the notice about one, or an erratum.

A paper that is merely about retraction must get no mark, so each pattern is a set phrase in a set place.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from digest.model import Announcement, Notice, Record
from digest.text.links import doi
from digest.text.words import words

# A source's types, without separators: those of a paper that has a notice, and those of the notice itself.
_MARKED: dict[str, Notice] = {
    "retractedpublication": "retracted",
    "retracted": "retracted",
    "withdrawnpublication": "withdrawn",
    "withdrawn": "withdrawn",
    "concern": "concern",
}
_ANNOUNCING: dict[str, Notice | None] = {
    "retractionofpublication": "retracted",
    "retractionnotice": "retracted",
    "retraction": "retracted",
    "withdrawal": "withdrawn",
    "removal": "withdrawn",
    "expressionofconcern": "concern",
    **dict.fromkeys(("publishederratum", "erratum", "correction", "corrigendum")),
}
# "RETRACTED: …", "[Withdrawn] …", "… (Retracted article. See vol. 3)"
_TITLE_MARK = re.compile(
    r"""^(?i:(?P<start>retracted|withdrawn|removed)(?:\ (?:article|chapter|paper|manuscript))?) \s*[:—–]\s*
    | ^[\[(] (?i:(?P<bracketed>retracted|withdrawn)(?:\ article)?) [\])] :?\s*
    | \s*[\[(] (?i:(?P<end>retracted|withdrawn)(?:\ (?:article|publication|in)\b.*)?) [\])] \.?$""",
    re.VERBOSE,
)
# "Retraction Note: …", "Corrigendum to “…”", "Expression of concern for …"
_NOTICE_TITLE = re.compile(
    r"""(?: (?P<sure> (?:retraction|withdrawal)\ (?:note|notice|statement)
                    | (?:notice|statement)\ of\ (?:retraction|withdrawal)
                    | (?:editorial\ )?expression\ of\ concern | errat(?:um|a) | corrigend(?:um|a)
                    | (?:author|publisher)\ correction )
            (?: \ (?:to|for|on|regarding)\b:? | \s*[:.—–] | $ | (?=\ ["“‘]) )
        | (?:retraction|correction) (?: (?:\ (?:to|for|of))? (?: : | (?=\ ["“‘]) ) | \.?$ )
    ) \s*""",
    re.I | re.VERBOSE,
)
_THE_WORK = r"(?:paper|article|submission|manuscript|preprint|work|draft)"
# How an abstract or a comment opens, or a sentence of a comment, once its paper is gone.
_STATEMENT = re.compile(
    rf"""(?: (?:this|the)\ (?:above\ )?{_THE_WORK}\ (?:has\ been|is|is\ being|was)\ (?:\w+ly\ )?
             (?:withdrawn|retracted)\b(?!\ from\ (?!arxiv|publication))
        | (?:we|i|the\ authors?)\ (?:\w+\ ){{0,4}}?(?:withdraw|retract)(?:n|ed|ing|s)?
          \ (?:this|the|our|their)\ {_THE_WORK}\b
        | (?:(?:this|the)\ (?:version|{_THE_WORK})\ (?:has\ been|was)\ )?removed\ by\ arxiv\ admin
        | withdrawal\ statement | (?:{_THE_WORK}\ )?withdrawn(?:\W*$|[.:;,]|\ (?:by|due|because|for|at|pending)\b)
        )""",
    re.I | re.VERBOSE,
)
_RETRACTS = re.compile(r"\[?This (?P<does>retracts|corrects) the article", re.I)
# A notice speaks of a publication. A paper on concern or on correction does not.
_OF_A_PUBLICATION = re.compile(
    r"\b(?:(?:original|above|published)[\w -]{0,12} (?:article|version|paper|publication)|editors?|publisher|doi|et al"
    r"|published (?:online|in|on)|this (?:article|paper) (?:has been|was|contain\w+))\b",
    re.I,
)


def with_notice(record: Record, types: Sequence[str], comments: Sequence[str], about: Sequence[str]) -> Record:
    """`comments` are the authors' own at arXiv. `about` has the ids of the papers that the record is a notice for."""
    keys = ["".join(words(part)) for listed in types for part in listed[:200].split(";")]
    if announcement := _announcement(record, keys, about):
        return replace(record, announces=announcement)
    found = [_MARKED[key] for key in keys if key in _MARKED]
    mark = _TITLE_MARK.search(record.title or "")
    if mark and (found or _is_publishers_mark(mark) or not _has_ordinary_abstract(record)):
        found.append(_named_in(mark["start"] or mark["bracketed"] or mark["end"]))
        title = _TITLE_MARK.sub("", record.title or "").strip() or record.title
        # Some publishers give the notice this title too, under an id of its own.
        record = replace(record, title=title, announces=Announcement(found[-1], title or "", is_sure=False))
    if statement := _STATEMENT.match(record.abstract or ""):
        found.append(_named_in(statement[0]))
        record = replace(record, abstract=None) if record.title else record
    said = (_STATEMENT.match(part.strip()) for comment in comments for part in re.split(r"(?<=[.;,:]) ", comment))
    found += [_named_in(statement[0]) for statement in said if statement]
    return replace(record, notice=gravest(*found)) if found else record


def _is_publishers_mark(mark: re.Match[str]) -> bool:
    """As "WITHDRAWN: …" is, and "Retracted: A title". "Removed: the lives of children in care" is a title."""
    word, rest = mark["start"], mark.string[mark.end() :]
    if not word or " " in word:
        return True
    return (word.isupper() and not rest.isupper()) or (word.lower() == "retracted" and not rest[:1].islower())


def _has_ordinary_abstract(record: Record) -> bool:
    text = record.abstract or ""
    return bool(text) and not (_STATEMENT.match(text) or _OF_A_PUBLICATION.search(text))


def gravest(*notices: Notice | None) -> Notice | None:
    return max(notices, key=(None, "concern", "withdrawn", "retracted").index)


def _announcement(record: Record, keys: Sequence[str], about: Sequence[str]) -> Announcement | None:
    title, abstract = record.title or "", record.abstract or ""
    opening, says = _NOTICE_TITLE.match(title), _RETRACTS.match(abstract)
    notices = [_ANNOUNCING[key] for key in keys if key in _ANNOUNCING]
    if says:
        notices.append("retracted" if says["does"].lower() == "retracts" else None)
        about = [*about, *filter(None, [doi(abstract.rstrip(".]"))])]
    is_sure = bool(notices)
    if opening and not notices:
        is_erratum = not re.search("retract|withdraw|concern", opening[0], re.I)
        notices.append(None if is_erratum else _named_in(opening[0]))
        # "Retraction: the other face of collaboration" is a paper, and so is "Expression of concern for others".
        rest = title[opening.end() :]
        names_a_title = rest.startswith(('"', "“", "‘")) or (":" in opening[0] and not rest[:1].islower())
        is_sure = bool(opening["sure"] and names_a_title) or not _has_ordinary_abstract(record)
    if not notices:
        return None
    named = _TITLE_MARK.sub("", title[opening.end() :] if opening else title)
    quoted = re.match(r'["“‘](.+)["”’]', named)  # a citation may follow it
    return Announcement(gravest(*notices), quoted[1] if quoted else named, tuple(about), is_sure)


def _named_in(text: str) -> Notice:
    text = text.lower()
    return "retracted" if "retract" in text else "concern" if "concern" in text else "withdrawn"

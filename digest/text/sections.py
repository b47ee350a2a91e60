"""The parts of a structured abstract."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from digest.text.vocabulary import FUNCTION_WORDS

Role = Literal["background", "aim", "methods", "results", "conclusion", "other", ""]

# A label's role is that of the first row that has one of its words, in the singular.
_LABEL_WORDS: dict[Role, str] = {
    "conclusion": "conclusion interpretation synthesis",
    "results": "result finding",
    "aim": "aim objective purpose goal question hypothesis",
    "background": "background introduction context rationale importance motivation premise problem issue",
    "methods": """method methodology design setting participant patient subject intervention measurement measure
        material location outcome approach exposure sample procedure data source selection extraction criteria taxon
        analysis period population""",
    "other": """discussion implication significance limitation funding registration originality value relevance
        recommendation application summary abstract contribution impact keyword availability statement highlight""",
}
_FILLERS = """main key study research trial primary principal clinical practical social search eligibility authors'
    author lay time"""
_WORD = "|".join(word for listed in _LABEL_WORDS.values() for word in listed.split())
_PART = rf"(?:(?:{'|'.join(_FILLERS.split())}) )?(?:{_WORD})(?:s|\(s\))?"
_LABEL = rf"(?i:{_PART}(?:(?:,? and | ?[&/,] ?| ){_PART}){{0,4}})"
_AT_A_START = r"(?:^|(?<=[.!?;)\]”\"]) ?|(?<=\w) (?=[A-Z][A-Z &/,]{2,50}:))"
_SEPARATOR = r"(?P<colon> ?: ?)|\. | ?[–—] ?| -+ ?| ?(?=[A-Z\d])"
_LABELLED = re.compile(
    rf"{_AT_A_START}(?:\[|\*\*|<b>)?(?P<label>[A-Z]{{4,}}(?:[ &/,-]+[A-Z]+){{0,6}}(?=: )|{_LABEL})(?:\]|\*\*|</b>)?"
    rf"(?:{_SEPARATOR})(?:\*\* ?)?"
)
# A label that does not open the text is one of these two, which are several times as quick to rule out.
_AFTER_A_MARK = re.compile(rf"[.!?;)\]”\"] ?(?:\[|\*\*|<b>)?(?:[A-Z]{{4}}[A-Z &/,-]{{0,200}}: |{_LABEL})")
_IN_CAPITALS = re.compile(r"[A-Z][A-Z &/,]{2,50}:")

# "BackgroundThe", "METHODSWe", "Results300 patients": a label whose space was lost.
_FUSED = re.compile(
    rf"(?:^|(?<=[.!?)\]])|(?<=[.!?)\]] )|(?<![A-Za-z])(?=Background|Methods|Results|Conclusion))"
    rf"(?=[A-Z])({_LABEL})(?:(?<=[a-z])(?=[A-Z\d])|(?=[A-Z][a-z ]))"
)
# One alone may be a name, such as "DataComp", unless its label is this long or in the plural.
LONG_LABEL = 10
# Two words with no space between, which may be the end of any other label: "What this study addsWe".
# The first has four letters or more, since three and a capital are a gene, such as "recA".
_JOINT = re.compile(
    r"(?:\b(?P<before>\w+) )?(?<![^ ])(?P<last>[A-Za-z][a-z]{3,}|[A-Z]{4,})(?=(?P<next>[A-Z][a-z]+\b|A ))"
)


class AbstractPart(NamedTuple):
    label: str  # as the authors wrote it; empty before the first
    role: Role
    text: str


@lru_cache(maxsize=600)
def sections(abstract: str) -> list[AbstractPart]:
    """One section without a label, unless the abstract opens with a label and a colon, or has several labels."""
    if not (_LABELLED.match(abstract) or _AFTER_A_MARK.search(abstract) or _IN_CAPITALS.search(abstract)):
        return [AbstractPart("", "", abstract)]
    labels = [(match, role_of(match["label"])) for match in _LABELLED.finditer(abstract)]
    roles = {role for _, role in labels if role}
    with_colon = {role for match, role in labels if role and match["colon"]}
    opens = bool(labels and labels[0][1] and not labels[0][0].start())
    if not (len(with_colon) >= 2 or len(roles) >= 3 or (opens and (labels[0][0]["colon"] or len(roles) >= 2))):
        return [AbstractPart("", "", abstract)]
    if len(with_colon) >= 2:  # then "Data. " or "Results 1 and 2" is the authors' prose
        labels = [(match, role) for match, role in labels if match["colon"]]
    ends = [match.start() for match, _ in labels[1:]] + [len(abstract)]
    found = [AbstractPart("", "", abstract[: labels[0][0].start()].strip())] + [
        AbstractPart(match["label"], role or "other", abstract[match.end() : end].strip())
        for (match, role), end in zip(labels, ends, strict=True)
    ]
    return [section for section in found if section.text] or [AbstractPart("", "", abstract)]


def with_labels_apart(text: str) -> str:
    """Turns "BackgroundThe" into "Background: The"."""
    if not re.search(r"[a-z]{3}[A-Z\d]|[A-Z]{4}[a-z ]", text):  # far quicker than the whole pattern
        return text
    fused = set(_FUSED.findall(text))
    is_surely_a_label = len(fused) > 1 or any(len(label) >= LONG_LABEL or label.endswith("s") for label in fused)
    if not is_surely_a_label:
        return text
    text = _FUSED.sub(lambda label: f" {label[1]}: ", text).replace("  ", " ").strip()
    return _JOINT.sub(lambda joint: f"{joint[0]}: " if _ends_a_label(joint) else joint[0], text)


def _ends_a_label(joint: re.Match[str]) -> bool:
    """Unlike a name, such as "deepTools" or "DataShield", which recurs or follows a word like "with"."""
    before, last, following = (joint["before"] or "").lower(), joint["last"], joint["next"].strip()
    if joint.string.count(last + following) > 1:
        return False
    opens_a_sentence = bool(before) and last.islower() and following.lower() in FUNCTION_WORDS
    return opens_a_sentence or (is_label(last) and before not in FUNCTION_WORDS)


def is_label(text: str) -> bool:
    return bool(re.fullmatch(_LABEL, text))


def role_of(label: str) -> Role:
    said = {form for word in re.findall("[a-z]+", label.lower()) for form in (word, word.removesuffix("s"))}
    return next((role for role, listed in _LABEL_WORDS.items() if not said.isdisjoint(listed.split())), "")

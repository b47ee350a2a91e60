"""Takes from a sentence what the authors made, studied or found, without the words that lead up to it."""

import re
from collections.abc import Iterator
from enum import Enum

from digest.enrich.summaries.grammar import (
    AUTHORS,
    FINDS,
    MAKES,
    NAME,
    STUDIES,
    THIS_WORK,
    has_verb,
    one_of,
    without_lead_in,
)
from digest.enrich.summaries.sentences import AIM, LONGEST_SENTENCE, Sentence

# A longer clause must be cut before it fits a headline.
ROOMY = 108


class Form(float, Enum):
    """How much each is preferred."""

    NAMED = 1.45  # ReefNet: a model for coral mapping
    MADE = 1.0  # A model for coral mapping
    STUDIED = 0.99  # Effects of grazing on coral recovery
    SUBJECT = 0.9  # the same, from "the effects of … were studied"
    CLAIM = 0.85  # Grazing fish speed coral recovery
    DID = 0.68  # We map corals from orbit
    STATEMENT = 0.5  # any other sentence

    @property
    def needs_verb(self) -> bool:
        return self in (Form.CLAIM, Form.DID, Form.STATEMENT)


_DOES = f"(?:{MAKES}|{STUDIES}|{FINDS})"
_ADVERB = r"(?:\w+ly |first |better |further )?"
_PAIRED = r"(?:\w+(?:,| and|, and) ){0,2}"
_OBJECT = (
    r"(?:,? and (?:\w+ly )?\w+)?+(?: \w+ly(?= (?:on|upon|the|an?|how|whether) ))?+(?: on| upon| for)?+:? "
    r"(?!(?:instead )?(?:that|to|in|by|with|and|as|at)\b)(?:\(?\w\) )?(?P<what>.+)"
)
_INTENDS = rf"(?:{AIM}|{AUTHORS} (?:aim|seek|sought|set|attempt|want|was \w+ed|is the first)(?:\w*| out| study) to)"
_SETS_OUT = rf"(?:{_INTENDS}:? (?:\(?\w\) )?|{AUTHORS} (?:attempt\w* )?){_ADVERB}{_PAIRED}{_ADVERB}"
_EVIDENCE = r"\b(?:results?|findings|experiments|analys[ie]s|data|evidence)(?: \w+ly)?"
_FOR_THE_FIELD = "are|would|can|could|may|must|should|expect|know|need|hope|believe|recommend"
# The first frame that fits a sentence gives its clause.
_FRAMES = [
    (re.compile(pattern, re.I), form)
    for pattern, form in (
        (
            rf"(?:{AUTHORS}|{_EVIDENCE}) (?:{FINDS}|provides? evidence)(?: that,?| an? [\w -]+:) (?P<what>.+)",
            Form.CLAIM,
        ),
        (rf"{_SETS_OUT}{MAKES}{_OBJECT}", Form.MADE),
        (rf"{_SETS_OUT}(?:{STUDIES}|shows?(?= how)|found(?= \w* ?evidence)){_OBJECT}", Form.STUDIED),
        (
            rf"\b(?=this|the present){THIS_WORK} \w+(?:s|ed) (?=an? |the (?!first|second|third))(?P<what>.+)",
            Form.SUBJECT,
        ),
        (rf"(?P<what>\bwe (?!(?:{_FOR_THE_FIELD})\b).+)", Form.DID),
    )
]
_PURPOSE = re.compile(rf"(?:\b[Tt]o {_ADVERB}{_PAIRED}{STUDIES}(?<!ed)(?<![^s]s)|\bstud(?:y|ies) \w+ing){_OBJECT}")
_PASSIVE = re.compile(
    rf"(?P<what>.{{12,}}?) (?:is|are|was|were|has been|have been) (?:\w+ly )?(?:{MAKES}|{STUDIES})(?<=ed)\b(?P<rest>.*)"
)
# Once "we propose" is gone, a second verb or a second clause would dangle.
_SECOND_CLAUSE = one_of(
    rf",? (?:and|as well as) (?:\(?\w\) |\w+ly |then |thus |to )?(?:we|{_DOES}|seek|apply|used?)\b(?! of)",
    rf", {_DOES} (?:an?|the) ",  # "…, create a map"
    rf", {STUDIES}(?<=ed) (?!by|in|at|on|with)",  # "…, tested whether"
    r"; |[:,] [^:]*?\bwe (?!call)",
    r", (?:this|the present|an?) \w+ (?:was|\w+ed)\b",  # "To learn …, a survey was"
    r", the [^,]+ (?:was|were) \w+ed\b",
)
# These open an object and say nothing.
_EMPTY_HEAD = one_of(
    r"^(?:the |an? )?(?:\w+ )?(?:(?:problem|task|question|challenge|issue) of|(?:results?|findings|data) (?:of|from)) ",
    r"^here(?:in)? ",
    r"^the (?!following|first|most|best|only|\w+est\b|extent|degree|way)",
)

_ASIDE = r"(?: \((?P<aside>[^()]+)\))?"
_CALLED = r"(?:which we )?(?:call(?:ed)?|named|termed|dubbed|coined|namely|referred to as|known as)(?: as| the)?,?"
_DASH = r" ?[—–] ?| ?-{2,3} ?| - |-(?=an? )"
_PLAIN_NAME = r"[\w-]+(?: [\w-]+){0,6}(?= \([A-Z])|\w+-[\w-]+?"
_NOT_A_PLACE = r"(?:(?! (?:in|at|of) [A-Z][a-z])[^,:])+"
_NAMINGS = [
    re.compile(  # ReefNet, a model for …
        rf"(?:the )?(?P<name>{NAME}|{_PLAIN_NAME}){_ASIDE}(?: (?:dataset|benchmark|framework|model))?"
        rf"(?:[,:] |{_DASH})(?:which is )?(?P<what>(?:an?|the|one) .+)(?P<rest>)"
    ),
    re.compile(rf"(?P<what>.+?),? \(?{_CALLED} (?P<name>{NAME}){_ASIDE}\)?,?(?P<rest>.*)"),  # a model called ReefNet
    re.compile(  # a model for …, ReefNet
        rf"(?P<what>(?:an?|the) {_NOT_A_PLACE})[,:] (?P<name>{NAME}){_ASIDE}"
        r"(?:$|,?(?P<rest> (?:which|that|to|for) .*))"
    ),
]
_JUST_A_METHOD = re.compile(
    r"an? (?:novel |new )?(?:approach|framework|method|model|technique|strategy) "
    r"(?:(?P<for>for )|(?:that|which) (?=\w+s ))"
)
_NAME_DOES = re.compile(rf"(?:the )?(?P<name>{NAME})(?: \([^()]+\))?,? (?:which|that) (?P<does>(?:\w+ly )?\w+s .+)")
_NAME_IS = re.compile(rf"(?=\S*\w[A-Z])(?P<name>{NAME}){_ASIDE} is (?P<what>an? .+)")
_BROKEN_OFF = re.compile(r" ?[\[(]?(?:\.\.\.|…)[\])]?\.?$")


def clauses(sentence: Sentence, text: str) -> Iterator[tuple[str, Form]]:
    text = _BROKEN_OFF.sub("…", text[:LONGEST_SENTENCE]).rstrip(".:; ")
    frames = _FRAMES if sentence.contribution or " that " in text else ()
    framed = next(((match, form) for frame, form in frames if (match := frame.search(text))), None)
    if framed:
        yield from _of_frame(framed[0]["what"], framed[1])
    elif named := _NAME_IS.match(text):
        yield f"{named['name']}: {named['what']}", Form.MADE
    elif sentence.role != "methods":
        if (passive := _PASSIVE.match(without_lead_in(text))) and not has_verb(passive["what"]):
            rest = passive["rest"] if re.match(r" (?:in|for|at|on|across|among) ", passive["rest"]) else ""
            yield _object(passive["what"] + rest), Form.SUBJECT if sentence.contribution else Form.DID
        yield without_lead_in(text), Form.CLAIM if sentence.role == "conclusion" else Form.STATEMENT
    position = 0 if sentence.contribution or " was " in text or " were " in text else len(text)
    while purpose := _PURPOSE.search(text, position):
        yield _object(purpose["what"]), Form.STUDIED
        position = purpose.start("what")


def _of_frame(what: str, form: Form) -> Iterator[tuple[str, Form]]:
    if form.needs_verb:
        yield what, form
        return
    made = _SECOND_CLAUSE.split(what)[0]
    named = next(filter(None, (naming.match(made) for naming in _NAMINGS)), None) if form is Form.MADE else None
    if named:
        yield from _with_name(named)
        return
    yield _object(made), form
    if does := _NAME_DOES.match(made):
        yield f"{does['name']} {does['does']}", Form.NAMED


def _object(text: str) -> str:
    first = _SECOND_CLAUSE.split(text)[0]
    return re.sub(
        "^if ", "whether ", _EMPTY_HEAD.sub("", first[:1].lower() + first[1:] if first[:4] == "The " else first)
    )


def _with_name(match: re.Match[str]) -> Iterator[tuple[str, Form]]:
    """A method may have a short name and a long one. Where room is short, "a framework" goes without saying."""
    name, aside, what = match["name"].strip('"“”*'), match["aside"], match["what"] + (match["rest"] or "")
    names = (
        sorted({name, aside}, key=len)
        if aside and "," not in aside and len(aside.split()) != len(name.split())
        else [name]
    )
    yield what, Form.MADE
    for each in names:
        yield f"{each}: {what}", Form.NAMED
        if len(each + what) > ROOMY and (empty := _JUST_A_METHOD.match(what)):
            yield f"{each}{': ' if empty['for'] else ' '}{what[empty.end() :]}", Form.NAMED
    if len(names[-1].split()) > 2:
        yield ": ".join(names), Form.MADE

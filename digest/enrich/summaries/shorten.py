"""Shortens a clause without breaking it: drops asides, and stops where it is still whole."""

import re
from collections.abc import Iterator

from digest.enrich.summaries.grammar import NAME, has_verb, one_of
from digest.text.vocabulary import AUXILIARIES, FUNCTION_WORDS, REPORTING_VERBS

_BRACKETED = re.compile(r" ?(?<= )[(\[][^()\[\]]*[)\]]")
_OWN_ABBREVIATION = re.compile(rf"{NAME} \([A-Z][\w-]+\)")
_EXAMPLES = re.compile(r", (?:such as|including|e\.g\.,?|i\.e\.,?|particularly|especially) [^,]+,(?= (?!and|or)\w)")
_ANSWERING = re.compile(
    r" (?:that|which|to) \w+ (?:this|these) (?:[\w-]+ )?\w+(?: by(?= \w+ing)|(?= through| with|,|$))"
)
_YEARS = re.compile(
    r"(?<!ed)(?: conducted)? (?:in|during|from|between) \d{4}(?:(?: and | to | through |[-–])\d{2,4})?(?![\w-])"
)
_PRAISE = re.compile(
    r"\b([Aa])n? (?:(?:novel|new|innovative|simple (?:yet|but|and) effective|pioneering)(?:,| and)? )+(?=(\w+))"
)

# What follows one of these adds to a clause that is already complete. The number is how sure that is.
_NEW_CLAUSE = r"""
    which, where, while, whilst, given, with, but, although, though, thereby, thus, such, namely, i\.e, e\.g, as well,
    and (?:we|then|that|the|how|whether), and \w+s (?:a|an|the), \w+ing, \w+ly, an?, the"""
_NEW_MODIFIER = r"""
    by \w+ing, while, without, via, through, using, across, where, whereas, when, based on, such as, in order, so that,
    under, because, which, that, rather than, instead of, as well as, including,
    (?:\w+ly )?(?:designed|tailored|aimed|capable|consisting|comprising|built|trained|inspired)"""
_NEW_PHRASE = r"""
    for, in, with, on, within, during, over, at, from, by, to, among, after, near, following, throughout, as,
    \w+ed (?:by|with|in|on), and (?:\w+ )?(?:a|an|the|its|their)"""


def _before(listed: str) -> str:
    return rf"(?=(?:{'|'.join(map(str.strip, listed.split(',')))})\b)"


_BREAKS = [
    (one_of(r"[;:] | ?[—–] ?(?=[a-z])| -+ ", f", {_before(_NEW_CLAUSE)}"), 1.0),
    (one_of(f",? {_before(_NEW_MODIFIER)}"), 0.93),
    (one_of(f",? {_before(_NEW_PHRASE)}"), 0.8),
]
_UNFINISHED_WORD = re.compile(r"(?:[^e]ed|ly|ous|ical|ial|[ai]ble|ive|ful|icant|ient|ilar|\d|%|,)$")
# Each of these opens something that the clause must also close.
_LEFT_OPEN = one_of(
    r"\b(?:between|both)\b(?!.* and )",
    r"\bnot only\b(?!.* but )",
    r"\beither\b(?!.* or )",
    r"\b(?:rang\w+|\w+s,) from\b(?!.* to )",
    r"\b(?:that|which|how|whether|when|if|why|to|by|where|while|who)(?: \w+ly| can| not)?(?: [\w-]+)?$",
    r"\b(?:of|for|at|by|after|before|without) \w+ing$|\band/or$",
    r"[,;](?: [\w-]+){1,2}$",  # a list
    r"\band [a-z]+s$",  # as often a second verb as a second noun
    r"\b(?:with|in|as an?|on|at) (?:regard|respect|relation|means|response|terms|order|addition|part|way|function)$",
    r"\b(?:according|owing|due|thanks|contrary)$",  # the first word of a preposition
    r"(?<!in )(?<!of )\bthe [a-z]+$",
)
# A word before the cut that awaits the word after it, as "effects of fire" does "on birds".
_AWAITS = {
    "to": r"enabl|allow|encourag|forc|empower|teach|tend|abilit|capacity|connect|leverag|utiliz|employ|convert|"
    r"transform[si]?\b|respons|compar|adapt|appl[yi]|extend|uses?\b|exposure|contribution",
    "on": r"effects?\b|impacts?\b|influence|focus|depend|rel[yi]",
    "in": r"roles?\b",
    "with": r"combin|integrat|compar|associat|align|replac|equip",
    "from": r"separat|distinguish|prevent",
}
_AWAITING = {word: re.compile(rf"(?i)\b(?:{stems})(?!.* {word} )") for word, stems in _AWAITS.items()}
_OPENS_SUBORDINATE = re.compile(
    r"(?i)(?:while|although|though|when|if|since|because|despite|after|given|as|to|by|using|compared)\b[^,]*,?(.*)"
)
_EMBEDDED = re.compile(
    r".*\b(?:how(?! to)|whether|why|(?:vidence|shows?|reveal\w*|indicat\w+|suggest\w*|found) that) (.*)", re.I
)


def without_asides(clause: str) -> str:
    kept = own.end() if (own := _OWN_ABBREVIATION.match(clause)) else 0
    rest = _YEARS.sub("", _EXAMPLES.sub("", _BRACKETED.sub("", _BRACKETED.sub("", clause[kept:]))))
    rest = _ANSWERING.sub("", rest)
    return clause[:kept] + _PRAISE.sub(_article, rest)


def _article(match: re.Match[str]) -> str:
    following = match[2]
    vowel = following[0] in "AEFHILMNORSX8" if following[:2].isupper() else re.match(r"(?i)[aeio]|u(?!ni|s)", following)
    return match[1] + ("n " if vowel else " ")


def beginnings(clause: str, limit: int) -> Iterator[tuple[str, str, float]]:
    """Each beginning that fits the limit and ends at a break, with what it leaves and how clean the break is."""
    if len(clause) <= limit:
        yield clause, "", 1.08
    for pattern, sureness in _BREAKS:
        for match in pattern.finditer(clause[: limit + 40]):
            if 12 <= match.start() <= limit:
                yield clause[: match.start()], clause[match.end() :], sureness


def is_whole(beginning: str, rest: str) -> bool:
    if any(beginning.count(a) != beginning.count(b) for a, b in ("()", "[]", "“”")) or beginning.count('"') % 2:
        return False
    if not rest:
        return beginning.split()[-1] not in AUXILIARIES  # what followed it was in brackets
    last, following = beginning.split()[-1].lower(), rest.split()[0]
    inner = filter(None, (_EMBEDDED.match(beginning), _OPENS_SUBORDINATE.match(beginning)))
    return not (
        last in FUNCTION_WORDS
        or last in REPORTING_VERBS
        or _UNFINISHED_WORD.search(last)
        or (last.endswith("ing") and following == "that")
        or _LEFT_OPEN.search(beginning)
        or _awaits(beginning, rest)
        or not all(has_verb(match[1]) for match in inner)
    )


def _awaits(beginning: str, rest: str) -> bool:
    """Not if the rest only points back, as "on this species" does: the subject that is put in front says which."""
    following = rest.split()[:12]
    if following[1:2] in (["this"], ["these"]):
        return False
    awaited = {following[0], *{"on"}.intersection(following)}
    return any(_AWAITING[word].search(beginning) for word in awaited & _AWAITING.keys())

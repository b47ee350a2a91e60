"""Cuts a clause to length at a place where it is still whole."""

import re
from collections.abc import Iterator

from digest.text.vocabulary import AUXILIARIES, FUNCTION_WORDS, REPORTING_VERBS, STOP_WORDS

# What follows one of these adds to a clause that is already complete. The number is how sure that is.
_BREAKS = (
    (
        re.compile(
            r"[;:] | ?[—–] ?(?=[a-z])| -+ |, (?=(?:which|where|while|with|but|thereby|thus|such|namely|i\.e|e\.g|"
            r"and (?:we|then|\w+s (?:a|an|the))|\w+ing|\w+ly|an?|the)\b)"
        ),
        1.0,
    ),
    (
        re.compile(
            r",? (?=(?:by \w+ing|while|without|via|through|using|across|where|whereas|when|based on|such as|"
            r"in order|so that|under|because|which|that|rather than|instead of|(?:specifically |"
            r"\w+ly )?(?:designed|tailored|aimed|capable|consisting|comprising|built|trained|inspired))\b)| (?=\()"
        ),
        0.95,
    ),
    (
        re.compile(
            r",? (?=(?:for|in|with|on|within|during|over|at|from|by|to|and (?:\w+ (?:a|an|the|that|its|their)))\b)"
        ),
        0.8,
    ),
)
_UNFINISHED = re.compile(r"(?:[^e]ed|ly|ous|ical|ial|[ai]ble|ive|ful|ant|ient|,)$")
_OPEN_PAIR = re.compile(r"\b(?:between|both)\b(?!.* and )|\bnot only\b(?!.* but )|\beither\b(?!.* or )")
_OPEN_CLAUSE = re.compile(
    r"\b(?:that|which|how|whether|when|if|why|to|by|where|while)(?: \w+ly| can| not)?(?: [\w-]+)?$"
)
# These promise a "to …" that the cut would take away.
_AWAITS_INFINITIVE = re.compile(
    r"\b(?:enabl|allow|encourag|forc|empower|teach|tend|abilit|capacity|connect|leverag|utiliz|employ|convert|"
    r"transform[si]?\b)"
    r"(?!.* (?:to|into) )"
)
_OPENS_SUBORDINATE = re.compile(
    r"(?i)(?:while|although|though|when|if|since|because|despite|after|given|as)\b[^,]*,?(.*)"
)
_REPORTED = re.compile(r"(?:\b[Ww]e(?: \w+){1,2}|vidence|shows?|reveals?|indicates?|suggests?) that (.*)")


def whole_prefixes(clause: str, limit: int) -> Iterator[tuple[str, float]]:
    """Each beginning of the clause that fits the limit and can stand alone, with how cleanly it ends."""
    if len(clause) <= limit:
        yield clause, 1.05
    for pattern, cleanness in _BREAKS:
        for match in pattern.finditer(clause[: limit + 40]):
            prefix = clause[: match.start()]
            if 12 <= len(prefix) <= limit and _is_whole(prefix, clause[match.end() :]):
                yield prefix, cleanness


def broken_off(clause: str, limit: int) -> str:
    """For a clause with no whole beginning: as much as fits, up to the end of a noun phrase, marked as cut."""
    if len(clause) <= limit:
        return clause
    fitting = clause[:limit].split()
    ends = [
        n
        for n in range(1, len(fitting))
        if fitting[n] in FUNCTION_WORDS - {"of", "and", "or"} and fitting[n - 1] not in STOP_WORDS
    ]
    return (" ".join(fitting[: ends[-1]]).rstrip(",") if ends else clause[: limit - 1].rsplit(" ", 1)[0]) + "…"


def _is_whole(prefix: str, rest: str) -> bool:
    reported, subordinate = _REPORTED.search(prefix), _OPENS_SUBORDINATE.match(prefix)
    last = prefix.split()[-1].lower()
    return not (
        last in FUNCTION_WORDS
        or last in REPORTING_VERBS
        or _UNFINISHED.search(last)
        or (rest.startswith("to ") and _AWAITS_INFINITIVE.search(prefix))
        or (reported and not has_verb(reported[1]))
        or (last.endswith("ing") and rest.startswith("that "))
        or (re.search(r"\b(?:rang\w+|\w+s,) from\b(?!.* to )", prefix) is not None)
        or (subordinate and not has_verb(subordinate[1]))
        or _OPEN_PAIR.search(prefix)
        or _OPEN_CLAUSE.search(prefix)
        or (last.endswith("ing") and re.search(r"\b(?:of|for|at|by) \w+$", prefix))
        or any(prefix.count(a) != prefix.count(b) for a, b in ("()", "[]", "“”"))
        or prefix.count('"') % 2
    )


def has_verb(clause: str) -> bool:
    """Whether a claim has got past its subject."""
    return any(
        word in AUXILIARIES or (word in REPORTING_VERBS and not word.endswith("ing")) for word in clause.split()[1:-1]
    )

"""The ways in which a sentence can stand as a headline. None starts or ends in the middle of a clause.

Without a parser, a clause cannot be cut up safely. So a sentence stays whole, but for what leads up to it, what stands
in brackets, and a tail that only adds to it.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from digest.enrich.summaries.grammar import AUTHORS, has_verb, without_lead_in
from digest.enrich.summaries.sentences import Abstract, content
from digest.text.vocabulary import FUNCTION_WORDS, PREPOSITIONS, REPORTING_VERBS

# With fewer content words, a statement says nothing: "a two-fold approach".
FEWEST_WORDS = 3

Form = Literal["named", "made", "claim", "whole"]


class Statement(NamedTuple):
    text: str
    form: Form
    tail: str = ""  # what was left off its end


# "Using satellites, we …" and "While others dive, we …" go on as "We …".
_BEFORE_AUTHORS = re.compile(
    r"""(?i)(?: to | by | through | with | via | \w+ing | \w+ed\ (?:by|on) | amid | while | unlike | rather\ than )
    \ .{3,200}?,\ (?=(?:here,?\ )?(?:we|(?-i:I))\ )""",
    re.VERBOSE,
)
_MAKES = re.compile(
    rf"(?i){AUTHORS} (?:propos|introduc|present|develop|unveil|design|devis)(?:e|es|s|ed)? (?:here )?(?P<what>.+)"
)
# Verbs whose object is what the paper is about, or what it gives. Not "evaluate" or "use", whose object is another's.
_TAKES_UP = re.compile(
    rf"""(?ix) {AUTHORS.replace(" ", "[ ]")}
    \ (?: (?: stud(?:y|ie) | investigate | explore | examine | analy[sz]e | consider | address | propose | introduce
        | present | develop | design | describe | report | provide | offer | give | derive | establish | conduct
        | perform | build | construct | create | release ) (?:s|d|ed)? | looks?\ (?:at|into) | focus(?:es)?\ on )
    \ (?! (?: that | if | here | both | not | it | them | \w+ly | and | or | {"|".join(sorted(PREPOSITIONS))} ) \b )"""
)
# Not "suggest", whose doubt would be lost with it.
_SHOWS = re.compile(
    rf"(?i)(?:{AUTHORS}|(?:our |the )?(?:results|findings|experiments|analys[ie]s|data)) "
    r"(?:shows?|showed|finds?|found|demonstrated?s?|proves?|reveals?|revealed) that (?P<what>[^,].+)"
)
_NAMING = re.compile(  # "Deep Reef Mapping, a model for …"
    r"""(?:the\ )? (?P<name>[^\s,:]*[A-Z\d][^\s,:]*(?:\ [^\s,:]+){0,6}?)
    (?: [,:]\ (?:which\ is\ )? | \ ?[—–]\ ? | \ ?-{2,3}\ ? | \ -\ ) (?P<what>(?:an?|the\ first)\ .+)""",
    re.VERBOSE,
)
# Once "we propose" is gone, a second verb would dangle: "… and show that", "…, then test it".
_VERBS = """analy[sz]e apply argue assess combine compare compute demonstrate derive describe develop discuss establish
    evaluate examine explore find give identify illustrate implement introduce investigate obtain propose prove provide
    show validate verify"""
_VERBS_OR_NOUNS = f"{_VERBS} build conduct construct design perform present release report study test train use"
_SECOND_VERB = re.compile(
    rf""" ;\  | ,?\ and\ (?:\w+ly\ |also\ |further\ )? (?: we | then | {"|".join(_VERBS.split())} )\b
    | (?:,?\ and|,)\ (?:\w+ly\ |then\ )? (?:{"|".join(_VERBS_OR_NOUNS.split())})(?:e?[ds])?
      \ (?: an? | the | that | its? | their | them | how | this | these | two | three | several | our )\b""",
    re.VERBOSE,
)
# "Reinforcement learning", but not "Markov chain".
_OPENED_A_SENTENCE = re.compile(r"[A-Z][a-z]*(?:ing|ic|al|ive|ment|ion|ar|ary|ous|ed|ge|ep|le|ty)[ -][a-z -]+")
_BRACKETED = re.compile(r" (?:\([^()]*\)|\[[\d, –-]+\])(?![\w'’-])")

_TAIL = re.compile(
    r"""  ;\ (?!however|but|yet) | :\ (?=[a-z(]) | \ ?—\ ?(?!but|yet)(?=[^—]*$)
    | ,\ (?= (?:(?:in\ )?which|where|thereby|thus|namely|such\ as|with|and\ (?:we|that|show|find))\b )
    | ,\ (?= (?:\w+ly\ )? \w{2,}ing\  (?![^,]{0,30},?\ (?:and|or)\ ) )  # ", achieving …", but not within a list
    | (?P<modifier> ,?\ (?= (?: (?:by|without|while)\ \w+ing | via | through | using | based\ on | such\ as
        | including | in\ order | that | which | to\ (?:address|tackle|overcome)
        | (?:\w+ly\ )?(?:designed|tailored|comprising|consisting|featuring|capable) )\b ) )""",
    re.VERBOSE,
)
# A statement cannot end with one of these: "is limited", "both maps", "a model that", "mends the misalignment".
_LEFT_OPEN = re.compile(
    r"""(?: [^e]ed | ly | ous | ical | ial | [ai]ble | ive | ful | ing | icant | , ) $
    | \b(?:between|both)\b(?!.*\ and\ ) | \bnot\ only\b(?!.*\ but\ ) | \beither\b(?!.*\ or\ )
    | \b(?:that|which|how|whether|when|if|why|to|by|where|while|who|and)(?:\ \w+ly|\ can|\ not)?(?:\ [\w-]+)?$
    | ,(?:\ [\w-]+){1,3}$ | \b(?:following|questions?|contributions?|findings|insights?|ways?)$
    | \bthe\ (?:\w+(?:ion|ment|ity)|problem|gap)$ | –\ an?\ \w+$""",
    re.VERBOSE,
)
_CONTRAST = re.compile(r"\b(?:but|however|yet|whereas|although|though|only|unless|except|not)\b")
# All up to a clause that needs a verb of its own: "While reefs bleach, …" and "We ask whether …".
_INNER_CLAUSE = re.compile(
    r"""(?i)^(?:while|although|though|when|if|since|because|despite|given|as|to|by)\b[^,]*,?
    | .*\b(?: how(?!\ to) | whether | why | that(?=\ (?:the|an?)\ )
            | (?:show|find|found|reveal|suggest|indicate|demonstrate|argue)\w*\ that )\ """,
    re.VERBOSE,
)


def statements(sentence: str, abstract: Abstract) -> Iterator[Statement]:
    text = re.sub(r"(?<=[a-z])-(?=an? [a-z])", " – ", without_lead_in(sentence).rstrip(".:; "))  # a dash, as typed
    forms: list[tuple[str, Form]] = [(text, "whole")]
    if opening := _BEFORE_AUTHORS.match(text):
        forms.append((text := without_lead_in(text[opening.end() :]), "whole"))
    if makes := _MAKES.match(text):
        what = _SECOND_VERB.split(makes["what"])[0]
        forms = list(_what_was_made(what)) or [*forms, (text[: makes.start("what")] + what, "whole")]
    elif claim := _claim_in(text):
        forms.append((claim, "claim"))
    for said, form in forms:
        name, colon, rest = said.partition(": ") if form == "named" else ("", "", said)
        rest = _spelled_out(_BRACKETED.sub("", _BRACKETED.sub("", rest)), name, abstract)
        for kept in (rest, *_without_tails(rest, form)):
            if len(content(kept)) >= FEWEST_WORDS and " ," not in kept:  # a comma so stands where a macro was lost
                yield Statement(name + colon + kept, form, tail=rest.removeprefix(kept))


def _claim_in(text: str) -> str:
    """What follows "we show that", if it is one claim."""
    shows = _SHOWS.match(text)
    return shows["what"] if shows and not re.search(r"(?:and|but) that |\(?(?:i|1|a)\) ", shows["what"]) else ""


def without_authors(text: str) -> str:
    """Turns "We study the growth of reefs" into "the growth of reefs", where a whole phrase remains."""
    claim = _claim_in(text)
    if claim:
        return claim
    opening = _TAKES_UP.match(text)
    if not opening:
        return text
    what = text[opening.end() :]
    is_whole = not _SECOND_VERB.search(what) and not re.search(r"\b(?:[Ww]e|our)\b", what)
    return what if is_whole and len(content(what)) >= FEWEST_WORDS else text


def _what_was_made(what: str) -> Iterator[tuple[str, Form]]:
    if what.startswith(("a ", "an ")):
        yield what, "made"
    elif named := _NAMING.match(what):
        name, _, other_name = named["name"].strip('"“”*').removesuffix(")").partition(" (")
        for each in filter(None, (name, other_name)):
            if "(" not in each and ")" not in each and not has_verb(each):
                yield f"{each}: {named['what']}", "named"


def _without_tails(text: str, form: Form) -> Iterator[str]:
    is_noun_phrase = form in ("named", "made")
    is_proposal = is_noun_phrase or bool(_MAKES.match(text))
    for tail in _TAIL.finditer(text):
        kept, rest = text[: tail.start()], text[tail.end() :]
        last = kept.rpartition(" ")[2].lower()
        if last in FUNCTION_WORDS or last in REPORTING_VERBS or _LEFT_OPEN.search(kept):
            continue
        if _CONTRAST.search(rest) and not (is_proposal and tail[0].startswith(",")):
            continue  # it takes back some of the claim
        if any(kept.count(a) != kept.count(b) for a, b in ("()", "[]", "“”")) or kept.count('"') % 2:
            continue
        if tail["modifier"] and rest.startswith(("that", "which")) and not is_proposal:
            continue  # it may say which ones are meant
        inner = _INNER_CLAUSE.match(kept)
        if has_verb(kept[inner.end() :]) if inner else is_noun_phrase or has_verb(kept):
            yield kept


def _spelled_out(text: str, name: str, abstract: Abstract) -> str:
    """The sentence that explains an abbreviation is not shown, so its first use gives way to the long form."""
    for short, long in abstract.long_forms.items():
        if short in text and short not in name and long.removesuffix("s").lower() not in text.lower():
            use = rf"(?P<article>\b[Aa]n? )?(?<![\w-]){re.escape(short)}(?P<plural>s)?(?![\w+-]| ?\d)"
            text = re.sub(use, partial(_long_form, long, f"({short}s)" in abstract.text), text, count=1)
    return text


def _long_form(long: str, is_plural: bool, use: re.Match[str]) -> str:
    if _OPENED_A_SENTENCE.fullmatch(long):
        long = long.lower()
    if use["plural"] and not long.endswith("s"):
        long = long[:-1] + "ies" if re.search("[^aeiou]y$", long) else long + "s"
    elif not use["plural"] and is_plural:
        long = re.sub("ies$", "y", long).removesuffix("s")
    if not use["article"]:
        return long
    return use["article"][0] + ("n " if re.match(r"(?i)[aeio]|u(?!ni|s)", long) else " ") + long

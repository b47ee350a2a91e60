"""How authors of any field say what they did, as parts of patterns; and the little parsing that needs no tagger."""

import re

from digest.text.vocabulary import AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS, REPORTING_VERBS, inflect


def any_form(verbs: str) -> str:
    """Any form but the one in -ing."""
    forms = sorted((form for form in inflect(verbs) if not form.endswith("ing")), key=lambda form: (-len(form), form))
    return f"(?:{'|'.join(forms)})"


def one_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


MAKES = any_form("""
    build built conduct construct contribute create curate derive describe design develop devise establish formulate
    give introduce offer outline perform present propose provide release report undertake undertook unveil""")
STUDIES = any_form("""
    address analyse analyze ask assess characterise characterize clarify compare consider describe determine discuss
    document elucidate estimate evaluate examine explain explore focus identify investigate map measure model modelled
    monitor quantify review revisit study summarise summarize survey synthesise synthesize tackle test understand""")
FINDS = any_form("""
    argue highlight posit conclude confirm demonstrate discover establish find found identify indicate observe prove
    propose report reveal show suggest uncover""")

WORK = (
    "paper|work|study|article|report|survey|review|research|thesis|note|chapter|manuscript|letter|trial|analysis|"
    "essay|project|commentary"
)
THIS_WORK = rf"(?:this|our|the) (?:(?!of )[\w-]+ ){{0,2}}?(?:{WORK})\b(?! (?:we|area|site|period)s?\b)"
_ASIDES = r"(?: (?:\w+ly|also|first|further|then|thus|therefore|hence|here|now|have|has|will|instead))*"
AUTHORS = rf"\b(?:we|(?-i:I)|the authors?|{THIS_WORK}){_ASIDES}"

NAME = r"[^\s,():;]*[A-Z][^\s,():;]*(?:(?: (?:of|for|and|with|from|in|to|via|the|as|on|&))* [A-Z\d][^\s,():;]*){0,8}"

# Verbs of general English with which findings are stated.
_CLAIMING = inflect("""
    affect alter appear benefit boost cause change decline decrease depend differ drive drove exceed experience explain
    favor favour gain harm help hinder influence inhibit limit lower match occur persist play predict prefer prevent
    promote protect raise respond rise rose shape slow speed support tend threaten vary worsen""")
_FINITE = frozenset(verb for verb in REPORTING_VERBS | _CLAIMING if not verb.endswith("ing")) - {"back", "based"}
_BEFORE_NOUNS = DETERMINERS | PREPOSITIONS | CONJUNCTIONS
_SUBORDINATE = re.compile(r"\b(?:that|which|who|whose|where)\b(?: \w+ly)?(?: can| may| are| is| were| was| have)? \S+")


def has_verb(clause: str) -> bool:
    """Whether a claim has got past its subject, and past what is said of that subject with "that" or "which"."""
    split = _SUBORDINATE.sub("", clause).split()
    return any(
        word in AUXILIARIES or (word in _FINITE and before.lower() not in _BEFORE_NOUNS and after not in ("of", "by"))
        for before, word, after in zip(split, split[1:], split[2:], strict=False)
    )


# These lean on an earlier sentence wherever they stand; the others only where they open one.
_LEANS = re.compile(
    r"(?i:\b(?:this|these|those|such(?! as)|our|the (?:proposed|above|former|latter|resulting|same(?!.* as ))|"
    r"aforementioned|the following)\b)"
)
_OPENS_LEANING = re.compile(
    r"(?i)(?:it|its|they|their|them|that|both|each|either|neither|other|otherwise|another|all|and|but|so|there|he|she|"
    r"the (?:two|three|four|five|six|first|second|third|other|last|final|method|model|approach|framework|system|"
    r"algorithm|results?|findings|data|sample|research))\b(?!-)"
)
_SELF = re.compile(rf"(?i)\b{THIS_WORK}\b|\bour\b")
_CONNECTIVE = (
    r"however|moreover|furthermore|further|therefore|thus|hence|instead|overall|here|herein|finally|first|second|"
    r"third|then|next|yet|still|also|as such|as a result|(?:taken )?together|(?:more )?\w+ly|for (?:example|instance)|"
    r"in (?:addition|comparison|conclusion|contrast|general|other words|particular|response|summary|turn)|"
    r"to (?:the best of )?our knowledge"
)
_POINTING = (  # "to address this gap", "building on these findings"
    r"(?:to|towards?|for|in|with|by|from|based|motivated|inspired|guided|given|\w+ing) [^,]{0,60}?"
    r"\b(?:this|these|such(?! as)|them|do so|that end|the (?:above|gap|issues?|problems?|challenges?))\b"
    r"(?:[^,]{0,60}, (?!\w+ing |which |and |or )|(?: \w+){0,2} (?=we ))"
)
_LEAD_IN = re.compile(
    rf"(?i)^(?:\(?\w\)\.? |\d\. |(?:{_CONNECTIVE}), |(?:thus|hence|therefore|here|yet|but) "
    rf"|in {THIS_WORK},? |{_POINTING})+"
)


def leans_back(headline: str) -> bool:
    return bool(_LEANS.search(headline) or _OPENS_LEANING.match(headline))


def opens_dangling(sentence: str) -> bool:
    """A sentence may speak of "this paper" and "our method", but not of "it" or "this problem"."""
    return leans_back(" ".join(_SELF.sub("we", sentence).split()[:5]))


def points_back(sentence: str) -> bool:
    return bool(_LEANS.search(_SELF.sub("we", sentence)))


def without_lead_in(sentence: str) -> str:
    """Without "To this end," and the like. What is left may start in lower case."""
    return _LEAD_IN.sub("", sentence) or sentence

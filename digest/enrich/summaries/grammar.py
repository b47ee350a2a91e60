"""How authors of any field speak of their work, as parts of patterns; and the little parsing that needs no tagger."""

import re

from digest.text.keys import term_words
from digest.text.vocabulary import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    REPORTING_VERBS,
    inflect,
)

_WORK = "paper|work|study|article|report|survey|review|research|thesis|note|chapter|manuscript|letter|trial|essay"
# "this paper", "the present study"
THIS_WORK = rf"(?:this|our|the (?:present|current)) (?:(?!of )[\w-]+ ){{0,2}}?(?:{_WORK})\b"
# "we therefore", "this paper first"
AUTHORS = rf"(?:we|(?-i:I)|{THIS_WORK})(?: (?:\w+ly|first|thus|therefore|hence|here|now|have|has|instead))*"
OWN_WORK = re.compile(
    rf"""(?i)\b(?: (?<!suppose\ )(?<!\bcan\ )(?<!\bdo\ )
      we\b(?!\ (?:have\ (?:\w+ly\ )?(?:seen|witnessed)|still|know|can't|cannot|lack|need|often|live))
    | (?-i:(?<![a-z]\ )I)\b | our\ (?:results|findings|aim|goal|objective|analysis|approach|method)\b
    | {THIS_WORK.replace(" ", "[ ]")}
    | (?:aims?|purpose|objective|question)\ (?:is|was)\b
)""",
    re.VERBOSE,
)
# Where authors never say "we", these speak of their own work. Where they do, of other people's.
IMPERSONAL_WORK = re.compile(
    r"""(?i)\b(?: the\ (?:study|paper|article|authors?)
    | (?:is|are|was|were)
      \ (?:presented|proposed|studied|investigated|examined|analy[sz]ed|shown|proved|demonstrated) )\b""",
    re.VERBOSE,
)
# These follow a finding, and are none: "Implications are discussed."
OUTLOOK = re.compile(
    r"""(?i)\b(?: discuss\w* | implications? | should | must | (?<!the\ )needs? | warrant\w* | hope | recommend\w*
    | advocate | paves? | calls?\ for | we\ expect | ought )\b""",
    re.VERBOSE,
)

# Verbs of general English with which findings are stated.
_CLAIMING = inflect("""
    act affect alter appear benefit bind boost cause change contribute decline decrease depend differ drive drove emerge
    exceed experience explain favor favour gain harm help hinder induce influence inhibit learn limit lower match occur
    persist play predict prefer prevent promote protect raise regulate respond rise rose shape slow speed support tend
    represent threaten vary worsen""")
FINITE = frozenset(verb for verb in REPORTING_VERBS | _CLAIMING if not verb.endswith("ing")) - {"back", "based"}
_BEFORE_NOUNS = DETERMINERS | PREPOSITIONS | CONJUNCTIONS
_RELATIVE = re.compile(r"\b(?:that|which|who|whose|where)\b(?: \w+ly)?(?: can| may| are| is| were| was| have)? \S+")


def has_verb(clause: str) -> bool:
    """Whether a clause has surely got past its subject, and past what "that" or "which" says of that subject."""
    split = _RELATIVE.sub("", clause).split()
    return any(
        word in AUXILIARIES
        or before.lower() == "we"
        or (word in FINITE and before.lower() not in _BEFORE_NOUNS and after not in ("of", "by"))
        for before, word, after in zip(split, split[1:], [*split[2:], ""], strict=False)
    )


_SELF = re.compile(rf"(?i)\b{THIS_WORK}")
_POINTS_BACK = re.compile(
    r"""(?i)\b(?: this | these | (?<!than\ )those(?!\ (?:who|with|of|in|that)) | such(?!\ as|\ that) | aforementioned
    | the\ (?:proposed|above|former|latter|resulting|following|same(?!.*\ as\ ))
    | all\ (?:two|three|four|five|six)(?!.*:) )\b""",
    re.VERBOSE,
)
_OPENS_LEANING = re.compile(
    r"""(?i)(?: it(?!\ (?:is|was)\ \w+\ that) | its | they | their | that | both | each | either | neither | others?
    | otherwise | another | and | but | or | so | he | she | such
    | the\ (?:two|three|four|first|second|third|other|last|final|method|model|approach|framework|system|algorithm)
    )\b(?!-)""",
    re.VERBOSE,
)


def points_back(text: str) -> bool:
    """A statement may speak of "this paper", but "this problem" needs an earlier sentence."""
    return bool(_POINTS_BACK.search(_SELF.sub("we", text)))


# Below a sentence on what was done, these can only mean the paper's own work.
_OWN_THING = re.compile(
    r"""(?ix) ^its?\b | \b(?:the\ (?:proposed|resulting))(?=\ )
    | \b(?:the|this|these)\ (?:method(?:ology)?|model|approach|framework|system|algorithm|technique|architecture|scheme
      |design)\b
    | \b(?:this|these)\ (?:results?|findings?|data|experiments|observations|analys[ie]s)(?=(?:\ \w+){1,2}\ that\ )"""
)


_POINTING = re.compile(r"(?i)\b(?:this|these|such)\ (?=(?P<words>[\w-]+(?: [\w-]+)?))")


def needs_another_sentence(text: str, shown: str, follows_work: bool) -> bool:
    """Whether it points at something that neither what is `shown` above it has named, nor its own earlier words."""

    def resolved(pointing: re.Match[str]) -> str:
        named = term_words(f"{shown} {text[: pointing.start()]}")
        pointed_at = [word for word in term_words(pointing["words"]) if word not in FUNCTION_WORDS]
        is_alone = pointing["words"].split()[0] in FINITE | AUXILIARIES  # "This makes …"
        return "some " if not is_alone and any(word in named for word in pointed_at) else pointing[0]

    if follows_work:
        text = _OWN_THING.sub("our work", text)
    text = _POINTING.sub(resolved, text)
    return opens_dangling(text) or points_back(text)


def opens_dangling(text: str) -> bool:
    return bool(_OPENS_LEANING.match(text)) or points_back(" ".join(_SELF.sub("we", text).split()[:5]))


_LEAD_IN = re.compile(
    rf"""(?i)^(?:
      \(?(?:\w|[iv]+)\)\.?\  | \d\.\  | [-•]\  | \[\w+\]\                                 # an item's number, or a tag
    | (?: however | moreover | furthermore | further | therefore | thus | hence | instead | overall | here | herein
        | finally | first | second | third | then | next | yet | still | also | nevertheless | nonetheless | besides
        | as\ such | as\ a\ result | (?:taken\ )?together | altogether | (?:more\ )?\w+ly | for\ (?:example|instance)
        | in\ (?:addition|comparison|conclusion|contrast|general|other\ words|particular|response|summary|sum|turn)
        | by\ contrast | to\ (?:the\ best\ of\ )?our\ knowledge
      ),\                                                                       # "However, "
    | (?: thus | hence | therefore | here | herein | then | yet | but )\        # "Here we"
    | in\ {THIS_WORK.replace(" ", "[ ]")}(?:,\ |\ (?=we\ |I\ ))                  # "In this paper, "
    | (?: to | towards? | for | in | with | by | from | based | motivated | inspired | given | \w+ing )\ [^,]{{0,60}}?
      \b(?: this | these | such(?!\ as) | them | do\ so | that\ end | the\ (?:above|gap|issues?|problems?) )\b
      (?: [^,]{{0,60}},\ (?!\w+ing\ |which\ |and\ |or\ ) | (?:\ \w+){{0,2}}\ (?=we\ ) )   # "To address this gap, "
    )+""",
    re.VERBOSE,
)


def without_lead_in(sentence: str) -> str:
    """Without "To this end," and the like. What is left may start in lower case."""
    return _LEAD_IN.sub("", sentence) or sentence

"""A word's key, which is the same in the singular and the plural, and in British and American spelling.

Everything that compares words starts from `word_key`. `verb_key`, `root` and `stem` each take more off that key. The
tables are patterns with their replacements, each applied once and in order. The site hands them to the browser, so
their syntax is both Python's and JavaScript's.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from Stemmer import Stemmer

from digest.text.words import words

Table = Sequence[tuple[str, str]]

# These fields are no plurals, as "antibiotics" is one: "economics" must not find everything economic.
_FIELDS = r"(?:..om|phys|genet|robot|dynam|mechan|statist|linguist|logist|polit|eth|opt|mat|electron|semant|graph)ics"
# Each ends in "s", and is no plural. "GPUs" is too short to be taken for a word like "virus".
_SINGULAR = rf"(?:.*(?:ss|..[^a]us|sis|itis|xis|{_FIELDS})|news|aids)$"
_SINGULAR_WITH_ES = r"bias|gas|lens|atlas|canvas|alias|pancreas"

SPELLINGS: Table = (
    (r"(?<=...[iy])s(?=ations?$|ers?$|ed$|ing$)", "z"),  # optimised
    (r"(?<=...[iy])(?<![acouvw]i)(?<!pri)(?<!romi)(?<!remi)(?<!erti)s(?=es?$)", "z"),  # optimise, but not precise
    (r"(?<=...)our(?=s?$|al$|ally$|ed$|ing$|hood|able$)", "or"),  # tumour
    (r"(?<=..[bt])re(?=s?$)", "er"),  # centre
    (r"(?<=.)ae(?=[cdmos].)|^ae(?=t)|^oe(?=[ds])|(?<=rrh)oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=l)", "e"),  # anaemia, oedema
    (r"(model|label|signal|channel|tunnel|travel|counsel|cancel|fuel)l(?=ing|ed|er|or)", r"\1"),  # modelling
    (r"(defen|offen|licen)c(?=es?$)", r"\1s"),
    (r"(analog|catalog|dialog|homolog)ue(?=s?$)", r"\1"),
    (r"^programme(?=s?$)", "program"),
    (r"^ageing$", "aging"),
    (r"^grey", "gray"),
    (r"^mould", "mold"),
    (r"sulph", "sulf"),
    (r"^artefact", "artifact"),
    (r"^aluminium$", "aluminum"),
)
PLURALS: Table = (
    (r"^mice$", "mouse"),
    (r"^children$", "child"),
    (r"^(wo)?men$", r"\1man"),
    (r"^(f|t|g)ee(t|th|se)$", r"\1oo\2"),
    (r"^(lea|hal|wol|cal|shel)ves$", r"\1f"),
    (r"(analy|paraly)zes$|(the|gno|^cri|metasta)ses$", r"\1\2sis"),  # analyses, hypotheses
    (r"^(matr|append)ices$", r"\1ix"),
    (r"^(ind|vert|cort)ices$", r"\1ex"),
    (r"^(larv|alg|formul|antenn|supernov|nebul|vertebr)ae$", r"\1a"),
    (r"^(fung|nucle|stimul|loc|radi|foc)i$", r"\1us"),
    (r"(bacteri|spectr|curricul|equilibri|strat)a$", r"\1um"),
    (r"^(criteri|phenomen|mitochondri|automat)a$", r"\1on"),
    (r"^corpora$", "corpus"),
    (r"(?<=..)ies?$", "y"),  # studies; and "movie", so that it meets "movies"
    (rf"(^(?:{_SINGULAR_WITH_ES})|ss|[^aeo]us|tomato|potato|mosquito|volcano|echo)es$", r"\1"),  # biases, viruses
    (r"(..x|.[cs]h)es?$", r"\1"),  # boxes; and "cache", so that it meets "caches"
    (rf"^(?!{_SINGULAR}|(?:{_SINGULAR_WITH_ES})$)(...+)s$", r"\1"),  # reefs, GPUs
)
# A short syllable keeps its "e" or doubles its last letter: "rated" comes from "rate", and "ratted" from "rat".
VERB_ENDINGS: Table = (
    (r"(?<=..)ied$", "y"),  # studied
    (r"^([^aeiou]*[aeiou][^aeiouwxy])(?:ed|ing)$", r"\1e"),  # tuning
    (r"(?<=..)([bdgmnprt])\1(?:ed|ing)$(?<!^added)(?<!^adding)", r"\1"),  # planning
    (r"([aeiouy].+|..[aeiouy])(?:(?<!e)ed|ing)$", r"\1"),  # bleaching
    (r"^(?![^aeiou]*[aeiou][^aeiouwxy]e$)(...+)e$", r"\1"),  # "nurse", so that it meets "nursing"
    (r"(?<=..[iy])z$", "s"),  # "denoising" was spelled with a "z" above
    (r"(?<=...[aeiou]l)l$", ""),  # controlled
)
DERIVATIONS: Table = (
    (r"(?<=.....)ly$", ""),  # quickly
    (r"(?<=...)ification$", "ify"),  # classification
    (r"(?<=..i)z(?:ation|er)$", "s"),  # optimization
    (r"(?<=...[ts])(?:ion|iv|or)$", ""),  # detection, detector
    (r"(?<=.....)(?:ment|ness|er|al)$", ""),  # alignment
    (r"(?<=.....)ics?$", ""),  # robotic
    (r"(?<=...[ae]n)cy?$", "t"),  # tolerance
    (r"(?<=......)at$", ""),  # hallucinate, which is "hallucinat" by now
    (r"(?<=...)([bdglmnprt])\1$", r"\1"),  # planner
)
ROOT: Table = (*SPELLINGS, *PLURALS, *VERB_ENDINGS, *DERIVATIONS)

# A longer abbreviation is seldom also a word, and is often written as one: "COVID", "Covid".
LONGEST_LOOKALIKE = 4

_STEMMER = Stemmer("english")
_CASED_WORD = re.compile(r"(?<!['’])[\w\u0300-\u036f]+|(?<=['’])(?!s\b)\w+")
_PATTERNS = {pattern: re.compile(pattern) for pattern, _ in ROOT}
_FINAL_E = re.compile(r"(?<=..[sx])e$")
_FINAL_S = re.compile(r"(?<=..[^s])s$")


@lru_cache(maxsize=300_000)
def word_key(word: str) -> str:
    """`word` is in lower case and without accents."""
    return _changed(_changed(word, SPELLINGS), PLURALS)


@lru_cache(maxsize=300_000)
def verb_key(word: str) -> str:
    """Also the same for "bleach", "bleached" and "bleaching"."""
    return _changed(word_key(word), VERB_ENDINGS)


@lru_cache(maxsize=300_000)
def root(word: str) -> str:
    """Also the same for "detect", "detector" and "detection"."""
    return _changed(verb_key(word), DERIVATIONS)


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The coarsest form, for comparing whole texts."""
    return str(_STEMMER.stemWord(word_key(word)))


def _changed(word: str, table: Table) -> str:
    for pattern, replacement in table:
        if _PATTERNS[pattern].search(word):  # far quicker than `sub`, and most patterns do not apply
            word = _PATTERNS[pattern].sub(replacement, word, count=1)
    return word


def term_words(text: str) -> list[str]:
    return list(map(word_key, words(text)))


def bare_name(name: str) -> str:
    """The same in the singular and the plural, with hyphens or without."""
    return "".join(term_words(name))


def key_words(text: str) -> list[str]:
    """The keys of a phrase. A short abbreviation stays in capitals: "POS" is not "poses", nor "AIDS" "aids"."""
    return [word for token in _CASED_WORD.findall(text) for word in _key_words(token)]


@lru_cache(maxsize=200_000)
def _key_words(token: str) -> list[str]:
    letters = token.removesuffix("s")
    if len(letters) <= LONGEST_LOOKALIKE and letters.isalpha() and sum(map(str.isupper, letters)) >= 2:
        return [letters.upper()]
    # The archive's format has the phrases of themes and topics without these endings.
    return [_FINAL_S.sub("", _FINAL_E.sub("", key)) for key in term_words(token)]

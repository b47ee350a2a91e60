"""English plurals, verb forms and spellings."""

import re
from functools import lru_cache

# Each ends in "s", and is no plural.
_SINGULAR = re.compile(r".*(?:ss|[^p]us|is|...ics)|news|series|species|lens|bias|gas|atlas|canvas|alias|corpus|campus")
_IRREGULAR = {"mice": "mouse", "children": "child", "men": "man", "women": "woman", "feet": "foot", "teeth": "tooth"}
_BRITISH = (
    (r"(?<=...[iy])s(?=ations?$|ers?$|e[ds]?$|ing$)", "z"),  # optimise
    (r"(?<=...)our(?=s?$|al$|ed$|ing$)", "or"),  # tumour
    (r"(?<=..[bt])re(?=s?$)", "er"),  # centre
    (r"(?<=.)ae(?=..)|^oe(?=[ds])|(?<=rrh)oe|(?<=^f)oe(?=t)", "e"),  # anaemia, oedema
)
# An ending, and what a base form has in its place.
_ENDINGS = (
    (r"(?<=..)s", ""),  # rats
    (r"(?<=..)ie[sd]", "y"),  # studies
    (r"(?:(?<=..[xzo])|(?<=[sc]h))es", ""),  # boxes
    (r"(?<=....)[sz]es", "sis"),  # analyses
    (r"(?<=....)ices", "ix"),  # matrices
    (r"(?<=...)ae", "a"),  # larvae
    (r"(?<=....)i", "us"),  # fungi
    (r"(?<=....[ir])a", "um"),  # bacteria
)
_VERB = re.compile(r"(?P<stem>.*[aeiouy].*)(?:(?<!e)ed|ing)")
# Such a word doubles its last letter before an ending: "rat" gives "ratted", so "rated" comes from "rate".
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


@lru_cache(maxsize=200_000)
def regular(word: str) -> str:
    """In American spelling, and in the singular if its plural follows no rule."""
    for british, american in _BRITISH:
        word = re.sub(british, american, word)
    return _IRREGULAR.get(word, word)


@lru_cache(maxsize=200_000)
def base_forms(word: str) -> frozenset[str]:
    """The word, and each word that it may be an inflection of."""
    if _SINGULAR.fullmatch(word):
        return frozenset([word])
    forms = {word, *(re.sub(f"{ending}$", base, word) for ending, base in _ENDINGS)}
    if word.endswith(("ses", "zes")) and _SINGULAR.fullmatch(singular := f"{word[:-3]}s"):  # viruses
        forms.add(singular)
    if verb := _VERB.fullmatch(word):
        stem = verb["stem"]
        forms.add(f"{stem}e")
        if not _SHORT_SYLLABLE.fullmatch(stem) and len(stem) > 2:
            forms.add(stem)
        if len(stem) > 3 and stem[-1] == stem[-2] and not re.fullmatch(r"[^aeiou]*[aeiou](?:ll|ss|ff)", stem):
            forms.add(stem[:-1])  # planning, but not filling
    return frozenset(forms)

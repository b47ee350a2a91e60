"""Which phrases can be a name, and how a name is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from digest.model import Theme, Work
from digest.text.abbreviations import Glossary
from digest.text.keys import key_words, stem
from digest.text.phrases import phrases
from digest.text.vocabulary import DATABASES, GENERAL_NOUNS, REPORTING_PHRASES
from digest.themes.outline import Outline, key_of
from digest.themes.usage import Usage, Use

# A name is a whole noun phrase: this share of its uses end their run of words, and this share start it.
ENDS_RUN = 0.3
STARTS_RUN = 0.25
# Below this keyness a phrase is a tool or a measure that papers mention in passing.
LEAST_KEYNESS = 0.15
# A word that the outline lacks is a term of art if those who use it are this often about it, and it is long: everyday
# words are short. A short one will do for papers that stand apart from all that the outline knows.
KEYNESS_ALONE, LONG_WORD = 0.4, 9
# A longer name gets its abbreviation back, as in "LLM agents"; or is one, where authors seldom spell it out.
LONGEST_SPELLED_OUT = 3
SPELLING_SAMPLE = 12
PLURAL_BONUS = 2
# A word gives way to a phrase, as "smoke" to "wildfire smoke", if this share of the papers with either have both.
SAME_PAPERS = 0.6

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b(?!['’])")
_GENERAL = frozenset(key_words(" ".join(GENERAL_NOUNS)))
# At the end of a name, these leave its subject the same. "Action" would not, after "vision-language".
_SAY_NO_MORE = frozenset(key_words("model method system approach task framework technique algorithm problem analysis"))
_NO_SUBJECTS = frozenset(key_of(phrase).lower() for phrase in DATABASES | REPORTING_PHRASES)
_ABBREVIATION_OR_CODE = re.compile(r"[A-Z]{3}|[a-z]\d")  # "NMDA", "p53"


def is_name(key: str, use: Use, outline: Outline, stands_apart: bool = False) -> bool:
    """Whether an editor would print it. An everyday word mixes meanings, so one word must be a term of art."""
    if use.ends_run < ENDS_RUN or use.starts_run < STARTS_RUN or len(key) < 3:
        return False
    if not _NO_SUBJECTS.isdisjoint([key.lower(), *key.lower().split()]):
        return False
    if key in outline.terms_of_art:
        return True
    if key in outline.weights or use.keyness < LEAST_KEYNESS or _GENERAL.issuperset(key.split()):
        return False
    is_noun = use.ends_run >= 2 * ENDS_RUN and not key.endswith(("ic", "ive", "al"))
    is_subject = is_noun and use.keyness >= KEYNESS_ALONE and (stands_apart or len(key) >= LONG_WORD)
    return " " in key or is_subject or bool(_ABBREVIATION_OR_CODE.search(key))


def without_vaguer_words(keys: Sequence[str], usage: Usage) -> list[str]:
    with_phrase: defaultdict[int, list[str]] = defaultdict(list)
    for key in (key for key in keys if " " in key):
        for row in usage.of(key).rows.tolist():
            with_phrase[row].append(key)

    def gives_way(word: str) -> bool:
        rows = usage.of(word).rows.tolist()
        shared = Counter(key for row in rows for key in with_phrase[row])
        return any(both >= SAME_PAPERS * (len(rows) + len(usage.of(key).rows) - both) for key, both in shared.items())

    return [key for key in keys if " " in key or not gives_way(key)]


def core_of(key: str) -> tuple[str, ...]:
    """The same for "video generation" and "video generation models", and for "watermarks" and "watermarking"."""
    split = key.split()
    if len(split) == 1:  # by itself, a stem would also join "person" and "personalization"
        return (key.removesuffix("ing").removesuffix("e"),)
    return tuple(map(stem, split[:-1] if len(split) > 2 and split[-1] in _SAY_NO_MORE else split))


def keys_of(subject: Theme, glossary: Glossary) -> tuple[str, ...]:
    """The archive may have a phrase in another spelling, its abbreviations in lower case, or no phrases at all."""
    capitals = {word.lower(): word for word in key_words(subject.subject)}
    phrases = map(key_words, subject.phrases or subject.subject.split(" and "))
    return tuple(
        glossary.spelled_out(" ".join(capitals.get(word, word) for word in phrase)) for phrase in phrases if phrase
    )


def as_name(phrase: str) -> str:
    phrase = phrase.rstrip("-")
    return phrase[0].upper() + phrase[1:] if phrase.split()[0].split("-")[0].islower() else phrase


def spelling(key: str, users: Sequence[Work], glossary: Glossary, outline: Outline) -> str:
    """As the papers that use the phrase write it. The outline knows better of "Crohn's" and of "genomics"."""
    listed = outline.terms_of_art.get(key, "")
    if "'" in listed or listed.endswith("ics"):
        return listed
    said = {variant: _spellings(variant, users[:SPELLING_SAMPLE]) for variant in glossary.spellings(key)}
    shorter = [variant for variant in said if said[variant] and variant != key]
    if len(key.split()) > LONGEST_SPELLED_OUT and shorter:
        usual = max(shorter, key=lambda variant: len(said[variant]))
        if not glossary.has_abbreviation(key) or len(said[usual]) > len(said[key]):
            return _usual(said[usual])
    return _usual(next(filter(None, said.values()), [key]))


def _spellings(key: str, users: Sequence[Work]) -> list[str]:
    """Titles capitalise every word, and definitions often do, so theirs count only where there is no other."""
    bare, natural, styled = key.replace(" ", ""), list[str](), list[str]()
    for work in users:
        for phrase in (p for k, p in phrases(work.title, work.abstract).items() if k.replace(" ", "") == bare):
            for text, place in zip(phrase.spellings, phrase.places, strict=True):
                is_styled = place < 0 or (phrase.is_abbreviated and _CAPITALISED.findall(text)[1:])
                (styled if is_styled else natural).append(text)
    return natural or [_CAPITALISED.sub(lambda word: word[0].lower(), text) for text in styled]


def _usual(spellings: Sequence[str]) -> str:
    """The commonest form, rather in the plural, and rather from authors who leave its last word in lower case."""
    counts = Counter(text.lower() for text in spellings)
    usual = max(counts, key=lambda form: (counts[form] * (PLURAL_BONUS if form.endswith("s") else 1), form))
    cased = Counter(text for text in spellings if text.lower() == usual)
    return max(cased, key=lambda text: (not re.split("[ -]", text)[-1].istitle(), cased[text], text))

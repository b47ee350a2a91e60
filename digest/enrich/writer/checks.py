"""Whether a model's text answers its task, and holds no link, nor a number or name that its source lacks."""

import re

from digest.text.keys import stem
from digest.text.vocabulary import FUNCTION_WORDS, GENERAL_NOUNS, STOP_WORDS
from digest.text.words import sentences, words

MOST_SENTENCES = 3
# A name may change its ending in another language, as "Finland" does in "Finlande".
SAME_START = 4
FEWEST_LETTERS = 6
# So many of the task's words in a row are an echo of it.
ECHO_WORDS = 5

_LINK_OR_MARKUP = re.compile(
    r"://|\bwww\.|\w\.(?:com|org|net|io|ai|edu|gov|co)\b|\.[a-z]+/|@\w|</?\w+[ >]|\]\(|[{}]", re.I
)
# A host with any other ending looks like "Node.js", and so it is judged as a name.
_DOTTED = re.compile(r"\w[\w-]*(?:\.[^\W\d]{2,})+")
# The model speaks of itself or of the request, not of the paper.
_REFUSAL = re.compile(
    r"""\bI(?:['’](?:m|d|ll) | \ (?:am|can|cannot|could|do|don|must|need|will|won|would|apologi[sz]e))\b
    | (?i:\b(?: sorry | as\ an\ (?:AI|assistant) | as\ a\ language\ model | (?:your|that|this)\ request
    | please\ (?:provide|share) | (?:cannot|can['’]t|unable\ to)\ (?:assist|comply|fulfill?) )\b)""",
    re.VERBOSE,
)
_AS_THE_AUTHORS = frozenset({"we", "our"})
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_COUNTING = words("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen""")
_TENS = words("twenty thirty forty fifty sixty seventy eighty ninety")
_VALUES = {word: str(n) for n, word in enumerate(_COUNTING, 2)} | {word: f"{n}0" for n, word in enumerate(_TENS, 2)}
# By stem, so that "doubles" and "millions" count too.
_OTHER_AMOUNTS = frozenset(
    map(
        stem,
        words("hundred thousand million billion trillion dozen twice double triple quadruple half halve third quarter"),
    )
)
_TOKEN = re.compile(r"[^\W_]+")
_ORDINARY_ENDING = re.compile(r"(?:[^su]s|ing|ed|ly|er|al|ion|ive|ment|ity|ic)$")
# These write every noun with a capital, so only two in a row look like a name.
_CAPITALISE_NOUNS = {"german", "deutsch", "de", "luxembourgish", "lb"}


def is_no_answer(text: str, task: str, source: str, is_headline: bool) -> bool:
    """What small models give instead: "...", the task again, half a sentence, or a line of the source."""
    said = words(text)
    if sum(map(str.isalpha, text)) < FEWEST_LETTERS or not _runs(said).isdisjoint(_runs(words(task))):
        return True
    is_broken_off = text[-1].isalpha() and said[-1] in FUNCTION_WORDS
    is_a_copy = " ".join(words(sentences(text)[0])) in " ".join(words(source))
    return not is_headline and (is_broken_off or is_a_copy)


def _runs(said: list[str]) -> set[tuple[str, ...]]:
    return {tuple(said[start : start + ECHO_WORDS]) for start in range(len(said) - ECHO_WORDS + 1)}


def is_faithful(text: str, source: str, language: str) -> bool:
    split = sentences(text)
    if not 0 < len(split) <= MOST_SENTENCES or _LINK_OR_MARKUP.search(text) or _REFUSAL.search(text):
        return False
    if any(dotted.lower() not in source.lower() for dotted in _DOTTED.findall(text)):
        return False
    is_english = language.lower() in ("english", "en")
    if is_english and not _AS_THE_AUTHORS.isdisjoint(words(text)):
        return False
    known = set(words(source))
    starts = {word[:SAME_START] for word in known}
    names = (name.lower() for sentence in split for name in _names(sentence, is_english, language.lower()))
    return _numbers(text) <= _numbers(source) and all(
        stem(words(name)[0]) in map(stem, known) if is_english else words(name)[0][:SAME_START] in starts
        for name in names
    )


def _numbers(text: str) -> set[str]:
    """With a point or a comma alike, since languages differ on them."""
    figures = {re.sub(r"[.,](?=\d{3}\b)", "", number).replace(",", ".") for number in _NUMBER.findall(text)}
    said = [word.removesuffix("fold") for word in words(text)]
    return figures | {_VALUES[word] for word in said if word in _VALUES} | _OTHER_AMOUNTS.intersection(map(stem, said))


def _names(sentence: str, is_english: bool, language: str) -> list[str]:
    tokens = _TOKEN.findall(sentence)
    in_title_case = sum(token[0].isupper() for token in tokens) > 0.6 * len(tokens)
    found = []
    for place, token in enumerate(tokens):
        if any(map(str.isupper, token[1:])):
            is_name = True
        elif language in _CAPITALISE_NOUNS:
            is_name = place > 1 and token.istitle() and tokens[place - 1].istitle()
        elif place == 0 or in_title_case:  # here a capital says nothing
            is_name = is_english and token.istitle() and not _is_ordinary(token.lower())
        else:
            is_name = token.istitle()
        if is_name:
            found.append(token)
    return found


def _is_ordinary(word: str) -> bool:
    return word in STOP_WORDS or word in GENERAL_NOUNS or bool(_ORDINARY_ENDING.search(word))

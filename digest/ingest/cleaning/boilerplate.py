"""Finds what is no abstract by its repeating: a text under several titles, or a sentence that many abstracts end in."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from digest.model import Entry, Record
from digest.text.keys import stem
from digest.text.vocabulary import GENERAL_NOUNS, STOP_WORDS
from digest.text.words import sentences, words

# Text is shared if so many works have it. In a large dump chance repeats a sentence too, so more are needed.
FEWEST_WORKS, SHARE_OF_WORKS, SURELY = 3, 0.05, 12
# Sentences are compared by runs of words, since a notice may name each journal. It has this share of shared runs.
RUN, SHARED_RUNS = 4, 0.5
SENTENCES_AT_AN_END = 6
# In a dump of fewer works, only a notice of so many words is beyond chance.
SMALL_DUMP, LONG_NOTICE = 5, 20

_AUTHORS_VOICE = re.compile(r"\b(?:we|our|results?|experiments?|findings|code|data(?:sets?)?|conclusions?)\b|://", re.I)


def without_boilerplate(entries: Sequence[Entry]) -> list[Entry]:
    records = [entry for entry in entries if isinstance(entry, Record) and entry.abstract]
    titles = defaultdict(set)
    for record in (record for record in records if record.title):
        titles[record.abstract].add("".join(words(record.title or "")))
    works = {record.title or record.abstract: record.abstract or "" for record in records}
    counts = Counter(run for text in works.values() for run in {r for s in _ends(text) for r in _runs(s)})
    fewest = min(SURELY, max(FEWEST_WORKS, SHARE_OF_WORKS * len(works)))
    shared = {run for run, count in counts.items() if count >= fewest}
    fewest_words = LONG_NOTICE if len(works) < SMALL_DUMP else 0

    def cleaned(record: Record) -> Record:
        if record.title and len(titles[record.abstract]) >= FEWEST_WORKS:
            return replace(record, abstract=None)
        return replace(record, abstract=_trimmed(record.abstract or "", shared, fewest_words)) if shared else record

    return [cleaned(entry) if isinstance(entry, Record) and entry.abstract else entry for entry in entries]


def _ends(text: str) -> list[str]:
    split = sentences(text)
    return [s for s in (*split[:2], *split[2:][-SENTENCES_AT_AN_END:]) if not _AUTHORS_VOICE.search(s)]


def _runs(sentence: str) -> list[int]:
    split = words(re.sub(r"\d+", "0", sentence))
    return [hash(tuple(split[start : start + RUN])) for start in range(len(split) - RUN + 1)]


def _trimmed(text: str, shared: set[int], fewest_words: int) -> str:
    def is_shared(sentence: str) -> bool:
        runs = [] if _AUTHORS_VOICE.search(sentence) else _runs(sentence)
        return bool(runs) and sum(run in shared for run in runs) >= SHARED_RUNS * len(runs)

    split = sentences(text)
    start = next((place for place, sentence in enumerate(split) if not is_shared(sentence)), None)
    if start is None:
        return text
    end = next(place for place in range(len(split), 0, -1) if not is_shared(split[place - 1]))
    own = text[text.index(split[start]) : text.rindex(split[end - 1]) + len(split[end - 1])]
    before, after = " ".join(split[:start]), " ".join(split[end:])
    # Abstracts often open alike, so what goes from the start is long, or has the figures of a citation.
    fewest_before = fewest_words if re.search(r"\d", before) else LONG_NOTICE
    if not (before or after):
        return text
    if len(before.split()) < fewest_before or is_on_the_subject(before, own):
        own = f"{before} {own}"
    if len(after.split()) < fewest_words or is_on_the_subject(after, own):
        own = f"{own} {after}"
    return own.strip()


def is_on_the_subject(part: str, text: str) -> bool:
    """Whether a fifth of the part's content words are in the text."""
    own, others = ({stem(w) for w in words(t) if w not in STOP_WORDS and w not in GENERAL_NOUNS} for t in (part, text))
    return len(own & others) * 5 >= len(own)

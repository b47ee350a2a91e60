"""All that is worked out from one paper's text alone. The archive's index keeps it, so that this is done once."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from digest.archive.index import Index
from digest.model import Work
from digest.text.abbreviations import Glossary
from digest.text.phrases import phrases
from digest.text.terms import term_weights
from digest.themes.outline import Outline
from digest.themes.usage import ABOUT, code_of, phrase_row

Weights = NDArray[np.void]

# A term's hash, and its frequency before it is weighted by rarity.
CELL = np.dtype([("term", "<i4"), ("weight", "<f4")])
STRONGEST_CELL, STRONGEST_TERMS, STRONGEST_COLUMNS = np.dtype([("term", "<i4"), ("weight", "<f2")]), 40, 2**18


def analyse(work: Work, outline: Outline) -> dict[str, bytes]:
    rows = {"weights": weights_row(work), "strongest": strongest_row(work), "terms": _terms_row(outline, work)}
    return rows | {"phrases": phrase_row(work), "subjects": _subjects_row(work)}


@lru_cache(maxsize=1)
def weights_row(work: Work) -> bytes:
    """A text without terms gets a blank one, so that it still has a direction."""
    return np.fromiter((term_weights(work.text) or {0: 1.0}).items(), CELL).tobytes()


def strongest_row(work: Work) -> bytes:
    """The most frequent terms, in a row of fixed length. Older papers keep only this, to be found as related."""
    weights = np.frombuffer(weights_row(work), CELL)
    strongest = weights[np.argsort(-weights["weight"], kind="stable")[:STRONGEST_TERMS]]
    row = np.zeros(STRONGEST_TERMS, STRONGEST_CELL)
    row["term"][: len(strongest)] = strongest["term"] % STRONGEST_COLUMNS
    row["weight"][: len(strongest)] = strongest["weight"]
    return row.tobytes()


def _terms_row(outline: Outline, work: Work) -> bytes:
    return json.dumps([outline.version, outline.terms_of(work)]).encode()


def _subjects_row(work: Work) -> bytes:
    return json.dumps([key for key, p in phrases(work.title, work.abstract).items() if p.chance >= ABOUT]).encode()


def rows_of(index: Index, works: Sequence[Work], part: str, row_of: Callable[[Work], bytes]) -> list[bytes]:
    """One part of each work's analysis, which is worked out and kept where it is missing."""
    keys = [work.text_key for work in works]
    found = index.analysed(part, keys)
    for key, work in zip(keys, works, strict=True):
        if key not in found:
            found[key] = row_of(work)
            index.keep_analysis(key, {part: found[key]})
    return [found[key] for key in keys]


def weights_of(index: Index, works: Sequence[Work]) -> list[Weights]:
    return [np.frombuffer(row, CELL) for row in rows_of(index, works, "weights", weights_row)]


def terms_of(index: Index, works: Sequence[Work], outline: Outline) -> list[dict[str, float]]:
    """How much each uses the outline's terms."""
    stored = [json.loads(row) for row in rows_of(index, works, "terms", partial(_terms_row, outline))]
    if any(version != outline.version for version, _ in stored):  # the operator has changed the subjects
        index.forget_analyses("terms", but_latest=0)
        return terms_of(index, works, outline)
    return [terms for _, terms in stored]


def candidates(index: Index, works: Sequence[Work], glossary: Glossary) -> list[str]:
    """The phrases that any of these papers is about."""
    keys = {key for row in rows_of(index, works, "subjects", _subjects_row) for key in json.loads(row)}
    return sorted({code_of(key): key for key in sorted(map(glossary.spelled_out, keys))}.values())

"""What grouping knows of each text in the day's pool."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from digest.archive.index import Index
from digest.config.home import Home
from digest.model import Paper, content_hash
from digest.text.abbreviations import Glossary, defined_terms
from digest.text.terms import term_weights
from digest.themes.outline import Outline, load_outline
from digest.themes.semantic import SentenceEncoder
from digest.themes.usage import candidates, phrase_row

Weights = NDArray[np.void]

_CELL = np.dtype([("term", "<i4"), ("weight", "<f8")])


@dataclass(frozen=True)
class Features:
    weights: Mapping[str, Weights]  # by text
    vectors: Mapping[str, NDArray[np.float16]]  # by text, for the semantic method
    terms: Mapping[str, Mapping[str, float]]  # by text, the outline's terms that it uses
    phrases: Mapping[str, bytes]  # by paper
    outline: Outline
    glossary: Glossary
    candidates: Sequence[str]  # the phrases that a new theme may be named for


def features_of(papers: Sequence[Paper], context: Sequence[Paper], index: Index, home: Home) -> Features:
    """`papers` are to be grouped; they may be published already."""
    texts, settings = [paper.text for paper in (*papers, *context)], home.config.themes
    vectors = SentenceEncoder(settings.model, home.root, home.cache)(texts) if settings.method == "semantic" else {}
    rows = index.phrase_rows_of(paper.id for paper in (*papers, *context))
    rows |= {paper.id: phrase_row(paper) for paper in (*papers, *context) if paper.id not in rows}
    unpublished = [paper for paper in papers if not index.paper(paper.id)]
    defined = [(*pair, 1) for paper in unpublished for pair in defined_terms(paper.text)]
    glossary = Glossary([*index.definitions(), *defined])
    outline = load_outline(home.subjects)
    terms = _outline_terms([*papers, *context], outline, index)
    return Features(kept_weights(index, texts), vectors, terms, rows, outline, glossary, candidates(papers, glossary))


def _outline_terms(papers: Sequence[Paper], outline: Outline, index: Index) -> dict[str, Mapping[str, float]]:
    """A source's own categories count as a last sentence."""
    read = {paper.text: ". ".join((paper.text, *paper.categories)) for paper in papers}
    known_terms = content_hash(repr((list(outline.weights), list(outline.terms_of_art))).encode())
    kept = index.kept_for_pool("terms", read.values(), lambda t: json.dumps(outline.terms_in(t)).encode(), known_terms)
    return {text: json.loads(kept[with_categories]) for text, with_categories in read.items()}


def weigh(text: str) -> Weights:
    """A text without terms gets a blank one, so that it still has a direction."""
    return np.fromiter((term_weights(text) or {0: 1.0}).items(), _CELL)


def kept_weights(index: Index, pool: Iterable[str]) -> dict[str, Weights]:
    kept = index.kept_for_pool("weights", pool, lambda text: weigh(text).tobytes())
    return {text: np.frombuffer(data, _CELL) for text, data in kept.items()}

"""The papers that are grouped together, and how well each subject or phrase fits each of them.

For a paper p, a term t of the outline and a subject s:

    idf(t)         = sqrt(log((papers + 10) / (1 + papers that use t)))
    own(p, s)      = sum over the terms t of s:  (1 + log uses(p, t)) * idf(t) * weight(t, s) / sqrt(subjects with t)
    evidence(p, s) = (1 - FROM_NEIGHBOURS) * own(p, s) + FROM_NEIGHBOURS * mean of own(q, s) over p's neighbours q
    fit(p, s)      = evidence(p, s) / evidence(p, its best broad subject)

Each paper's `own` is scaled to about unit length first. Neighbours are nearest by TF-IDF (space.py). A broad subject
also has the evidence of the narrow ones within it. So the best broad subject has a fit of 1, and a narrow one has a
little more where it makes up most of that.
"""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from digest.archive.index import Index
from digest.config.home import Home
from digest.model import Paper
from digest.text.abbreviations import Glossary, defined_terms
from digest.themes.analysis import rows_of, terms_of, weights_of
from digest.themes.names import as_name, spelling
from digest.themes.outline import load_outline
from digest.themes.semantic import SentenceEncoder
from digest.themes.space import Points, Terms, embed, neighbour_graph
from digest.themes.usage import Rows, Usage, Values, phrase_row

# How far neighbours are found by the whole text, rather than by the outline's terms in it.
WHOLE_TEXT = 0.7
FROM_NEIGHBOURS = 0.7
# Neighbours are discounted by up to this much for a subject of which the paper has no term.
DISCOUNT = 0.9
# Added to the length of a paper's own evidence, so that one passing word is not scaled up to certainty.
SMOOTHING = 1.5
# A broad subject has the evidence of its best part, and this share of its other parts'.
OTHER_PARTS = 0.5
# A narrow subject fits better than its broad one if it has this share of that one's evidence.
NARROW_SHARE = 0.35
# Below this much evidence for any subject, all of a paper's fits shrink with it.
SURE_EVIDENCE = 0.27
# What is left of the evidence for a subject that does not go with the categories which the source gave.
OTHER_CATEGORY = 0.35
# A field counts in full if it has this share of the largest field's papers. A rarer one counts at least half.
USUAL_FIELD, RARE_FIELD = 0.2, 0.5
KEYWORDS = 6


class Pool:
    def __init__(self, papers: Sequence[Paper], index: Index, home: Home) -> None:
        self.papers, self.size, self.outline = papers, len(papers), load_outline(home.subjects)
        self.index = index
        stored = index.known_ids(paper.id for paper in papers)
        unpublished = [paper for paper in papers if paper.id not in stored]
        glossary = Glossary(
            [*index.definitions(), *((*pair, 1) for p in unpublished for pair in defined_terms(p.text))]
        )
        self.usage = Usage(rows_of(index, papers, "phrases", phrase_row), glossary)
        self._terms = terms_of(index, papers, self.outline)
        self.broad = self.outline.broad
        by_terms_of_art, by_words = self._own_evidence()
        evidence = by_terms_of_art + by_words
        is_semantic = home.config.themes.method == "semantic"
        sentence_vectors = SentenceEncoder(home)([paper.text for paper in papers]) if is_semantic else None
        by_text = embed(Terms(weights_of(index, papers)).matrix, sentence_vectors)
        by_terms = normalize(np.hstack([evidence, self._of_broad_subjects(evidence)]))
        own = normalize(np.hstack([by_text * WHOLE_TEXT**0.5, by_terms * (1 - WHOLE_TEXT) ** 0.5]))
        self.graph = neighbour_graph(own)
        self.points: Points = normalize(own + self.graph @ own)
        own_evidence = by_terms_of_art + by_words * self._trust_in_words(by_terms_of_art)
        own_evidence *= self._trust_in_fields(own_evidence)
        own_evidence[np.array([self.outline.ruled_out_by(paper.categories) for paper in papers])] *= OTHER_CATEGORY
        self.own: Values = own_evidence / (np.linalg.norm(own_evidence, axis=1, keepdims=True) + SMOOTHING)

    def _own_evidence(self) -> tuple[Values, Values]:
        """For each paper and subject: from terms of art, and from everyday words."""
        uses = (vectorizer := DictVectorizer()).fit_transform([terms or {"": 1} for terms in self._terms])
        idf = np.log((self.size + 10) / (1 + uses.getnnz(axis=0))) ** 0.5
        term_weights = np.zeros((len(idf), len(self.outline.subjects)))
        for row, term in enumerate(vectorizer.feature_names_):
            weights = self.outline.weights.get(term, {})
            term_weights[row, list(weights)] = [weight * idf[row] / len(weights) ** 0.5 for weight in weights.values()]
        uses.data = 1 + np.log(uses.data)
        is_of_art = np.array([[term in self.outline.terms_of_art] for term in vectorizer.feature_names_])
        return uses @ (term_weights * is_of_art), uses @ (term_weights * ~is_of_art)

    def _trust_in_words(self, by_terms_of_art: Values) -> Values:
        """How far everyday words count for each subject. "Composition" means little where no term of art agrees.

        They count in full once the paper and its neighbours have 0.4 of their terms of art in the broad subject. With
        none they count half, and less if the subject's field has under a fifth of the pool.
        """
        own = normalize(self._of_broad_subjects(by_terms_of_art))
        fields = np.unique([subject.field for subject in self.outline.subjects], return_inverse=True)[1]
        of_fields = np.bincount(fields, own.sum(axis=0))
        at_least = 0.5 * (5 * of_fields / (of_fields.sum() or 1)).clip(0.2, 1)[fields]
        return np.asarray(((own + self.graph @ own) / 0.4).clip(at_least, 1)[:, self.broad])

    def _trust_in_fields(self, evidence: Values) -> Values:
        """How far each subject's evidence counts. In a digest of astronomy, a subject of biology needs far more."""
        fields = np.unique([subject.field for subject in self.outline.subjects], return_inverse=True)[1]
        papers = np.bincount(fields, normalize(evidence**2, "l1").sum(axis=0)) + 1
        return np.asarray((papers / papers.max() / USUAL_FIELD).clip(RARE_FIELD, 1)[fields])

    def _of_broad_subjects(self, evidence: Values) -> Values:
        best, total = np.zeros((2, *evidence.T.shape))
        for broad, own in zip(self.broad, np.ascontiguousarray(evidence.T), strict=True):
            best[broad] = np.maximum(best[broad], own)
            total[broad] += own
        return np.asarray(best + OTHER_PARTS * (total - best)).T

    def subject_fits(self, without: Collection[int] = ()) -> Values:
        """For each paper, and each subject of the outline."""
        own = self.own.copy()
        own[:, list(without)] = 0
        evidence = (1 - FROM_NEIGHBOURS) * own + FROM_NEIGHBOURS * (self.graph @ own)
        discount = DISCOUNT * own.max(axis=1, keepdims=True)
        broad = self._of_broad_subjects(evidence) * (1 - discount * (self._of_broad_subjects(own) == 0))
        evidence *= (1 - discount * (own == 0)) / NARROW_SHARE
        narrow = np.minimum(evidence, 0.9 * broad[:, self.broad] + 0.1 * evidence)
        fits = np.where([bool(subject.within) for subject in self.outline.subjects], narrow, broad)
        fits[:, list(without)] = 0
        return np.asarray(fits / broad.max(axis=1, keepdims=True).clip(min=SURE_EVIDENCE))

    def phrase_fit(self, keys: Sequence[str]) -> Values:
        """A paper with a chance of one in four of being about a phrase fits it better than any subject."""
        chances = self.usage.of(*keys).dense(self.size)
        sureness = (4 * chances).clip(max=1)
        return np.asarray(1.25 * sureness + 0.2 * chances + 0.9 * (self.graph @ sureness))

    def name_for(self, key: str) -> str:
        users = [self.papers[row] for row in self.usage.of(key).likeliest_first]
        return as_name(spelling(key, users, self.usage.glossary, self.outline))

    def keywords(self, members: Rows, name: str) -> tuple[str, ...]:
        """The terms of art that these papers share, and that the others seldom use."""
        everywhere = Counter(term for terms in self._terms for term in terms)
        shared = Counter(term for row in members for term in self._terms[row] if term in self.outline.terms_of_art)
        ranked = sorted(shared, key=lambda term: (-(shared[term] ** 2) / everywhere[term], term))
        spelled = (self.outline.terms_of_art[term] for term in ranked if shared[term] > 1)
        return tuple(term for term in spelled if term.lower() not in name.lower())[:KEYWORDS]

"""The papers that are grouped together, and how well each subject or phrase fits each of them.

A fit of 1 is that of a paper's best broad subject. A narrow subject has more where it says most of that.
"""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from digest.model import Paper
from digest.themes.features import Features
from digest.themes.names import as_name, spelling
from digest.themes.space import Points, Terms, embed, neighbour_graph
from digest.themes.usage import Rows, Usage, Values

# How far neighbours are found by the whole text, rather than by the outline's terms in it.
WHOLE_TEXT = 0.7
# How far a paper's subject is told by its neighbours, so that one stray term misplaces nothing.
FROM_NEIGHBOURS = 0.7
# Neighbours are doubted by up to this much where the paper has nothing of their subject, and is clear about its own.
DOUBT = 0.9
# Evidence of this strength, about that of one passing word, is half believed.
FAINT_EVIDENCE = 1.5
# Everyday words count in full where terms of art bear them out this far, and for the second share where none does;
# for less still, if the subject's field has less than the third share of the pool.
BORNE_OUT, WORDS_ALONE, MAIN_FIELD = 0.4, 0.5, 0.2
# A broad subject has the evidence of its best part, and this share of its other parts'.
OTHER_PARTS = 0.5
# A narrow subject fits better than its broad one if it has this share of that one's evidence.
NARROW_SHARE = 0.35
FIELD_FIT = 0.8
# Below this much evidence for any subject, all of a paper's fits shrink with it.
SURE_EVIDENCE = 0.27
# A paper with this chance of being about a phrase fits it better than any subject of the outline.
SURELY_ABOUT, PHRASE_FIT, NEIGHBOURS_FIT = 0.25, 1.25, 0.9
KEYWORDS = 6


class Pool:
    def __init__(self, papers: Sequence[Paper], features: Features) -> None:
        self.papers, self.size, self.outline = papers, len(papers), features.outline
        self.usage = Usage((features.phrases[paper.id] for paper in papers), features.glossary)
        self._terms = [features.terms[paper.text] for paper in papers]
        self._broad = np.array([self.outline.places[(s.within or s.name).lower()] for s in self.outline.subjects])
        self._field = np.array([self.outline.lineage(place)[-1] for place in range(len(self._broad))])
        by_terms_of_art, by_words = self._own_evidence()
        evidence = by_terms_of_art + by_words
        vectors = np.array([features.vectors[p.text] for p in papers], np.float64) if features.vectors else None
        by_text = embed(Terms([features.weights[paper.text] for paper in papers]).matrix, vectors)
        by_terms = normalize(np.hstack([evidence, self._of_broad_subjects(evidence)]))
        own = normalize(np.hstack([by_text * WHOLE_TEXT**0.5, by_terms * (1 - WHOLE_TEXT) ** 0.5]))
        self.graph = neighbour_graph(own)
        self.points: Points = normalize(own + self.graph @ own)
        self._evidence = by_terms_of_art + by_words * self._belief(by_terms_of_art)

    def _own_evidence(self) -> tuple[Values, Values]:
        """For each paper and subject: from terms of art, and from everyday words.

        A term tells less the more papers use it, and the more subjects list it.
        """
        uses = (vectorizer := DictVectorizer()).fit_transform([terms or {"": 1} for terms in self._terms])
        rarity = np.log((self.size + 10) / (1 + uses.getnnz(axis=0))) ** 0.5
        tells = np.zeros((len(rarity), len(self.outline.subjects)))
        for row, term in enumerate(vectorizer.feature_names_):
            weights = self.outline.weights.get(term, {})
            tells[row, list(weights)] = [weight * rarity[row] / len(weights) ** 0.5 for weight in weights.values()]
        uses.data = 1 + np.log(uses.data)
        is_of_art = np.array([[term in self.outline.terms_of_art] for term in vectorizer.feature_names_])
        return uses @ (tells * is_of_art), uses @ (tells * ~is_of_art)

    def _belief(self, by_terms_of_art: Values) -> Values:
        """How far everyday words count for each subject. "Composition" means little where no term of art agrees."""
        own = normalize(self._of_broad_subjects(by_terms_of_art))
        of_fields = np.bincount(self._field, own.sum(axis=0))
        at_least = WORDS_ALONE * (of_fields / (MAIN_FIELD * of_fields.sum() or 1)).clip(0.2, 1)[self._field]
        return np.asarray(((own + self.graph @ own) / BORNE_OUT).clip(at_least, 1)[:, self._broad])

    def _of_broad_subjects(self, evidence: Values) -> Values:
        best, total = np.zeros_like(evidence.T), np.zeros_like(evidence.T)
        for place, (broad, own) in enumerate(zip(self._broad, evidence.T, strict=True)):
            best[broad] = np.maximum(best[broad], own)
            total[broad] += evidence[:, place]
        return np.asarray(best + OTHER_PARTS * (total - best)).T

    def subject_fits(self, without: Collection[int] = ()) -> Values:
        """For each paper, and each subject and field of the outline."""
        own = self._evidence / (np.linalg.norm(self._evidence, axis=1, keepdims=True) + FAINT_EVIDENCE)
        own[:, list(without)] = 0
        evidence = (1 - FROM_NEIGHBOURS) * own + FROM_NEIGHBOURS * (self.graph @ own)
        broad, own_broad = self._of_broad_subjects(evidence), self._of_broad_subjects(own)
        doubt = DOUBT * own.max(axis=1, keepdims=True)
        broad *= 1 - doubt * (own_broad == 0)
        evidence *= 1 - doubt * (own == 0)
        narrow = np.minimum(evidence / NARROW_SHARE, 0.9 * broad[:, self._broad] + 0.1 * evidence / NARROW_SHARE)
        fits = np.where([bool(subject.within) for subject in self.outline.subjects], narrow, broad)
        for field in range(self.outline.first_field, len(self.outline.subjects)):
            fits[:, field] = FIELD_FIT * broad[:, self._field == field].max(axis=1)
        fits[:, list(without)] = 0
        return np.asarray(fits / broad.max(axis=1, keepdims=True).clip(min=SURE_EVIDENCE))

    def phrase_fit(self, keys: Sequence[str]) -> Values:
        chances = self.usage.of(*keys).dense(self.size)
        sureness = (chances / SURELY_ABOUT).clip(max=1)
        return np.asarray(PHRASE_FIT * sureness + 0.2 * chances + NEIGHBOURS_FIT * (self.graph @ sureness))

    def name_for(self, key: str) -> str:
        users = [self.papers[row] for row in self.usage.of(key).likeliest_first]
        return as_name(spelling(key, users, self.usage.glossary, self.outline))

    def keywords(self, members: Rows, name: str) -> tuple[str, ...]:
        """The terms of art that these papers share, and that the others seldom use."""
        everywhere = Counter(term for terms in self._terms for term in terms)
        shared = Counter(term for row in members for term in self._terms[row] if term in self.outline.terms_of_art)
        telling = sorted(shared, key=lambda term: (-(shared[term] ** 2) / everywhere[term], term))
        spelled = (self.outline.terms_of_art[term] for term in telling if shared[term] > 1)
        return tuple(term for term in spelled if term.lower() not in name.lower())[:KEYWORDS]

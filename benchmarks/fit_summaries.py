"""Fits `digest/enrich/summaries/weights.json` to titles, summaries and labelled sentences of every field at hand.

Usage: python -m benchmarks.fit_summaries

Held out are the last papers of each file in `fields/`, all of Hugging Face's, SciTLDR's dev part and a quarter of
CSAbstruct.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.data import FIELDS, HELD_OUT, TITLED, field, titled
from benchmarks.headlines import share_of_title
from benchmarks.summary_keys import csabstruct, rouge_1, scitldr
from digest.enrich.summaries.headline import BACKGROUND, LIMIT, candidates, headline_features
from digest.enrich.summaries.ranker import WEIGHTS, Features, features_of
from digest.enrich.summaries.sentences import Abstract
from digest.enrich.summaries.takeaway import shown_part
from digest.text.vocabulary import GENERAL_NOUNS, STOP_WORDS
from digest.text.words import words

# What a hundred characters must be worth, as a share of the title's words.
LENGTH_COST = 0.01
# What it is worth that a headline says plainly what was made, and that it is where the authors say what they did.
PLAINLY_MADE, OPENS_OWN_WORK = 0.1, 0.06
# What a sentence of each role is worth as a takeaway, in ROUGE-1; and what such an example counts beside SciTLDR's.
WHAT_WAS_DONE = {"objective": 0.25, "aim": 0.25, "method": 0.12, "methods": 0.12, "conclusion": 0.05}
ROLES_WEIGHT = 0.25
# A main result has this share of its words in the other of the two parts.
MAIN_RESULT = {"results": 0.25, "conclusion": 0.6}
# What a structured abstract's sentence counts beside CSAbstruct's.
STRUCTURED_WEIGHT = 0.3
# A finding's score is its log-odds of being a result, and this share of those of being a main one.
SUBSTANCE = 0.5
_NOT_SUBSTANCE = re.compile("has |lateness|is |opens the|sentences after|section")
# A cue word is one that this share of the abstracts have in each of so many collections: it belongs to no field.
CUE_SHARE, CUE_COLLECTIONS = 0.01, 5


def _openings(abstract: Abstract) -> set[str]:
    return {"_".join(words(shown_part(sentence)[:80])[:2]) for sentence in abstract.sentences}


def cue_words(found: Sequence[Sequence[tuple[Abstract, str]]]) -> set[str]:
    common: Counter[str] = Counter()
    for papers in found:
        counts = Counter(
            word for abstract, _ in papers for word in {*abstract.text.lower().split(), *_openings(abstract)}
        )
        common.update(word for word, count in counts.items() if count >= CUE_SHARE * len(papers))
    return {word for word, count in common.items() if count >= CUE_COLLECTIONS and word.replace("_", "").isalpha()}


class Example(NamedTuple):
    features: Features
    target: float
    weight: float = 1.0


def collections() -> list[list[tuple[Abstract, str]]]:
    pairs = [[(abstract, labels[0]) for abstract, labels in titled(name)] for name in TITLED]
    pairs += [field(name)[:-HELD_OUT] for name in FIELDS]
    return [[(Abstract(abstract), title) for abstract, title in some] for some in pairs]


def sentence_features(abstract: Abstract, title: str) -> list[Features]:
    return [features_of(shown_part(sentence), sentence, abstract, title) for sentence in abstract.sentences]


def with_and_without_labels(abstract: Abstract) -> list[Abstract]:
    """Without its labels, a structured abstract teaches what the words of its parts are."""
    bare = Abstract(" ".join(sentence.text for sentence in abstract.sentences))
    return [abstract, bare] if len(bare.sentences) == len(abstract.sentences) else [abstract]


def headline_examples(papers: Sequence[tuple[Abstract, str]]) -> Iterator[list[Example]]:
    for abstract, title in papers:
        examples = []
        for candidate in candidates(abstract):
            text = candidate.statement.text
            if candidate.flaws < BACKGROUND and len(text) <= 1.3 * LIMIT:
                target = share_of_title(text, title) - LENGTH_COST * len(text) / 100
                target += PLAINLY_MADE * (candidate.statement.form in ("named", "made"))
                target += OPENS_OWN_WORK * (
                    candidate.sentence.position == abstract.own_work and not abstract.is_structured
                )
                examples.append(Example(headline_features(candidate, abstract), target))
        yield examples


def takeaway_examples(structured: Sequence[tuple[Abstract, str]]) -> Iterator[list[Example]]:
    for number, key in enumerate(scitldr("train")):
        abstract = Abstract(key.abstract)
        rouges = [rouge_1(shown_part(sentence), key.summaries) for sentence in abstract.sentences]
        yield list(map(Example, sentence_features(abstract, key.title if number % 4 else ""), rouges))
    for labelled in csabstruct(held_out=False):
        abstract = Abstract(labelled.abstract)
        yield _by_roles(abstract, "", [labelled.role_of(sentence.text) for sentence in abstract.sentences])
    for abstract, title in structured:
        for form in with_and_without_labels(abstract):
            yield _by_roles(form, title, [sentence.role for sentence in abstract.sentences])


def _by_roles(abstract: Abstract, title: str, roles: Sequence[str]) -> list[Example]:
    """Authors put their aim under "Background" too, where its "we" tells it."""
    examples = []
    for sentence, features, role in zip(abstract.sentences, sentence_features(abstract, title), roles, strict=True):
        is_aim = role == "background" and sentence.is_own_work
        worth = WHAT_WAS_DONE.get("aim" if is_aim else role, 0)
        examples.append(Example(features, worth * (0.5 + features["share of the subject"]), ROLES_WEIGHT))
    return examples


def result_examples(structured: Sequence[tuple[Abstract, str]]) -> Iterator[Example]:
    """Whether a sentence states a result or a conclusion, as people labelled it."""
    for labelled in csabstruct(held_out=False):
        abstract = Abstract(labelled.abstract)
        for sentence, features in zip(abstract.sentences, sentence_features(abstract, ""), strict=True):
            yield Example(
                features, labelled.role_of(sentence.text) == "result", 1.5 * labelled.agreement_on(sentence.text) ** 3
            )
    for abstract, _ in structured:
        for form in with_and_without_labels(abstract):
            for sentence, features in zip(abstract.sentences, sentence_features(form, ""), strict=True):
                yield Example(features, sentence.role in ("results", "conclusion"), STRUCTURED_WEIGHT)


def substance_examples(structured: Sequence[tuple[Abstract, str]]) -> Iterator[Example]:
    """Whether such a sentence is a main result, which the results and the conclusion share, or a detail or an outlook.

    Its place does not count here, or the last sentence would always win. Nor do the words that these fields favour.
    """
    other_part = {"results": "conclusion", "conclusion": "results"}
    for abstract, _ in structured:
        for sentence, features in zip(abstract.sentences, sentence_features(abstract, ""), strict=True):
            others = [other for other in abstract.sentences if other.role == other_part.get(sentence.role)]
            shared = len(sentence.words & {word for other in others for word in other.words}) / (
                len(sentence.words) or 1
            )
            is_main = shared >= MAIN_RESULT[sentence.role] if others else False
            if others and (is_main or sentence.role == "conclusion" or shared < MAIN_RESULT["results"] / 2):
                wording = {name: value for name, value in features.items() if not _NOT_SUBSTANCE.match(name)}
                yield Example(wording, is_main)


def matrix_of(
    examples: Sequence[Example], cues: set[str], word_scale: float
) -> tuple[list[str], csr_matrix, np.ndarray]:
    """The features' names, their scaled values, and their scales. A smaller scale holds a weight nearer to zero."""

    def word_of(name: str) -> str:
        return name.rpartition(" ")[2] if name.startswith(("opens with ", "has ")) else ""

    rows = [
        {k: float(v) for k, v in each.features.items() if not word_of(k) or word_of(k) in cues} for each in examples
    ]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    scales = np.array([word_scale if word_of(name) else 1 for name in vectorizer.feature_names_])
    return vectorizer.feature_names_, matrix.multiply(scales).tocsr(), scales


def fit_order(groups: Iterable[list[Example]], cues: set[str], least: float) -> dict[str, float]:
    """Each example is set against the mean of its own abstract's, since only their order matters."""
    groups = list(filter(None, groups))
    examples = [example for group in groups for example in group]
    names, matrix, scales = matrix_of(examples, cues, word_scale=0.25)
    sizes = np.array(list(map(len, groups)))
    members = csr_matrix((np.ones(len(examples)), (range(len(examples)), np.repeat(range(len(groups)), sizes))))
    means = members.T.multiply(1 / sizes[:, None]).tocsr()
    targets = np.array([example.target for example in examples])
    model = Ridge(alpha=10, fit_intercept=False)
    model.fit(matrix - members @ (means @ matrix), targets - members @ (means @ targets), [e.weight for e in examples])
    return rounded(names, model.coef_ * scales, least)


def fit_odds(examples: Sequence[Example], cues: set[str]) -> dict[str, float]:
    names, matrix, scales = matrix_of(examples, cues, word_scale=0.5)
    model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=1000)
    model.fit(matrix, [bool(example.target) for example in examples], [example.weight for example in examples])
    return rounded(names, model.coef_[0] * scales, least=0.08)


def rounded(names: Sequence[str], weights: np.ndarray, least: float) -> dict[str, float]:
    """Without the weights of words that hardly count."""
    pairs = sorted(zip(names, weights.tolist(), strict=True))
    kept = (
        (name, weight) for name, weight in pairs if abs(weight) >= least or not name.startswith(("has ", "opens w"))
    )
    return {name: round(weight, 4) for name, weight in kept}


def main() -> None:
    found = collections()
    papers, cues = [paper for some in found for paper in some], cue_words(found)
    structured = [(abstract, title) for abstract, title in papers if abstract.is_structured]
    print(f"{len(papers):,} titles, {len(structured):,} structured abstracts")
    general = cues & (STOP_WORDS | GENERAL_NOUNS)
    result, main = (fit_odds(list(examples(structured)), cues) for examples in (result_examples, substance_examples))
    weights = {
        "headline": fit_order(headline_examples(papers), general, least=0.005),
        "takeaway": fit_order(takeaway_examples(structured), general, least=0.002),
        "finding": {
            name: round(result.get(name, 0) + SUBSTANCE * main.get(name, 0), 4) for name in sorted(result | main)
        },
    }
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()

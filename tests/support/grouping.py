"""What grouping needs, made from texts without a home."""

from digest.model import Paper, Theme
from digest.text.abbreviations import Glossary, defined_terms
from digest.themes.features import Features, weigh
from digest.themes.usage import Usage, candidates, phrase_row


def as_papers(texts, theme=None):
    return [Paper(id=text, edition="", source="", abstract=text, theme=theme) for text in texts]


def features(papers):
    glossary = Glossary([(*pair, 1) for paper in papers for pair in defined_terms(paper.text)])
    weights, rows = {p.text: weigh(p.text) for p in papers}, {p.id: phrase_row(p) for p in papers}
    return Features(weights, {}, rows, glossary, candidates(papers, glossary))


def usage_of(texts):
    found = features(as_papers(texts))
    return Usage(found.phrases.values(), found.glossary)


def theme(*phrases, id="t", **facts):
    name = " and ".join(phrases).capitalize()
    return Theme(**{"id": id, "name": name, "subject": name, "phrases": phrases} | facts)

"""What topics need, made from texts without a home."""

from digest.model import Theme, Work
from digest.text.abbreviations import Glossary, defined_terms
from digest.themes.usage import Usage, phrase_row


def usage_of(texts):
    glossary = Glossary([(*pair, 1) for text in texts for pair in defined_terms(text)])
    return Usage([phrase_row(Work(abstract=text)) for text in texts], glossary)


def theme(*phrases, id="t", **facts):
    name = " and ".join(phrases).capitalize()
    return Theme(**{"id": id, "name": name, "subject": name, "phrases": phrases} | facts)

import json

import pytest

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.cleaning.additions import authors_words
from digest.ingest.formats import read_dump
from digest.model import Skip
from tests.support.fiction import abstract, abstracts, dump

TEXT = "Reefs bleach when x<y and p < 0.05. We shade them."
SECRET = "hush-hush-token"


def read(text, name="dump"):
    return read_dump(text.encode(), name, Fields())[0]


@pytest.mark.parametrize(
    ("fused", "apart"),
    [
        ("What this study addsWe shade reefs.", "What this study adds: We shade reefs."),
        ("Ethics and disseminationThe board agreed.", "Ethics and dissemination: The board agreed."),
        ("DesignCohort study SettingThree lagoons", "Design: Cohort study Setting: Three lagoons"),
        ("Capsule summaryShade helps.", "Capsule summary: Shade helps."),
        ("We pooled them with DataShield and deepTools.", None),
        ("We cloned recA and, by one kit, testWell, counted them.", None),
        ("We built SampleMap, and share SampleMap freely.", None),
    ],
)
def test_any_fused_label_is_set_apart_and_a_name_is_not(fused, apart):
    cleaned = authors_words(f"BackgroundReefs bleach. ResultsShade helps them. {fused}")
    assert cleaned == f"Background: Reefs bleach. Results: Shade helps them. {apart or fused}"


@pytest.mark.parametrize(
    ("text", "look"),
    [
        (f"Jan 5 08:00:01 host job: the copy of the shared folder has ended well with {SECRET}.\n" * 4, "a log"),
        (f"# our settings for the test server\nAPI_KEY={SECRET}\nHOST=example.org\nPORT=80\n", "a settings file"),
        (f"server:\n  host: example.org\n  key: {SECRET}\n", "a settings file"),
        (f"function main() {{\n  const key = get('{SECRET}');\n  return key;\n}}\n" * 3, "code|settings"),
        (
            "<!-- saved -->\n<html><body>Sign in to go on reading the papers that we have chosen.</body></html>",
            "web page",
        ),
        (f"The key {SECRET} has used up its quota for today. Try again after midnight.", "an error message"),
        ("Access denied", "an error message"),
        (json.dumps({"error": {"message": SECRET}, "results": []}), "error message"),
        (
            json.dumps({"title": "Gone", "description": f"The page of {SECRET} has been moved to another place."}),
            "prose",
        ),
        ("Dear all, please send your slides to me by Friday, so that I can put them in order. Thanks!", "a message"),
        ("The old man walked down to the harbour at dawn. Nobody had seen the boat since the storm.", "ordinary prose"),
        ("Name,Title,Room\nAda Example,Senior lecturer in marine biology,B12", "nothing else that a paper has"),
        (
            'Title,Description,Price\nBlue mug,"A tall mug of blue clay, which keeps the tea warm for an hour.",9',
            "prose",
        ),
    ],
    ids=range(13),
)
def test_what_is_not_papers_is_refused_with_what_it_looks_like(text, look):
    with pytest.raises(InputError, match=look) as refusal:
        read(text)
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(
    "texts",
    [
        [abstract(1)],
        [*abstracts(2), "Old ledgers date a famine in four towns."],
        ["Wir zeigen, dass Schatten junge Korallen vor der Bleiche schützt, und zwar auf neun Riffen."],
        ["我们提出了一种新的图像识别方法，并在三个数据集上进行了验证。"],
    ],
)
def test_one_abstract_a_short_one_and_other_languages_pass(texts):
    assert [record.abstract for record in read(dump(texts))] == texts


def test_junk_among_abstracts_is_set_aside():
    *_, junk = read(dump([*abstracts(2), "2026-01-05 08:00:00 INFO the copy of the shared folder has ended well."]))
    assert isinstance(junk, Skip)
    assert "a log" in junk.reason


@pytest.mark.parametrize(
    "dressed",
    [
        f"{TEXT} © 2026 Fiction Ltd. All rights reserved.",
        f"{TEXT} (FictInfo Database Record (c) 2026, all rights reserved)",
        f"{TEXT} [ABSTRACT FROM AUTHOR] Copyright of Reef Letters is the property of Fiction.",
        f"© 2026 Fiction Ltd{TEXT}",
        f"Abstract: {TEXT}",
        f"Fict J. 2026 Mar 2;1(2):3. doi: 10.5555/a. Online ahead of print. ABSTRACT {TEXT}",
        f"<p>Reef Letters, Volume 12, Issue 3</p><p>{TEXT.replace('<', '&lt;').replace('shade', '<i>shade</i>')}</p>",
        f"{TEXT} O_FIG O_LINKSMALLFIG WIDTH=200 SRC=a.gif View larger version C_FIG",
    ],
    ids=range(8),
)
def test_only_the_authors_words_are_kept(dressed):
    assert authors_words(dressed) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "Abstract Meaning Representation (AMR) is a graph. We parse it.",
        "Abstract reasoning is hard. Copyright law is too. We study (a) one and (c) the other.",
        "We wrap <think> and </think> around it, as in Volume 2 of a book.",
    ],
)
def test_the_authors_own_words_stay(text):
    assert authors_words(text) == text


def test_a_notice_on_no_list_is_found_by_its_repeating():
    notice = "Members of the Society for {} may lend this issue to a friend. Ask at the front desk for a second copy."
    texts = abstracts(6)
    dressed = [f"{text} {notice.format(name)}" for text, name in zip(texts, "ABCDEF", strict=True)]
    assert [record.abstract for record in read(dump(dressed))] == texts


def test_a_citation_goes_also_where_the_abstract_has_no_full_stop():
    said = "We map reefs, and the maps are at https://example.org/reefs"
    assert authors_words(f"<p>{said}</p><br/>[Phys. Fict. B 114, 044301] Published Mon Dec 21, 2026") == said

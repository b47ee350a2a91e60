"""Fictional items in the shapes that publishers' feeds and reference managers give them."""

from html import escape

import pytest

from digest.config.settings import Fields
from digest.ingest.formats import read_dump
from digest.ingest.formats.wrapping import unwrap_pasted
from digest.model import Record

TITLE = "Shade cloth keeps young corals alive"
TEXT = "Young corals die in hot summers. We shaded nine reefs for two years, and 40% more of their corals lived."


def read(text, name="dump"):
    return [entry for entry in read_dump(text.encode(), name, Fields())[0] if isinstance(entry, Record)]


def feed(description, title=TITLE, more=""):
    item = f"<item><title>{title}</title><link>https://example.org/1</link><description>{escape(description)}"
    channel = f"<channel><title>Fictional Reef Letters</title>{item}</description></item>{more}</channel>"
    return f'<rss version="2.0">{channel}</rss>'


@pytest.mark.parametrize(
    ("description", "facts"),
    [
        (f"<p>by Ida Quill, Bram Voss</p>{TEXT}", {"authors": ("Ida Quill", "Bram Voss")}),
        (
            f"<p>Reefs, Published online: 5 January 2026; <a>doi:10.5555/r.1</a></p>{TEXT}",
            {"doi": "10.5555/r.1", "venue": "Reefs"},
        ),
        (
            f"Reef Science, Volume 12, Issue 3, Page 101-109, January 2026. <br/>{TEXT}",
            {"venue": "Reef Science", "volume": "12", "issue": "3", "pages": "101-109"},
        ),
        (f"{TITLE}<br/>Ida Quill, Bram Voss<br/>Reef Policy, Vol. ahead-of-print, No., pp.<br/>{TEXT}", {}),
        (f"<p>{TEXT}</p><p>The post {TITLE} appeared first on Reef Letters.</p>", {}),
        (f"<p>A cloth that saves the sea is here.</p><h3>Abstract</h3><p>{TEXT}</p>", {}),
        (f"<h3>Abstract</h3><p>{TEXT}</p><h3>Graphical abstract</h3><p>A cloth is shown over a reef.</p>", {}),
        (f"<p>Open Access</p><p>{TEXT}</p><p>Continue reading</p>", {}),
        (f"<p>This work is licensed under the terms that the publisher has set.</p><p>{TEXT}</p>", {}),
        (f"<p><b>Reefs, Vol. 1, Pages 2: {TITLE}</b></p><p>Authors:\n Ida Quill</p><p>{TEXT}</p>", {}),
    ],
)
def test_only_the_abstract_is_left_of_a_description(description, facts):
    [record] = read(feed(description))
    assert record.abstract == TEXT
    assert {name: getattr(record, name) for name in facts} == facts


def test_a_description_that_only_names_the_journal_is_no_abstract():
    [record] = read(feed("<div><cite>Fictional Reef Letters</cite></div><div>DOI: 10.5555/r.1</div>"))
    assert (record.abstract, record.doi) == (None, "10.5555/r.1")


def test_an_abstract_keeps_its_labels_and_lists():
    parts = ["Background:", "Young corals die in hot summers.", "Nine Reefs", "We found that most of them lived."]
    [record] = read(feed("".join(f"<p>{part}</p>" for part in parts)))
    assert record.abstract == " ".join(parts)


@pytest.mark.parametrize("title", ["Fictional Reef Letters Masthead", "Reef Letters Call for Papers"])
def test_front_matter_after_the_journals_name_is_no_paper(title):
    other = f"<item><title>{title}</title><link>https://example.org/2</link></item>"
    assert [record.title for record in read(feed(TEXT, more=other))] == [TITLE]


@pytest.mark.parametrize("heading", ["Resumen: ", "RÉSUMÉ ", "Streszczenie. ", "Özet ", "Аннотация. ", "Riassunto"])
def test_the_word_for_abstract_goes_in_any_language(heading):
    assert read(feed(heading + TEXT))[0].abstract == TEXT


@pytest.mark.parametrize(
    ("pasted", "text"),
    [
        ("a high temper-\nature", "a high temperature"),
        ("an in-\ncrease", "an increase"),
        ("a high temper- ature", "a high temperature"),
        ("zooxan-\nthellae", "zooxanthellae"),
        ("bene\u00ad\nﬁt", "benefit"),
        ("low-\ncost", "low-cost"),
        ("CRISPR-\nbased", "CRISPR-based"),
        ("anti-\nTNF", "anti-TNF"),
        ("short-\nand long-term", "short-\nand long-term"),
        ("co-op or co-\nop", "co-op or co-op"),
    ],
)
def test_a_typesetters_hyphen_goes_and_an_authors_stays(pasted, text):
    assert unwrap_pasted(pasted.split("\n")) == text


@pytest.mark.parametrize(
    ("note", "found"), [("PMID: 99000001\nDOI: 10.5555/r.1", "10.5555/r.1"), ("See DOI: 10.5555/r.1", None)]
)
def test_zoteros_extra_gives_ids_and_a_readers_note_does_not(note, found):
    assert read(f"@incollection{{a, title={{{TITLE}}}, abstract={{{TEXT}}}, note={{{note}}}}}")[0].doi == found


@pytest.mark.parametrize(
    "excerpt", ["This study asks whether cloth helps reefs.", f"… {TEXT[33:70]} …", f"{TEXT[:50]}..."]
)
@pytest.mark.parametrize("is_first", [True, False])
def test_the_fuller_text_wins_and_is_no_revision(home, excerpt, is_first):
    texts = [excerpt, TEXT] if is_first else [TEXT, excerpt]
    home.add([{"title": TITLE, "abstract": texts[0]}], "2026-01-05")
    result = home.add([{"title": TITLE, "abstract": texts[1]}], "2026-01-06")
    assert (result["seen"], result["revised"]) == (1, 0)
    assert [paper["abstract"] for paper in home.papers()] == [TEXT]

import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.ingest.dedupe.fingerprints import bare_words, paper_id
from digest.ingest.dedupe.revisions import is_revised
from digest.ingest.dedupe.sorter import missing_facts
from digest.model import Paper, Work
from digest.text.words import words
from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import counts, files_of

ORIGINAL = abstract(1) + r" It is 3$\times$ faster than \textbf{H\"older} at $\alpha$, a ``fair'' test."
NOTICE = (
    "This article is distributed under the terms of a licence that permits use, sharing and reproduction in any medium "
    "or format, as long as credit is given to the original authors and the source, a link to the licence is provided, "
    "and any changes are marked. The publisher stays neutral with regard to claims in published maps and affiliations."
)


@pytest.mark.parametrize(
    "dress",
    [
        str.upper,
        lambda text: textwrap.fill(text, 40),
        lambda text: text.replace("\\", "").replace("$", ""),
        lambda text: abstract(1) + " It is 3× faster than Hölder at α, a “fair” test.",
    ],
)
def test_the_same_text_in_other_dress_is_seen(home, dress):
    home.add([ORIGINAL])
    assert counts(home.add([dress(ORIGINAL)], "2026-01-06")) == (0, 1, 0, 0)


def test_a_revision_keeps_its_id_and_neither_version_returns(home):
    home.add([ORIGINAL])
    (before,) = home.papers()
    revised = ORIGINAL.replace("We propose", "Here we put forward") + " Code is public."
    assert counts(home.add([revised], "2026-01-06", build=True)) == (0, 0, 1, 0)
    assert [(p["id"], p["edition"], p["abstract"]) for p in home.papers()] == [(before["id"], "2026-01-05", revised)]
    assert "Revised" in home.text("editions/2026-01-06")
    assert len(home.feed().entries) == 1
    assert counts(home.add([ORIGINAL, revised], "2026-01-07")) == (0, 2, 0, 0)


def test_a_backfilled_older_version_does_not_replace_the_newer(home):
    home.add([ORIGINAL + " Code is public."])
    assert counts(home.add([ORIGINAL, abstract(2)], "2026-01-01")) == (1, 1, 0, 0)
    assert home.papers()[-1]["abstract"].endswith("Code is public.")


@pytest.mark.parametrize(
    "ids",
    [
        ({"id": "2601.00001v1"}, {"url": "https://arxiv.org/abs/2601.00001v3"}),
        ({"doi": "10.1234/X"}, {"doi": "doi:10.1234/x"}),
    ],
)
def test_an_id_finds_a_wholly_rewritten_paper(home, ids):
    home.add([{"abstract": abstract(1), **ids[0]}])
    assert counts(home.add([{"abstract": abstract(7), **ids[1]}], "2026-01-06")) == (0, 0, 1, 0)


@pytest.mark.parametrize(
    "shared_id", [{"doi": "10.1234/x"}, {"pmid": "7"}, {"url": "https://arxiv.org/abs/2601.00001"}]
)
@pytest.mark.parametrize("titles", [(None, None), ("Shade saves young corals", "Captions for rare dialects")])
def test_an_id_does_not_merge_unrelated_abstracts(home, shared_id, titles):
    first = "Reefs bleach in warm water. We shaded forty nurseries for a summer, and most young corals survived."
    second = "Captions fail on rare dialects. We trained a recogniser on radio plays, and it halved the errors."
    home.add([{"title": titles[0], "abstract": first, **shared_id}])
    home.add([{"title": titles[1], "abstract": second, **shared_id}], "2026-01-06")
    assert [paper["abstract"] for paper in home.papers()] == [first, second]


@pytest.mark.parametrize("names", [("Jörg Müller", "Joerg Mueller"), ("The Reef Study Group", "Ada Example")])
def test_one_title_and_text_are_one_paper_however_the_authors_are_named(home, names):
    home.add([{"title": "Shade saves coral reefs", "abstract": abstract(1), "authors": [name]} for name in names])
    assert len(home.papers()) == 1


def test_a_repeat_fills_in_what_was_missing(home):
    home.add([ORIGINAL, {"title": "A paper with only a title"}])
    again = [{"abstract": ORIGINAL, "title": "Its title", "authors": ["A. Author"], "id": "2601.00001"}]
    assert counts(
        home.add([*again, {"title": "A Paper With Only a Title", "abstract": abstract(2)}], "2026-01-06")
    ) == (0, 2, 0, 0)
    papers = {paper["headline"]: paper for paper in home.papers()}
    assert (papers["Its title"]["authors"], papers["Its title"]["links"]) == (
        ["A. Author"],
        ["https://arxiv.org/abs/2601.00001"],
    )
    assert papers["A paper with only a title"]["takeaway"].startswith("We propose Fict2X")


def test_repeats_within_one_file(home):
    assert counts(home.add([ORIGINAL, ORIGINAL.lower(), ORIGINAL + " Code is public."])) == (1, 1, 1, 0)


def test_shared_boilerplate_or_a_first_sentence_merges_nothing(home):
    opening = "Large models have changed the way in which research is done in nearly every field of science. "
    own = [
        "We map coral bleaching from orbit.",
        "We grip ripe fruit with soft fingers.",
        "We date a famine from town ledgers.",
    ]
    texts = [f"{text} {NOTICE}" for text in own] + [opening + text for text in own]
    assert counts(home.add([*texts, abstract(9)])) == (7, 0, 0, 0)


def test_different_ids_and_titles_are_two_papers_even_with_one_text(home):
    twins = [{"id": f"2601.0000{n}", "title": f"Part {n}", "abstract": ORIGINAL} for n in (1, 2)]
    assert counts(home.add(twins)) == (2, 0, 0, 0)
    assert counts(home.add(twins, "2026-01-06")) == (0, 2, 0, 0)


def replacement(home):
    item = (
        "<item><title>Old</title><description>arXiv:2203.01250v3 Announce Type: replace Abstract: "
        f"{abstract(1)}</description></item>"
    )
    return home.write("2026-01-05.xml", f'<rss version="2.0"><channel>{item}</channel></rss>')


def test_a_replacement_of_an_unknown_paper_is_revised_and_never_new(home):
    feed = replacement(home)
    assert counts(home.run(feed)) == (0, 0, 1, 0)
    assert home.run(feed)["status"] == "quiet"
    assert counts(home.add([abstract(1)], "2026-01-06")) == (0, 1, 0, 0)
    assert home.papers() == []
    assert "Old" in home.text("editions/2026-01-05")


@pytest.mark.parametrize("kept", [0.02, 0.1, 0.3, 0.6, 0.97])
@pytest.mark.parametrize(
    "form", [dump, lambda texts: "\n---\n".join(f"Title: Paper {t[60:130]}\nSummary: {t}" for t in texts)]
)
def test_a_file_caught_half_written_ends_as_if_read_whole(home, kept, form):
    texts = abstracts(3)
    whole, start = form(texts), len(form(texts[:2]))
    home.write("inbox/2026-01-05.txt", whole[: start + int((len(whole) - start) * kept) + 12])
    home.run("--no-build")
    home.write("inbox/2026-01-05.txt", whole)
    home.run("--no-build")
    assert sorted(paper["abstract"] for paper in home.papers()) == sorted(texts)


def test_a_cut_off_repeat_does_not_replace_the_whole(home):
    home.add([ORIGINAL])
    assert counts(home.add([ORIGINAL[:-30]], "2026-01-06")) == (0, 1, 0, 0)
    assert home.papers()[0]["abstract"] == ORIGINAL


def test_the_operator_sees_why_and_what_it_matched(home):
    home.add([ORIGINAL])
    home.add([ORIGINAL, {"title": ""}], "2026-01-06")
    dropped = home.call("status", "--dropped").stdout
    assert f"record 1: seen, same text -> {home.papers()[0]['id']} of 2026-01-05" in dropped
    assert "record 2: skipped, neither a title nor an abstract" in dropped


@pytest.mark.parametrize("link", ["https://example.org/fict/", "https://example.org/Fict"])
def test_a_repeat_adds_no_link_that_the_paper_has_in_another_spelling(home, link):
    record = {"abstract": abstract(1) + " See https://example.org/fict for code.", "url": link}
    home.add([record], build=True)
    feeds = home.feeds()
    assert home.add([record, record], "2026-01-06", build=True)["seen"] == 2
    assert home.feeds() == feeds
    assert not any(b'"update"' in data for data in files_of(home.archive).values())


@given(st.text(st.characters(codec="ascii")))
def test_an_accent_elsewhere_changes_no_word(text):
    assert words(f"{text} é") == [*words(text), "e"]


def test_two_databases_ways_of_giving_one_abstract_are_no_revision(home):
    said = ("Reefs bleach in the heat.", "We modelled the behaviour of 40 reefs.", "Shade saves a third of them.")
    first = {"title": "Shade for reefs", "doi": "10.5555/a", "abstract": " ".join(said)}
    labelled = "BACKGROUND: {} METHODS: {} RESULTS: {} © 2026 Fiction.".format(*said).replace("modelled", "modeled")
    assert counts(home.add([first, first | {"abstract": labelled, "authors": "A. Author"}])) == (1, 1, 0, 0)
    assert home.papers()[0]["authors"] == ["A. Author"]
    assert home.add([first | {"abstract": first["abstract"].replace("40", "41")}], "2026-01-06")["revised"] == 1


@pytest.mark.parametrize(
    ("old", "new", "facts", "revised"),
    [
        ("in sea water tanks. All grow", "in seawater tanks. Results: all grow", {}, 0),
        ("at the shore", "on the shore", {"doi": "10.5555/a"}, 0),
        ("at the shore", "on the shore", {}, 1),
        ("at the shore", "on the shore", {"doi": "10.5555/a", "id": "2601.00001"}, 1),
        ("in tanks", "in lagoons", {"doi": "10.5555/a"}, 1),
        ("and grow", "and not grow", {"doi": "10.5555/a"}, 1),
    ],
)
def test_a_slip_is_forgiven_only_to_a_database_and_never_if_it_turns_the_sense(home, old, new, facts, revised):
    first, second = ({"abstract": f"{abstract(1)} Corals live {end}.", **facts} for end in (old, new))
    assert counts(home.add([first, second])) == (1, 1 - revised, revised, 0)


@pytest.mark.parametrize(
    "marked", [r"\textsc{Fict}Net", r"\mbox{FictNet}", r"{\it FictNet}", r"F\'ictNet", "{F}ictNet"]
)
def test_latex_is_no_part_of_a_texts_words(marked):
    assert bare_words(marked) == ("fictnet",)


def test_a_preprint_and_its_journal_version_are_one_paper_with_both_links(home):
    preprint = {
        "title": "Reefs: a first look",
        "doi": "10.1101/2026.01.01.1",
        "authors": "Author, Z.",
        "abstract": ORIGINAL,
    }
    article = {"title": "Heat harms coral reefs", "doi": "10.5555/a", "authors": "Zoë Author", "abstract": abstract(1)}
    home.add([preprint])
    assert home.add([article, article], "2026-01-06", build=True)["new"] == 0
    assert home.papers()[0]["links"] == ["https://doi.org/10.1101/2026.01.01.1", "https://doi.org/10.5555/a"]
    assert "Other version" in home.text("editions/2026-01-05")


@pytest.mark.parametrize(
    "works",
    [
        [{"title": "Editorial", "date": "2026-01-01"}, {"title": "Editorial", "date": "2026-01-02"}],
        [{"title": "Letter to the Editor", "url": f"https://example.org/{n}"} for n in range(2)],
        [{"title": f"Reef policy and its critics in {place}", "doi": "10.5555/book"} for place in ("Europe", "Asia")],
        [
            {"title": f"Reefs, part {n}", "doi": f"10.5555/{n}", "authors": "A. Author", "abstract": ORIGINAL}
            for n in (1, 2)
        ],
    ],
)
def test_works_that_share_only_a_generic_title_a_books_doi_or_a_template_stay_two(home, works):
    assert counts(home.add(works)) == (2, 0, 0, 0)
    assert counts(home.add(works, "2026-01-06")) == (0, 2, 0, 0)


def test_a_notice_that_comes_under_a_new_title_each_day_is_no_abstract(home):
    titles = ["Shade saves young corals", "Heat drains bumblebee nests", "Rewetted bogs store carbon"]
    assert [home.add([{"title": t, "abstract": NOTICE}], f"2026-01-0{n + 5}")["new"] for n, t in enumerate(titles)] == [
        1
    ] * 3
    assert [(paper["title"], paper["abstract"], paper["takeaway"]) for paper in home.papers()] == [
        (t, None, None) for t in titles
    ]


def test_the_start_of_an_abstract_is_completed_silently(home):
    home.add([{"title": "Reefs", "id": "2601.00001", "abstract": abstract(1)[:150] + " …"}])
    assert counts(home.add([{"title": "Reefs", "id": "2601.00001", "abstract": abstract(1)}], "2026-01-06")) == (
        0,
        1,
        0,
        0,
    )
    assert home.papers()[0]["abstract"] == abstract(1)


OPENING = "Work on coral reefs is held back by heat"
WHOLE = f"{OPENING}. {abstract(1)} {abstract(7)}"


@pytest.mark.parametrize(
    ("first", "second", "new"),
    [
        ({"abstract": WHOLE}, {"abstract": OPENING}, 0),
        ({"abstract": OPENING}, {"abstract": WHOLE}, 0),
        ({"abstract": WHOLE}, {"abstract": f"{OPENING}...", "title": "Reefs"}, 0),
        ({"abstract": WHOLE, "title": "Reefs"}, {"abstract": OPENING}, 0),
        ({"abstract": WHOLE, "title": "Reefs"}, {"abstract": OPENING, "title": "Reefs"}, 0),
        (
            {"abstract": WHOLE, "title": "Reefs", "id": "2601.00001"},
            {"abstract": OPENING, "title": "Heat", "id": "2601.00001"},
            0,
        ),
        ({"abstract": WHOLE}, {"abstract": f"{OPENING}."}, 1),
        ({"abstract": f"{OPENING}."}, {"abstract": WHOLE}, 1),
        ({"abstract": WHOLE, "title": "Reefs"}, {"abstract": OPENING, "title": "Heat"}, 1),
        ({"abstract": WHOLE}, {"abstract": f"{OPENING} or by storms in the bay"}, 1),
    ],
)
@pytest.mark.parametrize("day", ["2026-01-04", "2026-01-06"])
def test_the_start_of_a_text_is_that_text_only_if_it_breaks_off(home, first, second, new, day):
    home.add([first])
    assert home.add([second, abstract(2)], day)["new"] == new + 1
    assert WHOLE in {paper["abstract"] for paper in home.papers()}


@pytest.mark.parametrize(
    ("first", "again", "titles"),
    [
        (["Shade for you"], ["Shade for young corals"], ["Shade for young corals"]),
        (["Shade for you"], ["Heat in the bay"], ["Heat in the bay", "Shade for you"]),
        (["Shade"], ["Shade", "Shade for young corals"], ["Shade", "Shade for young corals"]),
    ],
)
def test_only_the_record_in_the_place_of_a_files_last_completes_it(home, first, again, titles):
    for written in (first, again):
        home.write("inbox/2026-01-05.jsonl", "\n".join(json.dumps({"title": title}) for title in written))
        home.run("--no-build")
    assert sorted(paper["title"] for paper in home.papers()) == titles


def test_a_text_that_ends_in_dots_can_still_be_revised(home):
    home.add([{"id": "2601.00001", "abstract": f"{abstract(1)} And so on…"}])
    assert home.add([{"id": "2601.00001", "abstract": abstract(7)}], "2026-01-06")["revised"] == 1


def test_the_last_record_of_a_file_may_be_cut_at_a_full_stop(home):
    home.add([ORIGINAL])
    assert counts(home.add([abstract(1)], "2026-01-06")) == (0, 1, 0, 0)
    assert home.papers()[0]["abstract"] == ORIGINAL


@pytest.mark.parametrize(("more", "title"), [("", "Reefs"), (" Code is public.", "Reefs in heat")])
def test_a_title_changes_only_with_the_text(home, more, title):
    home.add([{"id": "2601.00001", "title": "Reefs", "abstract": ORIGINAL}])
    home.add([{"id": "2601.00001", "title": "Reefs in heat", "abstract": ORIGINAL + more}], "2026-01-06")
    assert home.papers()[0]["title"] == title


def test_a_replacement_may_change_the_title_alone(home):
    home.add([{"id": "2203.01250", "title": "First", "abstract": abstract(1)}], "2026-01-04")
    assert counts(home.run(replacement(home))) == (0, 0, 1, 0)
    assert home.papers()[0]["title"] == "Old"


def test_a_replacement_that_comes_twice_is_still_not_new(home):
    again = home.write("2026-01-05b.xml", replacement(home).read_text() + "\n\n<!-- again -->")
    assert home.run(replacement(home), again, "--date", "2026-01-05", "--no-build")["new"] == 0


def test_a_replacement_that_another_source_brings_that_day_is_new(home):
    other = home.write("2026-01-05b.txt", abstract(1))
    assert home.run(replacement(home), other, "--date", "2026-01-05", "--no-build")["new"] == len(home.papers()) == 1


def test_a_withdrawn_paper_is_not_revised(home):
    home.add([ORIGINAL])
    home.call("withdraw", home.papers()[0]["id"], "--no-build")
    assert counts(home.add([ORIGINAL + " Code is public."], "2026-01-06")) == (0, 1, 0, 0)


def test_two_papers_with_one_text_on_their_subject_both_keep_it(home):
    home.add(
        [
            {"id": f"2601.0000{n}", "title": t, "abstract": ORIGINAL}
            for n, t in enumerate(["Coral reefs", "Fict1X trial"])
        ]
    )
    assert [paper["abstract"] for paper in home.papers()] == [ORIGINAL] * 2


def test_an_id_comes_from_the_text_or_else_from_the_title():
    ids = [paper_id(Work(title=title, abstract=text)) for title, text in (("A", "B"), ("C", "B"), ("B", None))]
    assert len(set(ids)) == 1


def test_a_repeat_adds_its_new_links_but_no_second_one_to_arxiv(home):
    home.add([{"abstract": ORIGINAL, "url": "https://example.org/a"}])
    urls = ["https://example.org/b", "https://arxiv.org/pdf/2601.00001v2"]
    home.add([{"abstract": ORIGINAL, "url": url} for url in urls], "2026-01-06")
    assert sorted(home.papers()[0]["links"]) == ["https://arxiv.org/abs/2601.00001", "https://example.org/a", urls[0]]


def test_a_doi_is_not_its_own_other_version():
    paper = Paper(id="", edition="", source="")
    assert missing_facts(Work(doi="10.5555/a"), paper) == {"doi": "10.5555/a"}


def test_the_loss_of_a_notice_that_an_earlier_release_kept_is_no_revision():
    assert not is_revised(Work(abstract=abstract(1)), Work(abstract=f"{abstract(1)} © 2026 Fiction Press."))


def test_a_link_to_arxiv_is_taken_where_there_is_no_other():
    links = ("https://arxiv.org/pdf/2601.00001",)
    assert missing_facts(Work(links=links), Paper(id="", edition="", source="")) == {"links": links}


def test_a_paper_that_once_had_a_notice_keeps_its_real_abstract(home):
    first = {"id": "2601.00001", "title": "Shade saves young corals", "abstract": NOTICE}
    home.add([first, first | {"abstract": abstract(1)}])
    home.add([{"title": "Heat drains bumblebee nests", "abstract": NOTICE}], "2026-01-06")
    assert [paper["abstract"] for paper in home.papers()] == [abstract(1), None]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.enrich.summaries import summarise
from digest.ingest.cleaning.markup import paragraphs
from digest.model import Paper
from digest.text.latex import plain
from digest.text.sections import sections
from digest.text.words import clean, words
from tests.support.fiction import derive_headline

BACKGROUND = "Large models have changed reef science in recent years. "


def summary(abstract, title=None):
    return summarise(Paper(id="", edition="", source="", abstract=abstract, title=title))


def test_the_takeaway_is_the_contribution_and_the_result_has_the_figure():
    made, found = "We propose ReefNet, e.g. for the maps of Fig. 2 and beyond.", "It improves recall by 12.5%."
    text = f"{BACKGROUND}{made} We also release a data set of many reefs. {found} Code: https://example.org/x."
    assert (summary(text, "Reefs").takeaway, summary(text, "Reefs").result) == (made, found)
    assert summary(BACKGROUND + made, "Reefs").result is None


def test_a_takeaway_neither_dangles_nor_repeats_the_headline():
    made = "we propose ReefNet, a model for mapping coral bleaching from orbit."
    does = "ReefNet compares each new image of a reef with the images of the years before."
    text = f"{BACKGROUND}To this end, {made} It needs no diver to label the coral in the images. {does}"
    assert (summary(text, "Reefs from orbit").takeaway, summary(text).takeaway) == (made, does)


@pytest.mark.parametrize("form", ["{}: ", "{}. ", "{} ", "{} - ", "{}—", "[{}] ", "{}:"])
@pytest.mark.parametrize("case", [str.upper, str.title, str.lower])
def test_a_structured_abstract_gives_its_aim_and_a_finding(form, case):
    parts = {
        "background": "Falls are common among older adults in care homes.",
        "objective": "To assess the effect of daily dancing on falls among older adults.",
        "materials and methods": "We enrolled 200 residents of nine care homes for one year.",
        "results": "Dancers had 31% fewer falls than the others.",
        "conclusions": "Daily dancing is a cheap way to make care homes safer.",
    }
    text = " ".join(form.format(case(label)) + said for label, said in parts.items())
    paper = summary(text)
    assert [(section.label.lower(), section.text) for section in sections(text)] == list(parts.items())
    assert summary(text, "Falls").takeaway == parts["objective"]
    assert summary(text, "Falls").result in (parts["results"], parts["conclusions"])
    assert paper.result == parts["results"]
    assert paper.headline == parts["conclusions"].rstrip(".")


def test_prose_that_opens_with_a_labels_word_has_no_sections():
    text = "Background noise harms reef fish. Results from nine reefs agree. Methods differ: some count, some listen."
    assert sections(text) == [("", "", text)]


def test_the_page_and_the_feed_show_the_sections(home):
    home.add(["BACKGROUND: Reefs bleach in heat. RESULTS: Shade saved 40% of the corals on nine reefs."], build=True)
    assert home.page("editions/2026-01-05").xpath("//p[@class='abstract']/b/text()") == ["Background", "Results"]
    assert "<b>Results:</b> Shade saved" in home.feed().entries[0].summary


@given(
    st.lists(
        st.sampled_from(
            [
                "we propose",
                "ReefNet",
                "a",
                ",",
                ".",
                "(",
                ")",
                "$",
                "\\",
                "{",
                "}",
                "that",
                ":",
                "coral maps",
                "http://a.b/c",
            ]
        )
        | st.text(max_size=6)
    )
)
def test_summaries_are_never_invented(pieces):
    text = clean(" ".join(["Reefs", *pieces]))
    headline = derive_headline(text)
    assert 0 < len(headline) <= 401
    assert set(words(headline)) <= set(words(plain(text)))
    assert all(sentence in text for sentence in (summary(text).takeaway, summary(text).result) if sentence)


def test_a_headline_does_not_open_with_a_link_to_the_sentence_before():
    said = "In other words, grazing fish speed coral recovery. Otherwise, grazing fish and coral recovery go together."
    assert summary(said).derived_headline == "Grazing fish speed coral recovery"


def test_a_headline_is_never_the_view_that_the_paper_refutes_and_a_label_names_its_subject():
    paper = summary(
        "Coral nurseries are often seen as the best remedy for reef decline. Many coral nurseries were built for that. "
        "We show that this belief is wrong in these waters."
    )
    assert paper.derived_headline.startswith("Coral nurseries: ")
    assert "wrong" in paper.derived_headline
    assert not paper.may_lead


def test_a_finding_is_no_description_of_the_sample():
    paper = summary(
        "Aim: We tested tea for falls. Methods: We ran a trial. Results: The mean age of the 25 participants was 66.2 "
        "years. Tea halved falls at night. Conclusions: Tea may keep older people on their feet."
    )
    assert "mean age" not in f"{paper.result} {paper.takeaway}"


def test_a_written_out_line_break_is_a_space():
    text = r"Reefs bleach in hot summers.\n\nResults: Shade cloth halved $\nabla T$ on young corals."
    assert paragraphs(text) == [r"Reefs bleach in hot summers. Results: Shade cloth halved $\nabla T$ on young corals."]

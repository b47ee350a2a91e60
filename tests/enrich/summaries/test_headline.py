"""One fictional case for each rule that derives a headline."""

import pytest

from digest.enrich.summaries.grammar import has_verb
from digest.enrich.summaries.headline import headline_of
from digest.enrich.summaries.sentences import Abstract
from digest.enrich.summaries.statements import statements
from tests.support.fiction import derive_headline

BACKGROUND = "Large models have changed reef science in recent years. "
MAPS = "a model for mapping coral reefs from orbit"


@pytest.mark.parametrize(
    ("sentence", "headline"),
    [
        (f"To this end, we propose ReefNet, {MAPS}.", f"ReefNet: {MAPS}"),
        (f"In this Review Article we present ReefNet—{MAPS}.", f"ReefNet: {MAPS}"),
        (f"To spare divers, we introduce {MAPS}.", f"A{MAPS[1:]}"),
        (f"While divers still count by hand, we design {MAPS}.", f"A{MAPS[1:]}"),
        (f"We present {MAPS}, and propose two metrics.", f"A{MAPS[1:]}"),
        (f"We propose {MAPS} and prove convergence.", f"A{MAPS[1:]}"),
        ("Here we show that grazing fish speed coral recovery.", "Grazing fish speed coral recovery"),
        ("(ii) We study grazing (by urchins) and coral recovery.", "Grazing and coral recovery"),
        (
            "Our results suggest that grazing fish speed recovery.",
            "Our results suggest that grazing fish speed recovery",
        ),
    ],
)
def test_a_headline_is_what_was_made_or_a_whole_statement(sentence, headline):
    assert derive_headline(BACKGROUND + sentence).endswith(headline)  # after a label, if it names no key phrase


def offered(sentence):
    return [statement.text for statement in statements(sentence, Abstract(sentence))]


@pytest.mark.parametrize(
    "cut",
    [
        f"We study {MAPS}|, which runs on any computer",
        "Shade protects young coral colonies|, raising their cover",
        "We propose to map deep coral reefs|, which are small but many",
        f"We study {MAPS}| to address the want of divers",
        "We map deep coral reefs| using old sonar logs",
        "Shade protects young coral colonies|; fish help too",
    ],
)
def test_a_tail_that_only_adds_can_go(cut):
    assert cut.partition("|")[0] in offered(cut.replace("|", ""))


@pytest.mark.parametrize(
    "cut",
    [
        "Deep tropical coral reefs|, which divers seldom see, are cool",
        "Shade protects young coral colonies|, but only in winter",
        "Shade protects young coral colonies|, which holds only in winter",
        "We ask whether young coral larvae| using sound find a reef",
        "Storms kill young coral colonies| that lack shade",
        "We model coral cover by reef size|, grazing pressure, and depth",
        "We compare both deep coral reefs| using sonar and lagoons",
        "We study a reef model that mends the misalignment| by turning charts",
        "Deep coral reefs were mapped| using sonar",
    ],
)
def test_a_statement_never_stops_where_it_is_open_or_would_mislead(cut):
    assert cut.partition("|")[0] not in offered(cut.replace("|", ""))


@pytest.mark.parametrize(
    "loser",
    [
        "We study these coral reef storms in winter.",
        "We study coral reef storms in winter for future research.",
        "We propose a two-fold approach.",
        "Suppose we watch coral reef storms in winter.",
        "We present , a map of coral reef storms.",
        "We find that coral reef storms are remarkably alike in winter. However, they differ.",
    ],
)
def test_what_cannot_stand_alone_loses_to_a_weaker_sentence(loser):
    headline = derive_headline(f"{loser} We count fish that eat green algae.")
    assert headline.endswith("We count fish that eat green algae")


@pytest.mark.parametrize(
    "opening", ["Coral reef storms harm coral reefs.", "We have seen coral reef storms harm reefs."]
)
def test_background_loses_to_what_the_paper_did(opening):
    assert derive_headline(f"{opening} We count grazing fish after a storm.") == "We count grazing fish after a storm"


@pytest.mark.parametrize(
    ("defined", "used", "spelled"),
    [
        ("Assisted gene flow (AGF)", "an AGF trial", "an assisted gene flow trial"),
        ("Coral gene flow (CGF)", "a CGF trial", "a coral gene flow trial"),
        ("Marine protected areas (MPAs)", "an MPA trial", "a Marine protected area trial"),
        ("A reef survey (RS)", "two RSs", "two reef surveys"),
    ],
)
def test_an_abbreviation_is_spelled_out(defined, used, spelled):
    assert derive_headline(f"{defined} helps. We run {used} on deep atolls.") == f"We run {spelled} on deep atolls"


def test_a_sentence_that_a_feed_cut_off_is_not_taken_for_whole():
    assert derive_headline("We count fish that eat algae. We study coral reef storms in…").endswith("eat algae")


def test_a_long_statement_stays_whole_where_there_is_no_shorter():
    long = "We sail " + " and ".join(f"the lagoons of atoll number {n}" for n in range(7))
    assert derive_headline(f"{long}.").endswith(long)
    assert derive_headline("reefs and so on " * 90).endswith("on…")


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "しかし、また。",
            "本研究では、衛星画像からサンゴ礁の白化を検出する手法を提案する。",
            "サンゴ礁の実験で有効性を示した。",
        ],
        [
            "แนวปะการังเป็นระบบนิเวศที่มีความสำคัญต่อชายฝั่งทะเลไทยและการประมงพื้นบ้าน ",
            "งานวิจัยนี้ศึกษาการฟอกขาวของปะการังด้วยภาพถ่ายดาวเทียมในอ่าวไทยตลอดสิบปีที่ผ่านมา ",
            "ผลการศึกษาพบว่าอุณหภูมิน้ำทะเลมีผลต่อการฟอกขาวของปะการังอย่างชัดเจน",
        ],
        [
            "Die Riffe der Südsee bleichen seit Jahren immer öfter aus. ",
            "Wir zeigen an neun Riffen, dass Schatten junge Korallen vor der Hitze des Sommers schützt.",
        ],
    ],
)
def test_another_language_gets_a_whole_sentence(sentences):
    assert derive_headline("".join(sentences)) in [text.rstrip(". ") for text in sentences if len(text) > 10]


def test_the_key_phrase_is_a_noun_phrase_of_the_headline():
    text = "Shade cloth is cheap. We show that shade cloth protects young corals. Divers tie shade cloth to poles."
    assert headline_of(Abstract(text))[:3] == ("Shade cloth protects young corals", 1, "Shade cloth")


def test_a_subject_that_is_spelled_out_counts_as_named():
    text = "We test assisted gene flow (AGF) on atolls. Doing AGF is cheap. Few try AGF. Heat favours AGF. Fund AGF."
    assert "agf" in Abstract(text).words_of("We test assisted gene flow on atolls")


def test_what_a_model_does_stays_where_there_is_room():
    made = "a light framework that turns old sonar logs into charts"
    assert derive_headline(f"We present ReefNet, {made}. ReefNet is a light framework.") == f"ReefNet: {made}"


def test_a_sentence_may_end_in_a_letter():
    assert derive_headline("We find that reef fish lack vitamin D. The sea is dark.") == "Reef fish lack vitamin D"
    assert derive_headline("We find that reef fish carry E. Coli spores.") == "Reef fish carry E. Coli spores"


def test_a_headline_that_leans_on_another_sentence_is_doubtful():
    assert headline_of(Abstract("We study these coral reef storms in winter.")).clarity == 0
    assert headline_of(Abstract("We study deep coral reef storms in winter.")).clarity > 0.5


def test_an_outlook_is_doubtful():
    assert headline_of(Abstract("Our study calls for maps of deep coral reef storms.")).clarity == 0
    assert headline_of(Abstract("We map deep coral reef storms without the need for divers.")).clarity > 0


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("Deep reefs are cool", True),
        ("Fish speed recovery", True),
        ("Reefs that are deep or cool", False),
        ("Corals and the decline in cover", False),
        ("Coral decline of old", False),
    ],
)
def test_a_verb_is_told_from_a_noun_and_from_one_in_a_relative_clause(clause, expected):
    assert has_verb(clause) == expected


@pytest.mark.parametrize(
    "own",
    [
        "The question is whether this holds. "
        "Shaded reefs have always recovered more slowly than those left in the sun.",
        "We show that shaded reefs have always recovered more slowly than those left in the sun.",
    ],
)
def test_a_view_that_the_paper_refutes_is_never_its_headline(own):
    headline = derive_headline(f"There is some evidence that shaded reefs recover faster than open reefs. {own}")
    assert "more slowly" in headline

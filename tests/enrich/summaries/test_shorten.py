import pytest

from digest.enrich.summaries.grammar import any_form, has_verb, without_lead_in
from digest.enrich.summaries.shorten import beginnings, is_whole, without_asides


@pytest.mark.parametrize(
    "cut",
    [
        "A survey of reefs that maps coral and draws | on old charts",
        "Coral cover on deep reefs after controlling | for light",
        "Fishing harms coral reefs and/or | the fish on them",
        "Coral recovery is often slow; grazing | by fish helps",
        "The cover of coral on deep reefs was | ",
        "Coral cover (on deep reefs | in winter)",
        'A "map of reefs | for divers"',
        "Maps of reefs and | in time of lagoons",
        "Deep coral reefs show | in winter little growth",
        "Maps of reefs useful | for divers",
        "Reef maps implying | that coral is lost",
        "Links between coral | in lagoons and fish",
        "Reefs lose not only coral | in heat but fish",
        "Reefs lose either coral | in heat or fish",
        "Reefs ranging from lagoons | in Fiji to atolls",
        "A reef model that maps | in real time",
        "Coral cover with respect | to depth",
        "Coral cover according | to depth",
        "Reef maps guide the choice | among dive sites",
        "Reef maps enable divers | to find coral",
        "Effects of shade | on coral",
        "Effects of shade | in summer on coral",
        "A role of grazing fish | in coral recovery",
        "Combining reef maps | with dive logs",
        "Separating live coral | from rubble",
        "How young coral larvae | in lagoons find a reef",
        "While reefs bleach, young corals | in lagoons survive",
    ],
)
def test_a_headline_never_stops_where_its_clause_is_open(cut):
    assert not is_whole(*cut.split(" | "))


@pytest.mark.parametrize(
    "cut",
    ["Coral reef mapping | from orbit", "A reef model | that maps coral", "Effects of shade | on this species"],
)
def test_it_may_stop_where_the_rest_only_adds(cut):
    assert is_whole(*cut.split(" | "))


def test_a_clause_breaks_more_surely_than_a_modifier_and_that_than_a_phrase():
    clause = "A map of coral reefs for divers using old charts, which is cheap"
    surest_first = sorted(beginnings(clause, 50), key=lambda found: -found[2])
    assert list(dict.fromkeys(rest.split()[0] for _, rest, _ in surest_first)) == ["which", "using", "for"]


@pytest.mark.parametrize(
    ("clause", "short"),
    [
        ("Reefs (mostly deep (over 30 m) ones) in Fiji", "Reefs in Fiji"),
        ("Deep Reef Mapping (DRM) for divers (and others)", "Deep Reef Mapping (DRM) for divers"),
        ("Grazers, such as urchins, help corals", "Grazers help corals"),
        ("Coral loss between 2010 and 2020 in Fiji", "Coral loss in Fiji"),
        ("a novel LSTM for reefs", "an LSTM for reefs"),
        ("an innovative UAV for reefs", "a UAV for reefs"),
    ],
)
def test_asides_are_dropped(clause, short):
    assert without_asides(clause) == short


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


def test_a_verb_is_sought_in_its_finite_forms():
    assert any_form("test") == "(?:tested|tests|test)"


def test_a_lead_in_is_not_taken_from_a_sentence_that_has_nothing_else():
    assert [without_lead_in(text) for text in ("However, reefs die.", "However, ")] == ["reefs die.", "However, "]

"""One fictional case for each rule that derives a headline."""

import pytest

from digest.enrich.summaries.headline import derive_headline
from digest.enrich.summaries.key_phrases import key_phrases

BACKGROUND = "Large models have changed reef science in recent years. "


@pytest.mark.parametrize(
    ("sentence", "headline"),
    [
        (
            "To this end, we propose ReefNet, a novel approach for coral mapping.",
            "ReefNet: an approach for coral mapping",
        ),
        ("We introduce a model for coral mapping, called ReefNet.", "ReefNet: a model for coral mapping"),
        ("We introduce a general model for coral mapping, ReefNet.", "ReefNet: a general model for coral mapping"),
        ("We present reef-net—an index of coral bleaching risk.", "Reef-net: an index of coral bleaching risk"),
        ("We test experimentally the effects of grazing on coral recovery.", "Effects of grazing on coral recovery"),
        ("Here we show that grazing fish speed coral recovery.", "Grazing fish speed coral recovery"),
        ("We present a survey of coral reef maps, and propose two metrics.", "A survey of coral reef maps"),
        (
            "The effects of shade on young corals were studied on nine reefs.",
            "Effects of shade on young corals on nine reefs",
        ),
        ("We counted fish to assess the recovery of coral reefs after storms.", "Recovery of coral reefs after storms"),
        ("The aim of this study was to determine if shade protects coral reefs.", "Whether shade protects coral reefs"),
        (
            "We present ReefNet, a model that addresses this problem by mapping coral reefs from orbit.",
            "ReefNet: a model mapping coral reefs from orbit",
        ),
        (
            "We propose ReefNet, a model for mapping coral bleaching from orbit, which runs without any change "
            "on whichever of the usual computers a field station happens to have.",
            "ReefNet: a model for mapping coral bleaching from orbit",
        ),
    ],
)
def test_headlines(sentence, headline):
    assert derive_headline(BACKGROUND + sentence) == headline


@pytest.mark.parametrize(
    ("abstract", "headline"),
    [
        ("ReefNet is a model for coral mapping.", "ReefNet: a model for coral mapping"),
        ("We present ReefNet, which maps coral reefs from orbit.", "ReefNet maps coral reefs from orbit"),
        (
            "We propose Deep Reef Mapping (DRM), a model for coral surveys.",
            "Deep Reef Mapping: a model for coral surveys",
        ),
        ("We propose ReefNet (Reefnet), a model for coral surveys.", "ReefNet: a model for coral surveys"),
        ("We propose ReefNet (small, fast and open), a model for coral surveys.", "ReefNet: a model for coral surveys"),
        ("We propose DRM (Deep Reef Mapping), a tool.", "DRM: Deep Reef Mapping"),
        ("This paper concerns the recovery of coral reefs after storms.", "Recovery of coral reefs after storms"),
        ("In May we raise grazing fish on coral reefs.", "We raise grazing fish on coral reefs"),
        ("It is plain that results show that shade protects young corals.", "Shade protects young corals"),
        (
            "Here we show that the cover of coral is falling; reefs will vanish.",
            "The cover of coral is falling; reefs will vanish",
        ),
        ("However, the effects of shade on young corals were studied.", "Effects of shade on young corals"),
        ("Shade protects young corals and fish were studied.", "Shade protects young corals and fish were studied"),
        ("A dive was made to assess coral recovery after winter storms.", "Coral recovery after winter storms"),
        ("Dives were made to assess coral recovery after winter storms.", "Coral recovery after winter storms"),
        ("We address the problem of mapping deep coral reefs.", "Mapping deep coral reefs"),
        ("We present here a map of deep coral reefs.", "A map of deep coral reefs"),
    ],
)
def test_each_way_to_state_a_contribution(abstract, headline):
    assert derive_headline(abstract) == headline


@pytest.mark.parametrize(
    "sentence",
    [
        "We study coral recovery after storms, create a reef atlas.",
        "We studied coral recovery after storms, tested whether fish help.",
        "We study coral recovery after storms; fish help.",
        "To assess coral recovery after storms, in May we dived.",
        "To assess coral recovery after storms, a survey was made.",
        "To assess coral recovery after storms, the reefs were surveyed.",
    ],
)
def test_a_second_clause_is_left_out(sentence):
    assert derive_headline(sentence) == "Coral recovery after storms"


@pytest.mark.parametrize(
    ("does", "headline"),
    [
        ("for mapping", "ReefNet: mapping"),
        ("that maps", "ReefNet maps"),
    ],
)
def test_a_framework_goes_without_saying_only_where_room_is_short(does, headline):
    what = "shallow tropical coral reef habitat degradation gradients, seagrass beds and mangrove lagoons"
    assert derive_headline(f"We propose ReefNet, a framework {does} {what}.") == f"{headline} {what}"
    assert (
        derive_headline(f"We propose ReefNet, a framework {does} old reefs.")
        == f"ReefNet: a framework {does} old reefs"
    )


def test_a_name_for_which_there_is_no_room_is_left_out():
    what = "tool for shallow tropical coral reef habitat degradation gradients, seagrass meadows and mangrove lagoons"
    assert derive_headline(f"We propose ReefNet, a {what}.") == f"A {what}"


@pytest.mark.parametrize(
    "fragment",
    [
        "We study coral reef storms.",
        "We study coral on the reef.",
        "We propose Coral Reef Net, a model.",
        "We study these coral reef storms in winter.",
        "They damage and harm coral reef slopes in storms.",
        "Coral reef storms in the tropical winter.",
        "We study coral reef storms (in winter.",
        "We study coral reef storms in winter for future research.",
    ],
)
def test_what_cannot_stand_alone_loses_to_a_weaker_sentence(fragment):
    assert derive_headline(f"{fragment} Fish can eat much algae.").endswith("Fish can eat much algae")


@pytest.mark.parametrize(
    ("abstract", "headline"),
    [
        ("We study heat stress in reef fish. We propose cold storage of reef coral.", "Cold storage of reef coral"),
        ("Old reef maps are poor guides. We show that new reef maps are fair.", "New reef maps are fair"),
        (
            "RESULTS: Shade protects young corals. CONCLUSIONS: Shade protects young clams.",
            "Shade protects young clams",
        ),
        ("Assisted gene flow (AGF) matters. We study the cost of AGF on reefs.", "Cost of Assisted gene flow on reefs"),
    ],
)
def test_the_better_of_two_sentences(abstract, headline):
    assert derive_headline(abstract) == headline


@pytest.mark.parametrize(
    "abstract",
    [
        "We propose it. We study night growth in algae. We study night growth in coral.",
        "We propose it. We also study night growth in coral. We study night growth in algae.",
        "It is. Shade can protect young coral. We propose it. Shade can protect young algae.",
        "We propose it. We study night growth in similar coral. We study night growth in shallow algae.",
        "We propose it, by gene flow (GF). We study a GF test in coral. We study a gene flow test in algae.",
    ],
)
def test_of_two_alike_the_earlier_the_more_central_and_the_clearer_wins(abstract):
    assert derive_headline(abstract).endswith("algae")


@pytest.mark.parametrize("mark", ["…", " …", "...", " [...]", " (…)."])
def test_a_sentence_that_a_feed_cut_off_is_not_taken_for_whole(mark):
    assert derive_headline(f"We study coral reef storms in{mark}") == "Coral reef storms"


SUBJECT = "It is sea ice. " * 3
LONG = "whether strong wind may have had more or less of an effect than it has had upon its drift"


@pytest.mark.parametrize(
    ("abstract", "headline"),
    [
        (f"{SUBJECT}We study the effects of wind on drift.", "Sea ice: Effects of wind on drift"),
        (f"{SUBJECT}We study the effects of wind on ice.", "Effects of wind on ice"),
        (f"{SUBJECT}We propose Floe, a model of wind drift.", "Floe: a model of wind drift"),
        ("It is krill. " * 3 + "We study the effects of wind on drift.", "Effects of wind on drift"),
        (f"{SUBJECT.replace('sea', 'Antarctic continental')}We study {LONG}.", LONG.capitalize()),
        (
            f"{SUBJECT}{'It eats, swims, dives, floats, sinks. ' * 8}We study wind on a drift line.",
            "Wind on a drift line",
        ),
    ],
)
def test_a_missing_subject_is_put_in_front(abstract, headline):
    assert derive_headline(abstract) == headline


def test_without_a_clause_the_key_phrases_stand_and_without_those_the_opening():
    assert derive_headline("It is sea ice. It is polar wind.") == "Sea ice, polar wind"
    assert derive_headline("It is so.") == "It is so."
    assert derive_headline("it is so " * 30) == ("it is so " * 12 + "it")


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Of krill, and of sea ice.", ["sea ice", "krill"]),
        ("Of sea ice, of sea ice, and of ice cores.", ["sea ice"]),
        ("Of a degree, of a fishing, and of krill.", ["krill"]),
        ("Of krill, and of reef monitoring.", ["reef monitoring", "krill"]),
        ("Of krill, of whales, of seals, of squid, of penguins.", ["krill", "whales", "seals", "squid"]),
    ],
)
def test_key_phrases_are_few_whole_and_different(text, phrases):
    assert sorted(key_phrases(text)) == sorted(phrases) and key_phrases(text)[0] == phrases[0]


def test_a_subject_must_recur():
    assert key_phrases("Of sea ice, of sea ice, and of polar wind.", fewest_uses=2) == ["sea ice"]


def test_a_clause_that_fits_is_not_cut_only_because_its_last_words_are_rare():
    clause = "shade cloth for young corals using wool, jute, hemp, flax, silk, felt and lace"
    assert derive_headline("Young corals need shade cloth. " * 5 + f"We study {clause}.") == clause.capitalize()

"""In each fictional abstract, [square] brackets mark the takeaway and {curly} ones the key result."""

import re

import pytest

from digest.enrich.summaries import summarise
from digest.model import Paper

MADE = "We propose a model that maps the coral of tropical reefs from orbit."
PLAIN = "Divers count the coral of tropical reefs by hand, at a great cost."


def check(marked, title="Reefs"):
    abstract = re.sub(r"[\[\]{}]", "", marked)
    paper = summarise(Paper(id="", edition="", source="", abstract=abstract, title=title))
    found = [re.search(pattern, marked) for pattern in (r"\[(.+)\]", r"\{(.+)\}")]
    assert [paper.takeaway, paper.result] == [match and match[1] for match in found]


@pytest.mark.parametrize(
    "marked",
    [
        f"{MADE[:-1]}, at https://example.org/reefs. [{PLAIN}]",
        "It maps the coral of tropical reefs from orbit, and needs no diver.",
        f"{PLAIN} [This paper proposes a model that maps coral reefs from orbit.]",
        "We dive. Fish swim. [Our mapper finds the coral of tropical reefs from orbit, at no cost.]",
        f"{PLAIN} [In this paper, we propose a model that maps coral reefs from orbit.]",
        f"We propose reef maps. Fish swim. [{MADE}]",
        f"We propose a model that maps the coral of these tropical reefs from orbit. Fish swim. [{MADE}]",
        f"[We propose a model that maps the coral of our tropical reefs from orbit.] Fish swim. {MADE}",
        f"To this end, [we propose a model that maps the coral of tropical reefs from orbit.] Fish swim. {MADE}",
        f"[{MADE}] We propose a model that maps the coral of tropical reef slopes from orbit.",
        f"{PLAIN} {PLAIN} We dive. [Cameras count the coral of tropical reefs by day, at a small cost.]",
        f"AIM: {MADE} RESULTS: {{Maps work.}} CONCLUSIONS: [Maps help.] {PLAIN}",
        f"{'Fish swim. ' * 6}We dive. Fish swim. [{PLAIN[:-1]}, slowly.] Fish swim. Fish swim. {PLAIN}",
        f"AIM: {MADE} METHODS: {'Fish swim. ' * 12}RESULTS: {{Maps work.}} CONCLUSIONS: [Maps help.]",
    ],
)
def test_the_takeaway(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        f"[{MADE}] {{We find that deep reefs are cooler.}}",
        f"[{MADE}] {{Experiments on nine reefs show a cooler deep.}}",
        f"[{MADE}] {{The maps outperform divers.}}",
        f"[{MADE}] The maps improve on charts.",
        f"[{MADE}] {{The maps improve on charts by 12%.}}",
        f"[{MADE}] {{The maps improve on charts by 0.4.}}",
        f"[{MADE}] Coral covers 12% of the lagoon.",
        f"[{MADE}] We find that reefs are cool. {{We find that 12% of reefs are cool.}}",
        f"[{MADE}] It improves on charts by 12%. {{The maps improve on divers by 12%.}}",
        f"Charts improve on divers by 12%. [{MADE}]",
        f"AIM: [{MADE}] METHODS: We reduced the light by 12%.",
        f"RESULTS: {{Shade saved many corals.}} CONCLUSIONS: [{MADE}]",
        "We dive. [We find that deep reefs are cooler than shallow reefs in the summer.]",
        f"We dive. [{PLAIN}] {{The maps of tropical coral reefs improve on the old charts by 12%.}}",
    ],
)
def test_the_key_result(marked):
    check(marked)


def test_a_takeaway_says_more_than_the_title():
    check(f"{MADE} [{PLAIN}]", title="We propose a model that maps tropical reef coral from orbit")


def test_the_sentence_that_gave_the_headline_is_the_takeaway_only_if_there_is_no_other():
    long = (
        "We show that shade protects young corals, which outperform clams by 12% in the cool, calm and clear lagoons "
        "near Fiji, Samoa, Tonga, Tuvalu, Nauru, Palau, Niue, Tahiti and Vanuatu."
    )
    check(f"[{long}]", title=None)
    check(f"[We dive.] {long}", title=None)


def test_a_title_is_never_replaced_and_needs_no_abstract():
    bare = Paper(id="", edition="", source="", title="Reefs")
    assert summarise(bare) == bare
    assert summarise(Paper(id="", edition="", source="", title="Reefs", abstract=MADE)).derived_headline is None

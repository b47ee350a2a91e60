"""In each fictional abstract, [square] brackets mark the takeaway and {curly} ones the key result."""

import re

import pytest

from digest.enrich.summaries import summarise
from digest.model import Paper

MADE = "We propose a model that maps the coral of tropical reefs from orbit."
PLAIN = "Divers count the coral of tropical reefs by hand, at a great cost."
FOUND = "Shaded reefs kept significantly more coral than open reefs."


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
        f"{PLAIN} [In this paper, we propose a model that maps coral reefs from orbit.]",
        f"We propose a two-fold approach. [{MADE}]",
        f"We propose a model that maps the fish of these tropical lagoons from orbit. Fish swim. [{MADE}]",
        "To this end, [we propose a model that maps the coral of tropical reefs from orbit.] Fish swim.",
        f"{PLAIN} [This study aims to assess shade on coral reefs.] We surveyed nine coral reefs by boat. {{{FOUND}}}",
        f"AIM: [{MADE}] METHODS: We reduced the light on coral reefs by 12%. RESULTS: {{{FOUND}}}",
        f"[{MADE}] We find that 12% of deep reefs are cooler than the…",
        f"[{MADE}] We overcome all four of these limitations.",
    ],
)
def test_the_takeaway_is_what_was_done(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        f"[{MADE}] {{We find that deep reefs are much cooler.}}",
        f"[{MADE}] {{The reef maps outperform divers by 12%.}}",
        f"[{MADE}] We find that deep reefs are cool. {{We find that 12% of deep reefs are cool.}}",
        f"Reef charts improve on divers by 12%. [{MADE}]",
        f"[{MADE}] We show that simulations strongly support our theory.",
        f"Sea heat (SH) is up. [{MADE}] We find that SH bleaches reefs. {{We find that storms bleach reefs.}}",
        f"[{MADE}] We used a small boat and a sonar.",
        f"[{MADE}] They also found that 12% of deep reefs were significantly cooler.",
    ],
)
def test_the_key_result(marked):
    check(marked)


def test_a_takeaway_says_more_than_the_title():
    check(f"{MADE} [{PLAIN}]", title="We propose a model that maps tropical reef coral from orbit")


def test_a_title_is_never_replaced_and_needs_no_abstract():
    bare = Paper(id="", edition="", source="", title="Reefs")
    assert summarise(bare) == bare
    assert summarise(Paper(id="", edition="", source="", title="Reefs", abstract=MADE)).derived_headline is None

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.text.forms import root, start_of_forms
from tests.support.searching import QUERIES, fill_for_search


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    return fill_for_search(tmp_path_factory.mktemp("search"), build=False)


@pytest.mark.parametrize(("query", "wanted"), QUERIES.items())
def test_the_terminal_finds(searched, query, wanted):
    hits = [json.loads(line)["title"] for line in searched.call("search", query, "--json").stdout.splitlines()]
    assert hits == wanted


def test_hits_show_their_authors(searched):
    assert "\n  Bo He, Łukasz Yıldız\n" in searched.call("search", "hallucinating").stdout  # noqa: RUF001


ENDINGS = "s ies ied ier ise isation ising our oural ly ing ed ification ion ive or ment ness er al ance ency e ate"


@given(st.text("abceilnorstuy", min_size=1, max_size=8), st.lists(st.sampled_from(ENDINGS.split()), max_size=2))
def test_the_sieve_knows_how_each_form_of_a_word_starts(stem, endings):
    word = stem + "".join(endings)
    assert word.startswith(start_of_forms(root(word)))

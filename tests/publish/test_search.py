import json

import pytest

from tests.support.searching import QUERIES, fill_for_search


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    return fill_for_search(tmp_path_factory.mktemp("search"), build=False)


@pytest.mark.parametrize(("query", "wanted"), QUERIES.items())
def test_the_terminal_finds(searched, query, wanted):
    hits = [json.loads(line)["title"] for line in searched.call("search", query, "--json").stdout.splitlines()]
    assert sorted(hits) == sorted(wanted)


def test_hits_show_their_authors(searched):
    assert "\n  Bo He, Łukasz Yıldız\n" in searched.call("search", "hallucinating").stdout  # noqa: RUF001


def test_an_authors_papers_come_first(searched):
    assert searched.call("search", "Bo Li").stdout.startswith("Whale speech")

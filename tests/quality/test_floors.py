"""Floors under the benchmarks' figures, on seeded samples of the real data."""

import pytest

from benchmarks import headlines, names, themes
from benchmarks.data import CONFERENCES

pytestmark = pytest.mark.usefixtures("shared")


@pytest.mark.parametrize(("with_archive", "floor"), [(False, 0.25), (True, 0.28)])
def test_themes_agree_with_conference_tracks(with_archive, floor):
    assert themes.measure("Digest", themes.digest(with_archive), range(2), next(iter(CONFERENCES))) >= floor


def test_names_are_true_outside_machine_learning():
    result = names.measure("ecology-keywords")

    assert result["topic"]["true"] >= 0.68 and result["topic"]["bits"] >= 3


@pytest.mark.parametrize(("collection", "every", "floor"), [("hf-weekly", 8, 1.55), ("ecology", 1, 1.38)])
def test_headlines_are_nearer_the_title_than_the_first_sentence_is(collection, every, floor):
    figures = headlines.measure(headlines.collections()[collection][::every])
    assert figures["ratio"] >= floor and figures["% cut or leaning"] <= 0.5

"""Floors under the benchmarks' figures, on seeded samples of the real data."""

import pytest

from benchmarks import headlines, names, themes
from benchmarks.data import CONFERENCES

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared")]


@pytest.mark.parametrize("with_archive", [False, True])
def test_themes_agree_with_conference_tracks(with_archive):
    assert themes.measure("Digest", themes.digest(with_archive), range(2), next(iter(CONFERENCES))) >= 0.33


def test_topics_are_true_outside_machine_learning():
    result = names.measure("ecology-keywords")
    assert result["true"] >= 0.39
    assert result["bits"] >= 2.1


def test_headlines_hold_half_of_the_title_and_are_short():
    figures = headlines.measure(headlines.collections()["hf-weekly"][::8])
    assert figures["title's stems"] >= 0.5
    assert figures["characters"] <= 140

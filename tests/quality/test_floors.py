"""Floors under the benchmarks' figures, on seeded samples of the real data."""

from statistics import fmean

import pytest

from benchmarks import headlines, names, themes
from benchmarks.data import CONFERENCES, hf_weekly
from digest.enrich.summaries.headline import derive_headline
from digest.text.words import sentences

pytestmark = pytest.mark.usefixtures("shared")


@pytest.mark.parametrize(("with_archive", "floor"), [(False, 0.25), (True, 0.28)])
def test_themes_agree_with_conference_tracks(with_archive, floor):
    assert themes.measure("Digest", themes.digest(with_archive), range(2), next(iter(CONFERENCES))) >= floor


def test_names_are_true_outside_machine_learning():
    result = names.measure("ecology-keywords")
    assert result["theme"]["true"] >= 0.48 and result["theme"]["bits"] >= 1.9 and result["theme"]["placed"] >= 0.8
    assert result["topic"]["true"] >= 0.68 and result["topic"]["bits"] >= 3


def test_headlines_are_nearer_the_title_than_the_first_sentence_is():
    sample = [record for record in hf_weekly()[::8] if record.abstract and record.title]
    derived = fmean(headlines.word_f1(derive_headline(record.abstract), record.title) for record in sample)
    first = fmean(headlines.word_f1(sentences(record.abstract)[0], record.title) for record in sample)
    assert derived >= 1.5 * first

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from digest.themes.trends import find_marks, is_larger
from tests.support.fiction import SUBJECTS, abstracts


@pytest.mark.parametrize(
    ("past", "today", "trend"), [(5, 25, "rising"), (5, 7, None), (1, 4, None), (20, 22, None), (0, 25, "new")]
)
def test_rising_needs_a_past_and_more_than_small_counts(past, today, trend):
    own = {f"2026-01-{day:02}": past for day in range(1, 20)} | {"2026-01-20": today}
    mark = find_marks({"t": own, "u": {day: 100 - count for day, count in own.items()}}, {}, ["2026-01-20"])[
        "2026-01-20"
    ].get("t")
    assert (mark and mark.trend) == trend


@given(st.integers(5, 60), st.integers(0, 300), st.integers(0, 200), st.integers(1, 3000))
def test_rising_is_fishers_exact_test(count, others, past, past_others):
    chance = fisher_exact([[count, others], [past, past_others]], alternative="greater").pvalue
    larger = count * (past + past_others) >= 1.5 * past * (count + others)
    figures = np.array([[count], [count + others], [past], [past + past_others]])
    assert is_larger(figures, 0.002)[0] == (larger and chance < 0.002)


def test_the_briefing_the_trends_and_the_week_mark_the_same_and_say_why(home):
    for day in range(3):
        home.add(abstracts(36, 36 * day), f"2026-01-0{5 + day}")
    home.add([*abstracts(24, 500, "coral reefs"), *abstracts(6, 600)], "2026-01-20", build=True)
    for path in ("", "trends", "weeks/2026-W04"):
        rising = home.page(path).xpath("//li[span/span[contains(@class, 'rising')]]")
        assert {item.find(".//a").text for item in rising} & set(map(str.capitalize, SUBJECTS)) == {"Coral reefs"}
        assert "25 of 30 papers since 20 Jan 2026 (83.3%), 16.7% before" in home.text(path)


def test_a_first_edition_has_no_marks():
    assert find_marks({"t": {"2026-01-05": 50}}, {}, ["2026-01-05"]) == {"2026-01-05": {}}


def test_a_theme_that_keeps_its_first_share_is_not_rising():
    days = [f"2026-01-{day:02}" for day in range(1, 31)]
    activity = {"t": dict.fromkeys(days[18:], 20), "u": dict.fromkeys(days, 80)}
    assert "t" not in find_marks(activity, {}, days[-1:])[days[-1]]


def test_a_mark_follows_the_counts_when_papers_are_moved(home):
    for day in range(3):
        home.add(abstracts(36, 36 * day), f"2026-01-0{5 + day}")
    home.add([*abstracts(24, 500, "coral reefs"), *abstracts(6, 600)], "2026-01-20")
    home.call("themes", "merge", "Wildfire smoke", "Coral reefs")
    assert "26 of 30 papers since 20 Jan 2026" in home.text("trends")

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from digest.archive.periods import Day, Week
from digest.themes.trends import Trends, is_larger
from tests.support.fiction import THEMES, abstracts

DAYS = [f"2026-01-{day:02}" for day in range(1, 21)]


def mark(counts, period=Day(DAYS[-1])):  # noqa: B008
    return Trends(DAYS, [100] * 20, {"t": counts}).movements(period, {"t"}).get("t")


@pytest.mark.parametrize(
    ("past", "today", "trend"), [(5, 25, "rising"), (5, 7, None), (1, 4, None), (20, 22, None), (0, 25, "new")]
)
def test_rising_needs_a_past_and_more_than_small_counts(past, today, trend):
    found = mark([past] * 19 + [today])
    assert (found and found.trend) == trend


def test_falling_needs_a_week():
    assert mark([20] * 13 + [2] * 7).trend == "falling"
    assert mark([20] * 19 + [0]) is None


def test_a_week_is_judged_by_its_own_days():
    counts = [5] * 14 + [30] * 6
    assert mark(counts, Week("2026-W04"))[1:4] == ("2026-01-19", 60, 200)
    assert mark(counts, Week("2026-W02")) is None


def test_a_first_edition_has_no_marks():
    assert mark([50] * 20, Day(DAYS[0])) is None


@given(st.integers(5, 60), st.integers(0, 300), st.integers(0, 200), st.integers(1, 3000))
def test_rising_is_fishers_exact_test(count, others, past, past_others):
    chance = fisher_exact([[count, others], [past, past_others]], alternative="greater").pvalue
    larger = count * (past + past_others) >= 1.5 * past * (count + others)
    assert is_larger((count, count + others), (past, past + past_others), 0.002) == (larger and chance < 0.002)


@pytest.fixture
def surge(home):
    for day in range(3):
        home.add(abstracts(36, 36 * day), f"2026-01-0{5 + day}")
    home.add([*abstracts(24, 500, "coral reefs"), *abstracts(6, 600)], "2026-01-20")
    return home


def test_the_briefing_the_trends_and_the_week_mark_the_same_and_say_why(surge):
    surge.call("build")
    for path in ("", "trends", "weeks/2026-W04"):
        rising = surge.page(path).xpath("//li[span/span[contains(@class, 'rising')]]")
        assert {item.find(".//a").text for item in rising} & set(THEMES) == {"Coral reefs"}
        assert "papers since 20 Jan 2026: 83.3% of all, against 16.7% before" in surge.text(path)
    assert "25 papers since" in surge.text("trends")


def test_a_merged_theme_counts_for_the_other(surge):
    surge.call("themes", "merge", "Air pollution", "Coral reefs")
    assert "26 papers since 20 Jan 2026" in surge.text("trends")

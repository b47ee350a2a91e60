import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.text.forms import root
from digest.text.mentions import mentions


@pytest.mark.parametrize(
    ("phrase", "text", "count"),
    [
        ("C++", "Vitamin C, and C#", 0),
        ("C++", "Written in C++.", 1),
        ("tumour", "Tumor growth, and other tumors", 2),
        ("robot manipulation", "Robotic manipulation", 1),
        ("GPUs", "On one GPU", 1),
        ("gpu", "On two GPUs", 1),
        ("finetuning", "We fine-tune it", 1),
        ("pre-training", "Pretrained models", 1),
        ("POS", "Camera poses", 0),
        ("art", "Smart articles", 0),
        ("珊瑚", "保护珊瑚礁", 1),
        ("", "Anything", 0),
    ],
)
def test_a_phrase_is_found_in_its_forms_and_no_others(phrase, text, count):
    assert mentions(text, phrase) == count


ENDINGS = "s ies ied ier ise isation ising our oural ly ing ed ification ion ive or ment ness er al ance ency e ate ic"
ENDED = st.lists(st.sampled_from(ENDINGS.split()), max_size=2).map("".join)


@given(st.text("abceilnorstuy", min_size=3, max_size=8), ENDED, ENDED)
def test_the_matcher_agrees_with_search_on_the_forms_of_a_word(stem, one, other):
    assert bool(mentions(stem + one, stem + other)) == (root(stem + one) == root(stem + other))


def test_rules_use_it(home):
    home.configure('[inbox]\ninclude = ["C++", "tumour"]')
    home.add([{"title": title, "doi": f"10.5555/{n}"} for n, title in enumerate(["Vitamin C", "Tumor growth"])])
    assert [paper["title"] for paper in home.papers()] == ["Tumor growth"]

"""The authors' numbers and words, out of markup."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.ingest.cleaning.additions import authors_words, without_title


def math(inner):
    return f"<mml:math>{inner}</mml:math>"


@pytest.mark.parametrize(
    ("marked_up", "text"),
    [
        ("10<sup>4</sup> and H<sub>2</sub>O", "10⁴ and H₂O"),
        ("10<sup>3.5</sup> per ml, V<sub>max</sub>", "10^3.5 per ml, V_max"),
        ("2<sup>n+1</sup>, e<sup>-x/2</sup>, 21<sup>st</sup>", "2ⁿ⁺¹, e^(-x/2), 21st"),
        (f"spin{math('<mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac>')}waves", "spin 1 1/2 waves"),
        (math("<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msqrt><mn>3</mn></msqrt></mfrac>"), "(a+1)/(√3)"),
        (math("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>"), "¹⁴C"),
        (math("<semantics><mi>x</mi><annotation encoding='tex'>x</annotation></semantics>"), "x"),
        (f"<alternatives><tex-math>$T^3$</tex-math>{math('<msup><mi>T</mi><mn>3</mn></msup>')}</alternatives>", "T³"),
        ("As <inline-formula><tex-math><![CDATA[$x<1$]]></tex-math></inline-formula>.", "As $x<1$."),
        ("<p>If x<y and z>3, P<0.05.</p>", "If x<y and z>3, P<0.05."),
        ('One.&lt;/p&gt;&lt;p dir="ltr"&gt;Two &lt;i&gt;reefs&lt;/i&gt;.', "One. Two reefs."),
        ("A reef&#8217;s size >3.", "A reef’s size >3."),
        (
            "BackgroundNights matter. ResultsWe found {rho} [&ge;] 1.",
            "Background: Nights matter. Results: We found ρ ≥ 1.",
        ),
        (r"DataComp has \mathrm{pi} and TNF{alpha}.", r"DataComp has \mathrm{pi} and TNFα."),
        ("We map reefs. View Full-Text", "We map reefs."),
        ("[Not Available].", ""),
    ],
)
def test_markup_keeps_its_meaning(marked_up, text):
    assert authors_words(marked_up) == text


NUMBERS = st.from_regex(r"[1-9]\.[1-9]|[1-9]{1,2}", fullmatch=True)
FORMULAS = st.recursive(
    NUMBERS.map("<mn>{}</mn>".format),
    lambda inner: st.builds(
        "<{0}>{1}{2}</{0}>".format, st.sampled_from(["mrow", "msup", "msub", "mfrac", "msqrt", "mroot"]), inner, inner
    ),
    max_leaves=5,
)
PIECES = st.one_of(
    FORMULAS.map(math), st.builds("{1}<{0}>{2}</{0}>{3} ".format, st.sampled_from(["sup", "sub"]), *[NUMBERS] * 3)
)


@given(st.lists(PIECES, min_size=1, max_size=3).map("".join))
def test_no_two_numbers_are_joined(marked_up):
    text = authors_words(f"<p>We find {marked_up} here.</p>")
    raised, lowered = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
    found = re.findall(f"[0-9.]*[0-9]|[{raised}]+|[{lowered}]+", text)
    on_the_line = str.maketrans(raised + lowered, "0123456789" * 2)
    assert sorted(number.translate(on_the_line) for number in found) == sorted(re.findall(r"[\d.]*\d", marked_up))


def test_an_abstracts_copy_of_its_title_goes_but_a_sentence_that_starts_so_stays():
    assert without_title("Reefs in heat. We map them.", "Reefs in heat.") == "We map them."
    assert without_title("Reefs in heat die.", "Reefs in heat") == "Reefs in heat die."

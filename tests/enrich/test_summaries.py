import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.enrich.summaries.headline import derive_headline
from digest.enrich.summaries.takeaway import takeaway_and_result
from digest.model import Paper, Work
from digest.publish.leads import rank_with_reasons
from digest.publish.mathml import mathml
from digest.text.latex import plain, spans
from digest.text.links import find_urls, labelled_links, search_link
from digest.text.words import clean, words

BACKGROUND = "Large models have changed reef science in recent years. "


@pytest.mark.parametrize(
    ("sentence", "headline"),
    [
        (
            "To this end, we propose ReefNet, a novel approach for coral mapping.",
            "ReefNet: an approach for coral mapping",
        ),
        ("We introduce a model for coral mapping, called ReefNet.", "ReefNet: a model for coral mapping"),
        ("We introduce a general model for coral mapping, ReefNet.", "ReefNet: a general model for coral mapping"),
        ("We present reef-net—an index of coral bleaching risk.", "Reef-net: an index of coral bleaching risk"),
        ("Here we show that grazing fish speed coral recovery.", "Grazing fish speed coral recovery"),
        ("We present a survey of coral maps, and propose two metrics.", "A survey of coral maps"),
        (
            "We propose ReefNet, a model for mapping coral bleaching from orbit, which works in every season "
            "and at any depth that light can reach.",
            "ReefNet: a model for mapping coral bleaching from orbit",
        ),
    ],
)
def test_headlines(sentence, headline):
    assert derive_headline(BACKGROUND + sentence) == headline


def test_the_takeaway_is_the_contribution_and_the_result_has_the_figure():
    made, found = "We propose ReefNet, e.g. for the maps of Fig. 2 and beyond.", "It improves recall by 12.5%."
    text = f"{BACKGROUND}{made} We also release a data set of many reefs. {found} Code: https://example.org/x."
    assert takeaway_and_result(text) == (made, found)
    assert takeaway_and_result(BACKGROUND + made) == (made, None)


@given(
    st.lists(
        st.sampled_from(
            [
                "we propose",
                "ReefNet",
                "a",
                ",",
                ".",
                "(",
                ")",
                "$",
                "\\",
                "{",
                "}",
                "that",
                ":",
                "coral maps",
                "http://a.b/c",
            ]
        )
        | st.text(max_size=6)
    )
)
def test_summaries_are_short_and_never_invented(pieces):
    text = clean(" ".join(["Reefs", *pieces]))
    headline = derive_headline(text)
    assert 0 < len(headline) <= 110
    assert set(words(headline)) <= {*words(plain(text)), "a", "an"}  # the article follows the word after it
    assert all(sentence in text for sentence in takeaway_and_result(text) if sentence)


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (r"a \textbf{bold \emph{claim}} by H\"older, 5\% up~\cite{x}", "a bold claim by Hölder, 5% up"),
        ("a $textbf{specialist} or a textbf{generalist}$ model", "a specialist or a generalist model"),
        ("``quoted'' and `single' words", "“quoted” and ‘single’ words"),
        ("from $5 to $10, or $3M-$4M", "from $5 to $10, or $3M-$4M"),
        (r"at $\alpha \leq 2$, $\sim$10 runs", "at α≤2, ∼10 runs"),  # noqa: RUF001
        ("at https://a.org/b}{https://a.org/b.", "at https://a.org/b."),
        ("at https://a.org/b{here}.", "at https://a.org/b."),
        (
            r"see \href{https://a.org/b}{our page} or \url{https://a.org/c}.",
            "see our page (https://a.org/b) or https://a.org/c.",
        ),
        ("{{ 7*7 }} {% raw %} --8<-- a_b #1 <b>", "{{ 7*7 }} {% raw %} --8<-- a_b #1 <b>"),
    ],
)
def test_repairs(raw, shown):
    assert plain(raw) == shown


def test_math_is_mathml_and_cannot_carry_markup():
    assert [span.value for span in spans("with N_{out} and $x^2$ for $5") if span.kind == "math"] == ["N_{out}", "x^2"]
    assert "<msup>" in mathml("x^2")
    for latex in (r"\text{<script>alert(1)</script>}", r"\href{javascript:alert(1)}{x}", r"\style{color:red}{x}"):
        assert not any(bad in (mathml(latex) or "") for bad in ("<script", "href=", "style="))


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("(https://a.org/b),", "https://a.org/b"),
        ("https://a.org/b.We thank", "https://a.org/b"),
        ("https://a.org/b_(c).", "https://a.org/b_(c)"),
        (r"https://a.org/b\_c.", "https://a.org/b_c"),
        ("see github.com/example/x.", "https://github.com/example/x"),
        ("https://github.com/example/Reef.Net", "https://github.com/example/Reef.Net"),
    ],
)
def test_links_lose_what_clings_to_them(text, url):
    assert find_urls(text) == [url]


def test_links_are_told_apart_and_a_paper_with_none_gets_a_search():
    text = "Code: https://github.com/example/x. Data: https://example.org/d. See https://example.github.io/x."
    assert labelled_links(Work(abstract=text, arxiv="2601.00001")) == {
        "Paper": "https://arxiv.org/abs/2601.00001",
        "Code": "https://github.com/example/x",
        "Data": "https://example.org/d",
        "Project": "https://example.github.io/x",
    }
    assert search_link(Work(abstract=BACKGROUND)).endswith(
        "%22Large%20models%20have%20changed%20reef%20science%20in%20recent%20years%22"
    )


def test_leads_come_with_their_reason():
    def paper(name, **facts):
        return Paper(**{"id": name, "edition": "", "source": "", "theme": "t", "fit": 0.6, "abstract": "Text."} | facts)

    ranked = rank_with_reasons(
        [paper("a"), paper("b", upvotes=40), paper("c", links=("https://github.com/example/x",))]
    )
    assert [p.id for p, _ in ranked] == ["b", "c", "a"]
    assert "40 upvotes" in ranked[0][1] and "code released" in ranked[1][1]

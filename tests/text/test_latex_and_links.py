import html
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.model import Work
from digest.publish.mathml import mathml
from digest.text.latex import plain, spans
from digest.text.latex_math import math_as_text
from digest.text.links import find_urls, labelled_links, search_link

BACKGROUND = "Large models have changed reef science in recent years. "


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (r"a \textbf{bold \emph{claim}} by H\"older, 5\% up~\cite{x}", "a bold claim by Hölder, 5% up"),
        ("a $textbf{specialist} or a textbf{generalist}$ model", "a specialist or a generalist model"),
        ("``quoted'' and `single' words", "“quoted” and ‘single’ words"),
        ("from $5 to $10, or $3M-$4M", "from $5 to $10, or $3M-$4M"),
        (r"at $\alpha \leq 2$, $\sim$10 runs", "at α≤2, ∼10 runs"),  # noqa: RUF001
        ("at https://a.org/b}{https://a.org/b.", "at https://a.org/b."),
        (r"of $>$1 M$_\odot$", "of >1 M_⊙"),
        ("at https://a.org/b{here}.", "at https://a.org/b."),
        (
            r"see \href{https://a.org/b}{our page} or \url{https://a.org/c}.",
            "see our page (https://a.org/b) or https://a.org/c.",
        ),
        (r"by $37%$ in 412\,ms, or \textbf{3.5 times $\alpha$}", "by 37% in 412 ms, or 3.5 times α"),
        (r"a 360{\deg} view, \eg, of \textcolor{red}{9 reefs}", "a 360° view, e.g., of 9 reefs"),
        (r"we propose~\method{}, 2T\footnote{Assumed.} large", "we propose [method], 2T (Assumed.) large"),
        (r"reefs$\unicode{x2014}$and {\bf \texttt{Fish Net}} on {0,1}", "reefs—and Fish Net on {0,1}"),
        (r"a \b{eta}-model at \hrefhttps://a.org/b", "a β-model at https://a.org/b"),
        (r"Reef\textsuperscript{\textregistered}, 2\textsuperscript{nd}, m\textsuperscript{2}", "Reef®, 2nd, m²"),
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
    assert find_urls(text) == (url,)


def test_links_are_told_apart_and_a_paper_with_none_gets_a_search():
    text = "Code: https://github.com/example/x. Data: https://example.org/d. See https://example.github.io/x."
    assert labelled_links(Work(abstract=text, arxiv="2601.00001")) == {
        "Paper": "https://arxiv.org/abs/2601.00001",
        "Code": "https://github.com/example/x",
        "example.org": "https://example.org/d",
        "example.github.io": "https://example.github.io/x",
    }
    assert search_link(Work(abstract=BACKGROUND)).endswith(
        "%22Large%20models%20have%20changed%20reef%20science%20in%20recent%20years%22"
    )


@pytest.mark.parametrize("host", ["journals.example.org", "trials.example.gov", "doi.org"])
def test_a_link_in_the_text_is_labelled_with_its_host_and_is_not_the_papers_own(host):
    url = f"https://{host}/10.5555/a1"
    assert labelled_links(Work(abstract=f"We extend the result of {url} to reefs.")) == {host: url}


DRESSES = ["{}", "${}$", r"\textbf{{{}}}", r"$\mathbf{{{}}}$", r"{{\it {}}}", r"\({}\)", r"\unknown{{{}}}", r"$\sim{}$"]
UNITS = {"%": "%", r"\%": "%", r"\,ms": "ms", r"\times": "×", r"\,\mathrm{kg}": "kg", r"\text{ dB}": "dB", "K": "K"}


@given(st.lists(st.tuples(st.decimals(0, 999, places=1), st.sampled_from(list(UNITS)), st.sampled_from(DRESSES))))
def test_every_number_and_unit_is_shown(figures):
    text = (
        "It gains " + " and then ".join(dress.format(f"{number}{unit}") for number, unit, dress in figures) + " here."
    )
    on_site = "".join(
        html.unescape(re.sub("<[^>]*>", "", mathml(value) or "")) or math_as_text(value) if kind == "math" else value
        for kind, value in spans(text)
    )
    for shown in (plain(text), on_site):
        squeezed = "".join(unicodedata.normalize("NFKC", shown).split())
        assert all(f"{number}{UNITS[unit]}" in squeezed for number, unit, _ in figures)
        assert "\\" not in shown


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{c+d}", "(a+b)/(c+d)"),
        (r"2^{n+1}", "2^(n+1)"),
        (r"\frac{1}{2}x + \frac12", "(1/2)x + 1/2"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"x_{t+1} = e^{-\frac{x}{2}}", "x_(t+1) = e^(-x/2)"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c"),
        (r"\sqrt[3]{x+1}", "(x+1)^(1/3)"),
        (r"\binom{n}{k}", "C(n, k)"),
        (r"10^{-3} x_{ij}", "10^-3 x_ij"),
    ],
)
def test_a_formula_as_text_keeps_its_meaning(latex, text):
    assert plain(f"${latex}$") == text

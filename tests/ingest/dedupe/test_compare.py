"""One fictional pair for each rule that tells one work from two, read in either order."""

import pytest

from tests.support.fiction import abstract

TEXT = abstract(1)
# They share about 70%, 45% and 25% of their word trigrams with TEXT.
EDITED = (
    "The lagoon algae and the nursery polyp follow the ocean current, as the diver and the fish larvae do, in each "
    f"heatwave and in every bleaching of coral reefs. {TEXT}"
)
SISTER = (
    "So the reefs of the ocean lagoon hold back the bleaching, and each polyp joins a nursery model that links fish to "
    f"algae in a trial of the current. A diver improves on a heatwave, and larvae work on it, as we propose. {EDITED}"
)
REWRITTEN = f"{SISTER.split(' Work on')[0]} {TEXT.split(' It joins')[0]}"
NOTICE = (
    "This article is distributed under the terms of a licence that permits use, sharing and reproduction in any medium "
    "or format, as long as credit is given to the original authors and the source, and any changes are marked."
)
REEFS, LAGOONS = "A model of coral reefs", "Bleaching in the lagoon"
PREPRINT, JOURNAL, OTHER_JOURNAL = "10.1101/2026.01.01.1", "10.5555/a", "10.5555/b"
ZOE = "Zoë Author"


def work(title=None, abstract=None, **facts):
    return {"title": title, "abstract": abstract, **facts}


ONE_WORK = {
    "a DOI, and a title on one side only": (work(REEFS, doi=JOURNAL), work(None, TEXT, doi=JOURNAL)),
    "a DOI and some text under two titles": (work(REEFS, TEXT, doi=JOURNAL), work(LAGOONS, REWRITTEN, doi=JOURNAL)),
    "a DOI and a lost subtitle": (
        work(f"{REEFS} in heat", doi=JOURNAL),
        work(f"{REEFS} in heat: 2 trials in Fiji", doi=JOURNAL),
    ),
    "a DOI and a typing error": (work(f"{REEFS} 2", doi=JOURNAL), work("A modell of coral reefs 2", doi=JOURNAL)),
    "a title and some text": (work(REEFS, TEXT), work(REEFS, REWRITTEN)),
    "most of the text": (work(REEFS, TEXT), work(None, EDITED)),
    "the text under two titles": (work(REEFS, TEXT), work(LAGOONS, TEXT)),
    "nearly all the text under two titles": (work(REEFS, TEXT), work(LAGOONS, TEXT + " It is fast.")),
    "a text about neither of two like titles": (
        work("Heat drains bee nests", NOTICE),
        work("Heat drains old bee nests", NOTICE),
    ),
    "a text under titles too short to judge": (work("Bees", NOTICE), work("Bogs", NOTICE)),
    "a preprint of the same title": (
        work(REEFS, TEXT, doi=PREPRINT, authors=ZOE),
        work(REEFS, REWRITTEN, doi=JOURNAL, authors=ZOE),
    ),
    **{
        f"a retitled preprint, {doi}": (
            work(REEFS, TEXT, doi=doi, authors=ZOE),
            work(LAGOONS, SISTER, doi=JOURNAL, authors=ZOE),
        )
        for doi in (PREPRINT, "10.1101/000001", "10.21203/rs.0.rs-0")
    },
    "a retitled arXiv preprint": (
        work(REEFS, TEXT, id="2601.00001", authors=ZOE),
        work(LAGOONS, SISTER, doi=JOURNAL, authors=ZOE),
    ),
    "a DOI that names the other": (work(REEFS, doi=PREPRINT, other_dois=[JOURNAL]), work(LAGOONS, doi=JOURNAL)),
    "a telling title, whatever its links": (
        work(REEFS + " in heat", url="https://example.org/1"),
        work(REEFS + " in heat", url="https://example.org/2"),
    ),
    "a telling title with authors on one side": (work(REEFS + " in heat", authors=ZOE), work(REEFS + " in heat")),
    "a telling title by the same author": (
        work(REEFS + " in heat", authors=ZOE),
        work(REEFS + " in heat", authors="Author, Z."),
    ),
    "a telling title with a text on one side": (work(REEFS + " in heat", TEXT), work(REEFS + " in heat")),
    "a title, some text and two new endings": (
        work(REEFS, TEXT + " Medieval ledgers date famines."),
        work(REEFS, TEXT + " Rewetted bogs store carbon."),
    ),
    "a short title with a link on one side": (work("Coral reefs", url="https://example.org/1"), work("Coral reefs")),
    "a short title with a date on one side": (work("Coral reefs", date="2026-01-01"), work("Coral reefs")),
    "a short title with a year and a day in it": (
        work("Coral reefs", date="2026-01-01"),
        work("Coral reefs", date="2026"),
    ),
    "a revision that adds a subject": (work(None, TEXT), work(None, f"Medieval ledgers date famines. {TEXT}")),
    "two links to the code": (
        work(None, TEXT + " See https://example.org/alpha/beta/gamma/delta."),
        work(None, TEXT + " Visit https://example.net/north/south/east/west."),
    ),
    "a sentence reworded": (
        work(None, TEXT + " Ancient lagoon algae, polyp larvae and ocean fish are tough and brisk."),
        work(None, TEXT + " Elderly ocean fish, algae larvae and lagoon polyp are hardy and swift."),
    ),
}
TRIAL = (
    "We gave {} or a placebo to {} each morning for six weeks, and measured their pulse at home and in the clinic. "
    "The pulse fell with the treatment and not with the placebo. Side effects were rare, and alike in both groups."
)
TWO_WORKS = {
    "a template and two drugs": (work(None, TRIAL.format("tea", "adults")), work(None, TRIAL.format("kelp", "adults"))),
    "a template and two sexes": (work(None, TRIAL.format("tea", "males")), work(None, TRIAL.format("tea", "females"))),
    "a template under one title, in two years": (
        work("The yearly pulse trial", TRIAL.format("tea", "adults in 2024")),
        work("The yearly pulse trial", TRIAL.format("tea", "adults in 2025")),
    ),
    "one text, and titles that swap a word": (
        work("Tea and pulse in men", TRIAL.format("tea", "adults")),
        work("Tea and pulse in women", TRIAL.format("tea", "adults")),
    ),
    "a preprint and its sister in a journal": (
        work("Tea and pulse in men", TRIAL.format("tea", "men"), doi=PREPRINT, authors=ZOE),
        work("Tea and pulse in women", TRIAL.format("tea", "women"), doi=JOURNAL, authors=ZOE),
    ),
    "a telling title, years apart": (work(REEFS + " in heat", date="2019"), work(REEFS + " in heat", date="2025")),
    "a short stock text": (
        work(REEFS, "No coral reefs abstract was given for the lagoon."),
        work(LAGOONS, "No coral reefs abstract was given for the lagoon."),
    ),
    "nearly the same notice": (work("Heat drains bee nests", NOTICE), work("Bogs store carbon", NOTICE + " It is so.")),
    "a title under two DOIs": (work(REEFS + " in heat", doi=JOURNAL), work(REEFS + " in heat", doi=OTHER_JOURNAL)),
    "a title and its text under two DOIs": (work(REEFS, TEXT, doi=JOURNAL), work(REEFS, EDITED, doi=OTHER_JOURNAL)),
    "most of the text under two titles": (work(REEFS, TEXT), work(LAGOONS, EDITED)),
    "most of the text under two DOIs": (work(None, TEXT, doi=JOURNAL), work(None, EDITED, doi=OTHER_JOURNAL)),
    "a book's DOI and a word of a title": (work("Reefs", doi=JOURNAL), work(REEFS, doi=JOURNAL)),
    "a book's DOI and its parts": (work(f"{REEFS}, part II", doi=JOURNAL), work(f"{REEFS}, part III", doi=JOURNAL)),
    "sister papers of one author": (
        work(REEFS, TEXT, authors=ZOE),
        work(LAGOONS, SISTER, id="2601.00001", authors=ZOE),
    ),
    "sister papers in two journals": (
        work(REEFS, TEXT, doi=JOURNAL, authors=ZOE),
        work(LAGOONS, SISTER, doi=OTHER_JOURNAL, authors=ZOE),
    ),
    "sister papers with two arXiv ids": (
        work(REEFS, TEXT, id="2601.00001", authors=ZOE),
        work(LAGOONS, SISTER, id="2601.00002", doi=JOURNAL, authors=ZOE),
    ),
    "a preprint by others": (
        work(REEFS, TEXT, doi=PREPRINT, authors=ZOE),
        work(LAGOONS, SISTER, doi=JOURNAL, authors="B. Writer"),
    ),
    "a preprint that shares only a notice": (
        work("Heat drains bee nests", NOTICE, doi=PREPRINT, authors=ZOE),
        work("Bogs store carbon", NOTICE, doi=JOURNAL, authors=ZOE),
    ),
    "a telling title by others": (work(REEFS + " in heat", authors=ZOE), work(REEFS + " in heat", authors="B. Writer")),
    "a short title and an abstract": (work("Coral reefs", TEXT), work("Coral reefs")),
}


def new_papers(home, pair, step):
    return sum(home.add([each], f"2026-01-0{5 + n}")["new"] for n, each in enumerate(pair[::step]))


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("case", ONE_WORK)
def test_one_work(home, case, step):
    assert new_papers(home, ONE_WORK[case], step) == 1


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("case", TWO_WORKS)
def test_two_works(home, case, step):
    assert new_papers(home, TWO_WORKS[case], step) == 2

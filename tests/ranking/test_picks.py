import pytest

from digest.model import Paper
from digest.ranking.keywords import IN_HEADLINE, WORDS_APART, Keywords
from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import files_of
from tests.support.services import arxiv_reply


def picked(home, name):
    return {
        p.xpath("string(.//h3)"): p.xpath("string(p[@class='kicker'])")
        for p in home.page(f"readers/{name}").find_class("paper")
    }


def test_likes_from_a_bibtex_file_rank_the_same_subject_first(home):
    likes = abstracts(3, 500, "robot grasping")
    home.write(
        "liked.bib",
        "\n".join(f"@misc{{k{n}, title={{Liked {n}}}, abstract={{{text}}}}}" for n, text in enumerate(likes)),
    )
    home.configure(
        '[[readers]]\nname = "arms"\nlikes = "liked.bib"\npublic = true\n[[readers]]\nname = '
        '"private"\nkeywords = "coral"'
    )
    home.add(abstracts(48), build=True)
    picks = picked(home, "arms")
    assert len(picks) == 8
    assert all("robot grasping" in headline and "close to your library" in why for headline, why in picks.items())
    assert len(home.feed("readers/arms/rss.xml").entries) == 1
    assert not any(b"private" in data for name, data in files_of(home.public).items() if not name.startswith("assets"))
    (home.root / "liked.bib").unlink()
    assert home.built_from_nothing() == files_of(home.public)  # the picks are in the archive


def test_authors_and_themes_count_and_a_mute_wins(home):
    home.configure(
        '[[readers]]\nname = "lab"\nauthors = "Z. Author"\nthemes = "Coral reefs"\nmute = "Fict7X"\npublic = true'
    )
    by_author = [
        {"title": name, "abstract": abstract(n), "authors": [name]}
        for n, name in ((102, "Zoë Author"), (108, "Bo Author"))
    ]
    home.add([*abstracts(24), *by_author], build=True)
    picks = picked(home, "lab")
    assert next(iter(picks.items())) == ("Zoë Author", "Picked: by Zoë Author")
    assert list(picks.values())[1:] == ["Picked: in a theme you follow"] * 3


@pytest.mark.parametrize(
    ("keyword", "text", "is_found"),
    [
        ("automatic speech recognition", "Our ASR system hears speech.", True),
        ("automatic speech recognition", "The attack success rate (ASR) of speech attacks falls.", False),
        ("ASR", "We study automatic speech recognition.", True),
        ("large language model", "Two LLMs use language.", True),
        ("finetuning", "We use fine-tuning.", True),
        ("fine-tuned models", "A finetuned model.", True),
        ("C++", "We add vitamin C.", False),
        ("C++", "It is written in C++.", True),
        ("art", "We start apart.", False),
    ],
)
def test_a_keyword_finds_its_other_forms(keyword, text, is_found):
    assert Keywords([("ASR", "automatic speech recognition", 2)]).count(keyword, text, text) == is_found


def test_picks_are_not_padded_and_dislikes_count(home):
    home.write("famine.txt", "We date a famine from the ledgers of four towns, and find the price of bread in it.")
    home.write("two.txt", dump([abstract(500, "coral reefs"), abstract(500, "robot grasping")]))
    home.write("robots.txt", dump(abstracts(3, 600, "robot grasping")))
    home.write("readers/none.toml", 'likes = "famine.txt"\npublic = true')
    home.write(
        "readers/some.toml", 'keywords = ["coral reefs", "robot grasping"]\ndislikes = "robots.txt"\npublic = true'
    )
    home.add(abstracts(48), build=True)
    assert "No recent paper matches" in home.text("readers/none")
    assert ["coral reefs" in headline for headline in picked(home, "some")] == [True] * 8


def test_a_like_that_the_archive_lacks_is_fetched_once(home, web):
    web.routes["/api"] = lambda _: arxiv_reply([601])
    home.configure(
        f'[lookup]\nurl = "{web.url}/api"\n[[readers]]\nname = "r"\nlikes = "arxiv.org/abs/2601.00601"\npublic = true'
    )
    home.add(abstracts(48), build=True)
    home.add(abstracts(6, 48), "2026-01-06", build=True)
    assert {why[:44] for why in picked(home, "r").values()} == {"Picked: close to your library on coral reefs"}
    assert len(web.requests) == 1
    assert b"Fict601X" not in b"".join(files_of(home.archive).values())


def test_changed_interests_rank_the_recent_editions_again(home):
    home.add(abstracts(12))
    home.write("readers/r.toml", 'keywords = "famine"\npublic = true')
    home.call("build")
    assert "The next run" in home.text("readers/r")
    assert "readers/r/" in str(home.page().xpath("//@href"))
    home.run()
    home.write("readers/r.toml", 'keywords = "coral reefs"\npublic = true')
    home.run()
    assert len(picked(home, "r")) == 2
    assert home.built_from_nothing() == files_of(home.public)


def test_papers_added_late_are_new_entries_in_reader_and_theme_feeds(home):
    home.write("readers/r.toml", 'keywords = "coral reefs"\npublic = true')
    home.add(abstracts(24), build=True)
    feeds = ("readers/r/atom.xml", f"themes/{home.themes()['Coral reefs']['id']}/atom.xml")
    before = [home.feed(name).entries[0].id for name in feeds]
    home.add([abstract(31)], build=True)
    for name, first in zip(feeds, before, strict=True):
        late, earlier = home.feed(name).entries
        assert earlier.id == first
        assert "Fict31X" in late.content[0].value
        assert "Fict31X" not in earlier.content[0].value
    assert home.built_from_nothing() == files_of(home.public)


@pytest.mark.parametrize(
    ("text", "said"), [("keyword = 'x'", 'Did you mean "keywords"'), ("likes = '../x.bib'", "in the home")]
)
def test_a_bad_reader_file_is_named(home, text, said):
    home.write("readers/r.toml", text)
    assert said in home.add(abstracts(2), status=1)["failures"][0]


@pytest.mark.parametrize("typed", ["coral reefs, robot grasping", "coral reefs OR robot grasping"])
def test_a_list_in_one_text_works_and_the_page_says_what_is_followed(home, typed):
    home.write("readers/r.toml", f'keywords = "{typed}"\nthemes = "Batterys"\npublic = true')
    notes = home.add(abstracts(24), build=True)["notes"]
    assert len(picked(home, "r")) == 8
    assert "Keywords: coral reefs · robot grasping" in home.text("readers/r")
    assert any('"Batterys", which is no theme. Did you mean "Batteries"?' in note for note in notes)
    assert home.page("readers").xpath("//main//li/a/@href")[0].endswith("r/")


def test_a_word_in_passing_neither_picks_nor_mutes(home):
    home.write("readers/r.toml", 'keywords = ["coral", "budget"]\nmute = "survey"\npublic = true')
    papers = {
        "Coral counts": f"{abstract(1)} We use survey data.",
        "A survey of coral": abstract(7),
        "Grippers": f"{abstract(3)} The budget was small.",
    }
    home.add([{"title": title, "abstract": text} for title, text in papers.items()], build=True)
    assert list(picked(home, "r")) == ["Coral counts"]


def test_a_keyword_in_the_first_sentence_of_a_titled_paper_picks_it(home):
    home.configure('[[readers]]\nname = "lab"\nkeywords = ["lanterns"]\npublic = true')
    home.add([{"title": "A title", "abstract": f"Lanterns are old. {abstract(1)}"}], build=True)
    assert "matches lanterns" in home.text("readers/lab")


@pytest.mark.parametrize(
    ("title", "text", "weight"),
    [
        ("Coral bleaching at depth", "We dived.", IN_HEADLINE),
        ("Deep reefs are no refuge from bleaching", "Corals live deep down. We dived.", WORDS_APART),
        ("Bleaching of paper pulp", "Mills use chlorine. We sampled rivers. One drains to a coral reef.", 0),
        ("Fish at depth", "Corals live deep down, and some are bleaching.", 0),
    ],
)
def test_a_keywords_words_may_stand_apart_where_a_paper_states_its_subject(title, text, weight):
    paper = Paper(id="", edition="", source="", title=title, abstract=text)
    assert Keywords([]).weight("coral bleaching", paper) == weight

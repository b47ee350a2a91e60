from tests.support.fiction import abstract, abstracts
from tests.support.home import files_of


def picked(home, name):
    return {
        p.xpath("string(h3)"): p.xpath("string(p[@class='kicker'])")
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
    assert len(picks) == 8 and all(
        "robot grasping" in headline and "like “Liked" in why for headline, why in picks.items()
    )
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
    assert next(iter(picks.items())) == ("Zoë Author", "Picked: by Z. Author")
    assert list(picks.values())[1:] == ["Picked: in a theme you follow"] * 3

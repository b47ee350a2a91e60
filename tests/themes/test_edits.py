from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import counts, files_of


def test_a_rename_and_a_merge_keep_every_url_and_entry_id(demo):
    reefs, smoke = (demo.themes()[name]["id"] for name in ("Coral reefs", "Air pollution"))
    urls, ids = demo.urls(), {name: [entry.id for entry in demo.feed(name).entries] for name in demo.feeds()}
    demo.call("themes", "rename", reefs, "Earth <b>science</b>")
    demo.call("themes", "merge", "air pollution", reefs)
    assert demo.urls() == urls
    assert {name: [entry.id for entry in demo.feed(name).entries] for name in demo.feeds()} == ids
    assert "is now part of Earth <b>science</b>" in demo.text(f"themes/{smoke}")
    assert len(demo.papers("--theme", reefs)) == 13
    demo.add(
        ["Air pollution spoils air quality. We track the smoke plume and its particle pollution by kite."],
        "2026-01-08",
        build=True,
    )
    assert demo.feed(f"themes/{smoke}/atom.xml").entries[0].id == demo.feed(f"themes/{reefs}/atom.xml").entries[0].id
    assert demo.built_from_nothing() == files_of(demo.public)
    assert demo.broken_links() == []


def test_a_muted_theme_leaves_the_briefing_feed_and_email_but_keeps_its_links(demo):
    urls = demo.urls()
    demo.call("themes", "mute", "Coral reefs")
    told = (
        demo.text()
        + demo.feed().entries[0].content[0].value
        + demo.email("2026-01-07").get_body(("plain",)).get_content()
    )
    assert "Reef" not in told
    assert demo.urls() == urls
    demo.call("themes", "unmute", "Coral reefs")
    assert "Deep Reefs" in demo.text()


def test_a_pin_takes_new_papers_and_only_a_move_takes_old_ones(demo):
    demo.call("themes", "pin", "Sodium", "sodium cell", "--no-build")
    demo.add([abstract(0) + " It suits sodium cells."], "2026-01-08")
    assert len(demo.papers("--theme", "Sodium")) == 1
    old = next(paper for paper in demo.papers() if paper["title"] == "Sodium Cells Age Differently")
    demo.call("themes", "move", old["id"], "Sodium", "--no-build")
    assert len(demo.papers("--theme", "Sodium")) == 2


def test_a_mistyped_theme_gets_a_suggestion(demo):
    assert 'Did you mean "Coral reefs"?' in demo.call("themes", "mute", "Coral refs", status=2).stderr


def test_a_withdrawn_paper_is_gone_for_good_and_its_link_says_so(demo):
    paper = next(paper for paper in demo.papers() if "ReefWatch" in paper["headline"])
    demo.call("withdraw", f"https://example.org/sub/editions/2026-01-05/#{paper['id']}")
    assert not any(b"ReefWatch" in data or b"reefwatch" in data for data in files_of(demo.public).values())
    assert "withdrawn" in demo.page("editions/2026-01-05").get_element_by_id(paper["id"]).text_content()
    assert demo.add([paper["abstract"]], "2026-02-01", build=True)["new"] == 0
    assert demo.built_from_nothing() == files_of(demo.public)


def test_an_undone_dump_is_ignored_and_its_papers_may_come_from_another(home):
    home.configure('[site]\nurl = "https://example.org/sub/"')
    home.write("inbox/2026-01-04.txt", dump([abstract(9)]))
    wrong = home.write("inbox/2026-01-05.txt", dump([*abstracts(3), abstract(9) + " A wrong addition."]))
    home.write("inbox/2026-01-06.txt", dump(abstracts(2, 2)))
    home.run()
    urls = home.urls()
    home.call("undo", "2026-01-05.txt")
    assert home.text("editions/2026-01-05").count("has undone") == 3
    assert home.run()["new"] == 1  # the one that the later dump also holds
    assert counts(home.run(wrong)) == (0, 0, 0, 4)
    assert home.add([abstract(0)], "2026-01-07", build=True)["new"] == 1
    assert sorted(paper["abstract"] for paper in home.papers()) == sorted(map(abstract, (0, 2, 3, 9)))
    assert urls <= home.urls()
    assert home.broken_links() == []
    assert home.built_from_nothing() == files_of(home.public)


def test_a_paper_moves_to_other_and_other_to_a_theme(demo):
    paper = demo.papers("--theme", "Batteries")[0]["id"]
    demo.call("themes", "move", paper, "other", "--no-build")
    assert next(p["theme"] for p in demo.papers() if p["id"] == paper) is None
    demo.call("themes", "merge", "Other", "Exoplanets")
    assert all(paper["theme"] for paper in demo.papers())
    assert demo.broken_links() == []


def test_a_theme_that_is_merged_into_other_keeps_its_urls_and_takes_no_more_papers(demo):
    urls, reefs = demo.urls(), demo.themes()["Coral reefs"]["id"]
    entries = [entry.id for entry in demo.feed(f"themes/{reefs}/atom.xml").entries]
    demo.call("themes", "merge", "Coral reefs", "Other", "--no-build")
    demo.add(abstracts(6, 0, "coral reefs"), "2026-01-08", build=True)
    assert demo.papers("--theme", reefs) == []
    assert demo.themes()["Coral reefs"]["state"] == "merged"
    assert {paper["theme"] for paper in demo.papers("--since", "2026-01-08")} == {None}
    assert [entry.id for entry in demo.feed(f"themes/{reefs}/atom.xml").entries] == entries
    assert urls <= demo.urls()
    assert demo.built_from_nothing() == files_of(demo.public)

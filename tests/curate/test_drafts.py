import re
from datetime import UTC, datetime, timedelta

import lxml.html
import pytest
import time_machine
from hypothesis import given, settings
from hypothesis import strategies as st

from digest import Digest
from digest.curate.drafts.reading import escaped, read_draft
from digest.text.words import clean
from tests.support.drafts import DAY, REVIEW, DraftFile
from tests.support.fiction import THEMES, abstract, abstracts
from tests.support.home import files_of

SITE = '[site]\nurl = "https://example.org/sub/"\n'
NOTE = "A *short* week, <script>alert(1)</script>.\n\nSee [our page](https://example.org/us), not [this](javascript:x)."


@pytest.fixture
def draft(home):
    home.configure(SITE + REVIEW)
    assert home.add(abstracts(24), build=True)["status"] == "held"
    return DraftFile(home)


def feed_ids(home):
    return {(name, entry.id) for name in home.feeds() if "atom" in name for entry in home.feed(name).entries}


def test_nothing_of_a_draft_is_public_and_it_says_that_it_waits(home, draft):
    home.add(abstracts(6, 24), "2026-01-06", build=True)
    site = b" ".join(data for name, data in files_of(home.public).items() if not name.startswith("assets"))
    assert not any(words.encode() in site for words in ("Fict", *THEMES, *draft.ids, "editions/2026"))
    assert home.papers() == []
    assert "No paper" in home.call("search", "coral").stdout
    assert all(f"drafts/{DAY}.md has waited" in home.call(command).stdout for command in ("status", "doctor"))
    assert home.add(abstracts(30), "2026-01-07")["seen"] == 30


def test_a_draft_changes_nothing_that_readers_of_earlier_editions_have(demo):
    before = files_of(demo.public)
    demo.configure((demo.root / "digest.toml").read_text() + REVIEW)
    revised = demo.papers()[0]["abstract"]
    for day in ("2026-01-07", "2026-01-08"):
        demo.add([*abstracts(12, int(day[-1]) * 20), revised], day, build=True)
    changed = {name for name, data in files_of(demo.public).items() if data != before.get(name)}
    assert not any(b"Fict1" in (demo.public / name).read_bytes() for name in changed)
    assert not any(name.endswith(".xml") for name in changed)
    assert files_of(demo.public).keys() == before.keys()
    demo.call("approve")
    assert "24 papers added later" in demo.text("editions/2026-01-07")
    assert files_of(demo.public) == demo.built_from_nothing()


def test_each_edit_to_the_file_reaches_readers(home, draft):
    cut, moved, reworded = (draft.id_of(name) for name in ("Fict0X", "Fict2X", "Fict3X"))
    draft.cut("Fict0X")
    draft.move("Fict2X", under="## Coral reefs")
    draft.reword("Fict3X", "Grippers & <b>more</b>")
    draft.put_under("Fict4X", "    Read this one\n    twice.")
    draft.replace("## Batteries", "## Cells")
    draft.cut("Fict11X")
    draft.introduce(f"{NOTE}\n\n## Must read\n{draft.cut('Fict5X')}")
    order = draft.ids
    before = files_of(home.archive), files_of(home.public), draft.text
    said = home.call("approve", "--dry-run").stdout
    assert all(words in said for words in (f"Cut {cut}", f"Move {moved}", 'Rename "Batteries"', "22 of its 24"))
    assert (files_of(home.archive), files_of(home.public), draft.text) == before

    home.call("approve")
    page, papers = home.page(f"editions/{DAY}"), {paper["id"]: paper for paper in home.papers()}
    top = page.xpath("//ol[@class='top']/li/@data-paper")
    assert page.xpath("//section//article/@id") == [paper for paper in order if paper not in top]
    assert not draft.path.exists()
    assert {"Must read", "Cells"} <= home.themes().keys()
    assert papers[moved]["theme_label"] == "Coral reefs"
    assert (papers[reworded]["headline"], papers[reworded]["edited"]) == ("Grippers & <b>more</b>", ["headline"])
    assert sum(bool(paper["edited"]) for paper in papers.values()) == 1
    assert "✎ The editor Read this one twice." in home.text()
    assert not any(cut.encode() in data for data in files_of(home.public).values())
    bodies = (home.feed().entries[0].content[0].value, home.email(DAY).get_body(("html",)).get_content())
    for shown in (page, home.page(), *map(lxml.html.fromstring, bodies)):
        text = shown.xpath("string((//body|/*)[last()])")
        assert text.index("From the editor") < text.index("A short week, <script>") < text.index("Fict")
        assert shown.xpath("//em/text()") == ["short"]
        assert shown.xpath("//a[.='our page']")
        assert not shown.xpath("//a[.='this']")
    assert "our page (https://example.org/us)" in home.email(DAY).get_body(("plain",)).get_content()
    assert home.broken_links() == []
    assert files_of(home.public) == home.built_from_nothing()
    assert home.add([abstract(0)], "2026-01-06")["seen"] == 1


def test_later_dumps_join_the_draft_and_keep_its_edits(home, draft):
    draft.cut("Fict0X")
    draft.replace("## Coral reefs", "## Reefs")
    draft.introduce("Hello.")
    lines = [line for line in re.sub(", TOP.*]", "]", draft.text).split("\n") if "Version" not in line]
    assert home.add(abstracts(12, 20), "2026-01-08")["held"] == DAY
    assert [
        line
        for line in re.sub(", TOP.*]", "]", draft.text).split("\n")
        if "Version" not in line and "added later" not in line
    ] == lines
    home.call("approve")
    assert len(home.papers()) == 31
    assert home.themes()["Reefs"]["papers"] == 6


def test_a_draft_whose_comment_was_deleted_still_gathers(home, draft):
    draft.cut("Fict0X")
    draft.path.write_text("Version 2 of our guide is out." + draft.text.partition("-->")[2])
    home.add(abstracts(2, 24), "2026-01-06")
    home.call("approve")
    assert len(home.papers()) == 25
    assert "Version 2 of our guide" in home.text()


def test_an_older_copy_that_is_saved_over_the_file_cuts_nothing_unseen(home, draft):
    draft.cut("Fict0X")
    older = draft.text
    home.add(abstracts(2, 24), "2026-01-06")
    draft.path.write_text(older)
    assert "lacked 2 papers" in home.call("approve", status=2).stderr
    assert home.papers() == []
    home.call("approve")
    assert len(home.papers()) == 25


def test_a_title_that_is_found_meanwhile_is_not_overwritten_and_an_undone_dump_leaves(home, draft):
    home.add([{"title": "A real title", "abstract": abstract(1)}], "2026-01-06")
    home.add(abstracts(2, 24), "2026-01-07")
    home.call("undo", home.root / "dumps/2.json")
    home.call("approve")
    papers = home.papers()
    assert len(papers) == 24
    assert "A real title" in [paper["headline"] for paper in papers]
    assert not any(paper["edited"] for paper in papers)
    assert "Removed" not in home.text(f"editions/{DAY}")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Some words", "indent the line"),
        ("- A paper [p00000000000]", "no paper of this edition"),
        ("{own}", "too. Delete one"),
        ("{own} and more", "text follows"),
        ("<!-- open", "never ends"),
        ("<<<<<<< HEAD", "conflict markers"),
        ("~~{cut}~~", "struck-out"),
        (f"## {'Long ' * 20}\n{{cut}}", "1 to 80 characters"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_nothing_is_applied(home, draft, line, said):
    line = line.format(cut=draft.cut("Fict0X"), own=draft.line("Fict1X"))
    number = draft.text.split("\n").index(draft.line("Fict1X")) + 2
    draft.put_under("Fict1X", line)
    before = files_of(home.archive), draft.text
    error = home.call("approve", status=2).stderr
    assert f"drafts/{DAY}.md, line {number}: " in error
    assert said in error
    assert (files_of(home.archive), draft.text) == before


SAVED_BY = {
    "Notepad, UTF-8 with BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "A Markdown editor": lambda text: re.sub(r"\[([pt].*)\]", r"\\[\1\\]", text).encode(),
    "TextEdit": lambda text: text.replace("'", "’").replace("--", "—").replace("\n- ", "\n\t•\t").encode(),
}


@pytest.mark.parametrize("program", SAVED_BY)
def test_a_file_as_an_editors_program_saves_it(home, program):
    home.configure(REVIEW)
    home.add([{"title": f"Müller's β-reefs, <i>no</i> {n} ≥ [1](2) -->", "abstract": abstract(n)} for n in range(6)])
    (draft := DraftFile(home)).introduce("Grüße, and a café.")
    draft.path.write_bytes(SAVED_BY[program](draft.text))
    assert Digest(home.root).approve().changes[:-1] == ["Open with the note"]
    assert len(home.papers()) == 6
    assert "Grüße, and a café." in home.text()


def test_rich_text_and_an_empty_file_are_refused(home, draft):
    for content, said in ((r"{\rtf1\ansi ## x}", "Make Plain Text"), ("", "empty")):
        draft.path.write_text(content)
        assert said in home.call("approve", status=2).stderr


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from(
            ["<!--", "-->", "](", "[", "]", "#", "- ", "<b>", "~", "\\", "[p0123456789b]", "1. ", "a", " ", "\t", "é"]
        )
    ).map("".join)
)
def test_any_headline_comes_back_as_it_was_written(headline):
    (entry,) = read_draft(f"## Other\n- {escaped(clean(headline))} [p0123456789a, A venue]").entries
    assert entry.headline == clean(headline)


def test_a_published_edition_is_corrected_in_one_step_with_no_backlog(home, draft):
    draft.cut("Fict0X")
    home.call("approve")
    home.add(abstracts(12, 24), "2026-01-06")
    home.call("approve")
    had = feed_ids(home)
    home.call("draft", DAY)
    assert home.call("approve", "--dry-run").stdout.startswith(f"The edition of {DAY} stays as it is.")
    gone = draft.id_of("Fict1X")
    draft.move("Fict0X", under="## Coral reefs")
    draft.move("Fict2X", under="## Batteries")
    draft.cut("Fict1X")
    draft.introduce("Corrected.")
    home.call("approve")
    text = home.text(f"editions/{DAY}")
    assert "Fict0X" in text
    assert "Corrected." in text
    assert f"{gone} was cut by the editor" in text
    assert feed_ids(home) <= had
    assert home.broken_links() == []
    assert files_of(home.public) == home.built_from_nothing()

    home.call("draft", DAY)
    draft.move("Fict1X", under="## Coral reefs")
    home.call("approve", DAY)
    home.add(abstracts(2, 40), "2026-01-07")
    home.call("approve")
    assert len(home.papers("--until", DAY)) == 24
    assert "Added since" not in home.email("2026-01-07").as_string()
    assert files_of(home.public) == home.built_from_nothing()


@pytest.mark.parametrize("was_out", [False, True])
def test_a_paper_that_is_put_back_joins_its_topic_with_no_backlog(home, draft, was_out):
    had = set()
    if was_out:
        home.call("approve")
        had = feed_ids(home)
        home.call("draft", DAY)
    draft.cut("Fict0X")
    home.call("approve")
    topic, had = home.topics()["Battery degradation"], had | feed_ids(home)
    home.call("draft", DAY)
    draft.move("Fict0X", under="## Batteries")
    home.call("approve")
    assert home.topics()["Battery degradation"]["papers"] == topic["papers"] + 1
    assert "Fict0X" in home.text(f"topics/{topic['id']}")
    assert feed_ids(home) <= had
    assert files_of(home.public) == home.built_from_nothing()


def test_a_paper_can_be_put_back_when_it_is_too_old_to_get_topics(home, draft, monkeypatch):
    monkeypatch.setattr("digest.themes.corpus.REACH", 10)
    draft.cut("Fict0X")
    home.call("approve")
    home.call("draft", DAY)
    draft.move("Fict0X", under="## Batteries")
    home.call("approve")
    assert "Fict0X" in home.text(f"editions/{DAY}")
    assert home.run()["status"] == "quiet"


def test_a_draft_with_every_paper_cut_publishes_nothing_until_one_is_put_back(home, draft):
    line = draft.line("Fict1X")
    draft.path.write_text(draft.text.partition("\n## ")[0] + draft.line("ends here"))
    home.call("approve")
    assert not (home.public / "editions/2026-01-05").exists()
    assert "No draft waits" in home.call("approve", status=2).stderr
    home.call("draft", DAY)
    draft.replace("\n<!-- These", f"\n## Other\n{line}\n<!-- These")
    home.call("approve")
    assert len(home.papers()) == len(home.feed().entries) == 1
    assert files_of(home.public) == home.built_from_nothing()


def test_an_unattended_draft_goes_out_with_its_edits_and_new_papers_start_another(home, draft):
    home.configure(f"{SITE}{REVIEW}approve_after_hours = 48")
    draft.cut("Fict0X")
    assert home.run()["status"] == "quiet"
    with time_machine.travel(datetime.now(UTC) + timedelta(hours=49)):
        result = home.add(abstracts(2, 24), "2026-01-07", build=True)
    assert (result["editions"], result["held"], len(home.papers())) == ([DAY], "2026-01-07", 23)
    assert [path.name for path in draft.path.parent.iterdir()] == ["2026-01-07.md"]


def test_doubts_are_flagged(home):
    home.configure(REVIEW)
    home.add([*abstracts(12), "However, this is not so for them, as they have found it there, in all of these tests."])
    assert "CHECK the headline" in DraftFile(home).text.partition("\n## ")[2]


def test_only_the_difference_is_applied(home, draft):
    featured, moved = draft.id_of("Fict1X"), draft.id_of("Fict2X")
    home.call("approve")
    home.call("draft", DAY)
    home.call("feature", featured, "--note", "Since *then*.")
    home.call("themes", "move", moved, "Batteries")
    home.call("themes", "rename", "Exoplanets", "Planets")
    draft.cut("Fict0X")
    home.call("approve", DAY)
    assert "Since then." in home.text()
    assert "Planets" in home.themes()
    assert len(home.papers()) == 23
    assert moved in [paper["id"] for paper in home.papers("--theme", "Batteries")]


def test_a_file_that_is_not_whole_is_refused(home, draft):
    whole = draft.text
    for part in (whole[: whole.index(draft.line("Fict3X"))], whole.partition("-->")[2].rpartition("<!--")[0]):
        draft.path.write_text(part)
        assert "not whole" in home.call("approve", status=2).stderr
        assert home.papers() == []


def test_a_remark_goes_with_its_paper(home, draft):
    second = draft.ids[1]
    draft.put_under(second, "  Mine.")
    home.call("approve")
    home.call("draft", DAY)
    line = draft.cut(second)
    assert "Feature" not in home.call("approve", "--dry-run").stdout
    draft.put_under(draft.ids[-1], line)
    assert "this remark was on" in home.call("approve", status=2).stderr


def test_small_edits_are_kept_and_comments_are_not(home):
    home.configure(REVIEW)
    home.add([{"title": "KαLOS [p0123456789a]", "abstract": abstract(1)}, *abstracts(5, 2, "coral reefs")])
    (draft := DraftFile(home)).replace("KαLOS", "KaLOS <!-- secret -->")
    draft.replace(draft.line("## Coral reefs"), "## C#")
    draft.introduce("Hello <!-- secret --> all.")
    home.call("approve")
    assert "KaLOS [p0123456789a]" in [paper["headline"] for paper in home.papers()]
    assert "C#" in home.themes()
    assert "secret" not in home.email(DAY).as_string()


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_revised_abstract_waits_for_the_editor(home, draft, is_refused):
    home.call("approve")
    revised = [abstract(1) + " Code is zesty."]
    assert home.add(revised, "2026-01-06", build=True)["status"] == "held"
    assert not any(b"zesty" in data for data in files_of(home.public).values())
    later = DraftFile(home, "2026-01-06")
    assert "zesty" in later.text
    if is_refused:
        later.cut("zesty")
    home.call("approve")
    assert ("zesty" in home.text(f"editions/{DAY}")) != is_refused
    assert home.add([*revised, abstract(2)], "2026-01-07", build=True)["status"] == "quiet"
    assert files_of(home.public) == home.built_from_nothing()


def test_new_subjects_reach_a_waiting_draft_and_keep_its_edits(home, draft):
    draft.cut("Fict1X")
    draft.reword("Fict7X", "Reworded")
    home.write("subjects.toml", '[[subjects]]\nname = "Our reefs"\nterms = ["coral reefs", "polyp", "bleaching"]')
    home.run()
    assert "Reworded" in draft.text.partition("## Our reefs")[2]
    assert "## Coral reefs" not in draft.text
    home.call("approve")
    assert len(home.papers("--theme", "Our reefs")) == 3


def test_approving_clears_no_failure_and_a_waiting_draft_stays_on_status(home, draft):
    home.run()
    assert "waits for the editor" in home.text("status")
    home.write("inbox/bad.txt", "")
    home.run(status=1)
    home.call("approve")
    assert '"papersMayBeMissing":true' in (home.public / "status/last-run.json").read_text().replace(" ", "")
    assert "waits for the editor" not in home.text("status")


def test_the_editor_changes_the_top_papers_a_takeaway_and_the_titles(home, draft):
    top = [line for line in draft.text.split("\n") if ", TOP]" in line]
    other = next(line for line in draft.text.split("\n") if "[p" in line and "TOP" not in line)
    draft.replace(other, f"{other.partition(' || ')[0]} || My words. [{draft.id_of(other)}, top]")
    draft.replace(top[0], re.sub(r", TOP.*", "]", top[0]))
    draft.replace("Title of the edition:", "Title of the edition: Reefs at last")
    home.call("approve")
    chosen = {paper["id"]: paper["takeaway"] for paper in home.papers() if paper["top_reason"]}
    assert len(chosen) == 5
    assert "My words." in chosen.values()
    assert not any(paper in top[0] for paper in chosen)
    assert home.email(DAY)["Subject"].endswith("Reefs at last")
    home.call("draft", "2026-W02")
    DraftFile(home, "2026-W02").replace("<!-- Version", "A good week.\n<!-- Version")
    home.call("approve", "2026-W02")
    assert "A good week." in home.text("weeks/2026-W02")


def test_a_draft_that_is_not_unicode_is_refused_with_how_to_save_it(home):
    home.configure(REVIEW)
    home.add([{"title": "Müller's reefs", "abstract": abstract(1)}])
    draft = DraftFile(home)
    draft.path.write_bytes(draft.text.encode("cp1252", errors="replace"))
    assert "save it as UTF-8" in home.call("approve", status=2).stderr
    assert home.papers() == []


@pytest.mark.parametrize("mark", [", TOP", " TOP"])
def test_the_editors_top_papers_come_first_and_the_automatic_ones_give_way(home, mark):
    home.configure(REVIEW)
    home.add(abstracts(30))
    draft = DraftFile(home)
    first, second, remarked = [paper for paper in draft.ids if "TOP" not in draft.line(paper)][:3]
    for paper in (second, first):
        draft.replace(f"[{paper}", f"[{paper}{mark}")
    draft.put_under(remarked, "  Worth a look.")
    home.call("approve")
    top = home.page().xpath("//*[@class='top']//@data-paper")
    assert top[:3] == [remarked, first, second]
    assert len(top) == 5


def test_plain_approve_finds_a_weeks_draft(demo):
    demo.call("draft", "2026-W02")
    DraftFile(demo, "2026-W02").replace("Title of the week:", "Title of the week: A good week")
    demo.call("approve")
    assert "A good week" in demo.text("weeks/2026-W02")


def test_the_top_papers_are_chosen_from_all_dumps_of_a_draft(home):
    home.configure(f'{REVIEW}[interests]\nkeywords = "kelp"')
    home.add(abstracts(24))
    home.add(abstracts(3, 100, "kelp", "frond urchin otter holdfast swell canopy"), "2026-01-06")
    marked = [line for line in DraftFile(home).text.split("\n") if "[p" in line and "TOP" in line]
    assert ["TOP: matches kelp" in line for line in marked] == [True] * 3
    home.call("approve")
    assert [paper["top_reason"] for paper in home.papers() if paper["top_reason"]] == ["matches kelp"] * 3

"""What holds after any edit: the site is as if built from nothing, each link lands, and no feed brings a backlog."""

import random

import pytest

from digest.publish.pages import editions
from tests.support.fiction import abstracts
from tests.support.home import files_of


class Editor:
    """Does at random what sources and operators do."""

    def __init__(self, home, seed):
        self.home, self.chance, self.count = home, random.Random(seed), 0

    def day(self):
        return f"2026-0{self.chance.randint(1, 2)}-{self.chance.choice([1, 2, 9, 20, 27]):02}"

    def paper(self):
        return self.chance.choice(self.home.papers())

    def themes(self, count):
        unmerged = [theme["id"] for theme in self.home.themes().values() if not theme["merged_into"]]
        return self.chance.sample(unmerged, count)

    def edit(self, *arguments):
        self.home.call(*arguments, "--no-build")

    def add(self, count=8):
        self.home.add(abstracts(count, self.count), self.day())
        self.count += count

    def revise(self):
        self.home.add([f"{self.paper()['abstract']} Run {self.chance.random()} agrees."], self.day())

    def fill_in(self):
        number = self.chance.randrange(10_000, 99_999)
        facts = {"title": f"Title {number}", "authors": "A. Author", "upvotes": 7, "arxiv": f"2601.{number}"}
        name, value = self.chance.choice([*facts.items(), ("url", f"https://example.org/{number}.pdf")])
        self.home.add([{"abstract": self.paper()["abstract"], name: value}], self.day())

    def rename(self):
        self.edit("themes", "rename", *self.themes(1), f"Name {self.chance.random()}")

    def merge(self):
        self.edit("themes", "merge", *self.themes(2))

    def mute(self):
        self.edit("themes", "mute", *self.themes(1))

    def unmute(self):
        for theme in self.home.themes().values():
            if theme["state"] == "muted":
                self.edit("themes", "unmute", theme["id"])

    def pin(self):
        self.edit("themes", "pin", *self.themes(1), self.chance.choice(["reef", "gripper"]), "--past")

    def regroup(self):
        self.edit("themes", "regroup")

    def edit_topic(self):
        topic = self.chance.choice([topic["id"] for topic in self.home.topics().values()])
        self.edit("topics", *self.chance.choice([("mute", topic), ("rename", topic, "A topic")]))

    def move(self):
        self.edit("themes", "move", self.paper()["id"], *self.themes(1))

    def withdraw(self):
        self.edit("withdraw", self.paper()["id"])

    def undo(self):
        self.edit("undo", self.chance.choice(sorted(self.home.root.glob("dumps/*"))[1:]))


def entries_of_every_paper(home):
    return {entry.id for entry in home.feed("papers/atom.xml").entries}


@pytest.mark.parametrize(
    ("seed", "count"),
    [(2, 5), pytest.param(0, None, marks=pytest.mark.slow), pytest.param(1, None, marks=pytest.mark.slow)],
)
def test_after_any_edits_the_site_is_whole_and_nobody_gets_a_backlog(home, seed, count):
    home.configure('[site]\nurl = "https://example.org/sub/"')
    home.write("readers/r.toml", 'keywords = ["coral", "robot"]\npublic = true')
    editor = Editor(home, seed)
    editor.add(30)
    home.call("build")
    had = entries_of_every_paper(home)
    editor.mute()
    editor.add(18)
    home.call("build")
    had |= entries_of_every_paper(home)
    steps = ["add", "revise", "fill_in"] * 3 + ["rename", "merge", "mute", "pin", "move", "withdraw", "undo"]
    steps += ["regroup", "edit_topic", "unmute"]
    editor.chance.shuffle(steps)
    for step in steps[:count]:
        getattr(editor, step)()
        home.call("build")
        site, expected = files_of(home.public), home.built_from_nothing()
        assert [name for name in site | expected if site.get(name) != expected.get(name)] == [], step
        assert home.broken_links() == [], step
        assert step in ("add", "revise", "fill_in") or entries_of_every_paper(home) <= had, step
        had |= entries_of_every_paper(home)


@pytest.mark.parametrize("way_out", [("unmute", "Coral reefs"), ("pin", "Reefs", "coral", "--past")])
def test_papers_that_came_muted_never_enter_the_feed_of_every_paper(home, way_out):
    home.add(abstracts(24))
    home.call("themes", "mute", "Coral reefs", "--no-build")
    home.add(abstracts(24, 24), "2026-01-06", build=True)
    home.call("themes", *way_out)
    links = [entry.link for entry in home.feed("papers/atom.xml").entries]
    assert sum("2026-01-06" in link for link in links) == 20


def test_each_entry_of_a_topics_feed_opens_its_own_edition(built_demo):
    entries = built_demo.feed(f"topics/{built_demo.topics()['Wildfire smoke']['id']}/atom.xml").entries
    assert len({entry.link.split("#")[0] for entry in entries}) == len(entries) > 1


def test_the_links_of_long_editions_and_of_weeks_lead_on(demo, monkeypatch):
    monkeypatch.setattr(editions, "ONE_PAGE", 20)
    monkeypatch.setattr(editions, "PAPERS_A_PAGE", 20)
    demo.add(abstracts(50), "2026-01-12", build=True)
    assert len(demo.page("weeks/2026-W03").find_class("line")) == 45  # and five top papers
    assert demo.page("editions/2026-01-12/2").xpath("//a[@rel='next']/@href")[-1] == "../3/"
    assert demo.page("weeks/2026-W02").xpath("//a[@rel='next']/@href") == ["../2026-W03/"]
    assert demo.broken_links() == []

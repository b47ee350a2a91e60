import json
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from digest.archive import cache_files
from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import DigestHome, counts, files_of

FORMAT_1 = Path(__file__).parent / "format-1"


def test_an_archive_of_format_1_opens_whole(home):
    shutil.copytree(FORMAT_1 / "archive", home.archive)
    expected = json.loads((FORMAT_1 / "expected.json").read_text())
    assert [{key: paper[key] for key in expected["papers"][0]} for paper in home.papers()] == expected["papers"]
    home.call("build")
    assert {name: [entry.id for entry in home.feed(name).entries] for name in expected["feeds"]} == expected["feeds"]
    assert home.add([expected["papers"][0]["abstract"]], "2026-02-01")["seen"] == 1


def test_a_new_day_rewrites_no_old_file(demo):
    before = files_of(demo.archive)
    demo.add(abstracts(5), "2026-01-08")
    assert before.items() < files_of(demo.archive).items()


@pytest.mark.parametrize("warm", [True, False])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: data.rindex(b"\n", 0, -1) + 1], "cut short"),
        (lambda data: data + b"<<<<<<< HEAD\n=======\n>>>>>>> other\n", "git conflict markers"),
    ],
)
def test_a_damaged_file_is_named_and_never_overwritten(demo, damage, cause, warm):
    file = min(demo.archive.glob("editions/*/*"))
    file.write_bytes(damage(file.read_bytes()))
    if not warm:
        shutil.rmtree(demo.root / ".cache")
    before = files_of(demo.archive), files_of(demo.public)
    error = demo.call("run", status=1).stderr
    assert file.name in error
    assert cause in error
    assert (files_of(demo.archive), files_of(demo.public)) == before


def test_after_a_lost_cache_the_latest_papers_are_analysed_only_once(home, monkeypatch):
    monkeypatch.setattr("digest.themes.corpus.REACH", 10)
    monkeypatch.setattr("digest.themes.corpus.KEPT", {"phrases": 10})
    home.add(abstracts(30), "2026-01-05")
    shutil.rmtree(home.root / ".cache")
    home.add(abstracts(3, start=30), "2026-01-06")
    with closing(cache_files.connect(home.root / ".cache" / cache_files.INDEX)) as db:
        kept = db.execute("SELECT edition FROM papers JOIN analyses USING (text_key) WHERE phrases NOT NULL ORDER BY n")
        assert [day for (day,) in kept] == ["2026-01-05"] * 7 + ["2026-01-06"] * 3


def test_line_ends_that_git_rewrote_are_no_damage(demo):
    papers = demo.papers()
    for file in demo.archive.rglob("*.json*"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    demo.forget_derived()
    assert demo.papers() == papers


def test_a_newer_format_is_refused(demo):
    demo.write("archive/digest.json", json.dumps({"format": 2}))
    assert "Upgrade Digest" in demo.call("run", status=1).stderr


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk", lambda data: data[: len(data) // 2], lambda data: data[:5000] + bytes(len(data[5000:]))],
)
def test_a_damaged_cache_is_rebuilt(demo, damage):
    site = files_of(demo.public)
    for name, data in files_of(demo.root / ".cache").items():
        demo.write(f".cache/{name}", damage(data))
    demo.call("build")
    assert files_of(demo.public) == site


def test_the_cache_follows_a_revert(demo):
    before, site = files_of(demo.archive), files_of(demo.public)
    demo.add(abstracts(5), "2026-01-08", build=True)
    for name in files_of(demo.archive).keys() - before.keys():
        (demo.archive / name).unlink()
    demo.call("build")
    assert files_of(demo.public) == site
    assert demo.add(abstracts(5), "2026-01-08")["new"] == 5


def test_two_clones_that_both_committed_merge(demo, tmp_path):
    clone = DigestHome(Path(shutil.copytree(demo.root, tmp_path / "clone")))
    demo.add(abstracts(2), "2026-01-08")
    clone.add(abstracts(2, 1), "2026-01-08")
    shutil.copytree(clone.archive, demo.archive, dirs_exist_ok=True)
    assert len(demo.papers()) == 45


def test_deleting_the_cache_changes_no_outcome(home, tmp_path):
    other = DigestHome(tmp_path / "other")
    for day in range(3):
        for each in (home, other):
            each.add([*abstracts(25, day * 20), abstract(0) + " Again." * day], f"2026-01-0{day + 1}")
        other.forget_derived()
    assert home.papers() == other.papers()


def test_of_two_runs_at_once_one_waits(home):
    home.write("inbox/2026-01-05.txt", dump(abstracts(30)))
    runs = [home.spawn("run", "--json") for _ in range(2)]
    outputs = [run.communicate() for run in runs]
    assert sorted(json.loads(out)["status"] for out, _ in outputs) == ["published", "quiet"]
    assert any("waiting" in err for _, err in outputs)
    assert len(home.papers()) == 30


class Life(RuleBasedStateMachine):
    days = st.integers(1, 20).map("2026-01-{:02}".format)  # in any order, so some are backfills

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.home = DigestHome(Path(self.folder.name) / "home")
        self.count, self.editions, self.urls = 0, {}, set()

    @rule(day=days, count=st.integers(1, 9))
    def add(self, day, count):
        assert counts(self.home.add(abstracts(count, self.count), day)) == (count, 0, 0, 0)
        self.count += count

    @precondition(lambda self: self.count)
    @rule(day=days, which=st.integers(0), addition=st.sampled_from(["", " Code is public.", " Data is public too."]))
    def repeat_or_revise(self, day, which, addition):
        assert self.home.add([abstract(which % self.count) + addition], day)["new"] == 0

    @rule()
    def drop_the_cache(self):
        shutil.rmtree(self.home.root / ".cache", ignore_errors=True)

    @precondition(lambda self: self.count)
    @rule()
    def rebuild(self):
        self.home.call("build")
        urls = self.home.urls()
        assert self.urls <= urls
        self.urls = urls

    @invariant()
    def each_paper_is_published_once_and_stays(self):
        papers = self.home.papers()
        assert sorted(int(paper["abstract"].split("Fict")[1].split("X")[0]) for paper in papers) == list(
            range(self.count)
        )
        editions = {paper["id"]: paper["edition"] for paper in papers}
        assert self.editions.items() <= editions.items()
        self.editions = editions

    def teardown(self):
        if self.count:
            self.rebuild()
            assert self.home.built_from_nothing() == files_of(self.home.public)
        self.folder.cleanup()


TestLife = pytest.mark.slow(Life.TestCase)
TestLife.settings = settings(max_examples=6, stateful_step_count=14)


def test_a_cache_that_comes_back_with_new_file_times_is_kept(demo):
    demo.add(["We map coral reefs with synthetic aperture radar (SAR), and find that SAR sees them."], "2026-01-08")
    index = demo.root / ".cache/index.sqlite"
    index.touch()
    assert not cache_files.is_sealed(index.parent)
    assert not cache_files.discard_damaged(index.parent)

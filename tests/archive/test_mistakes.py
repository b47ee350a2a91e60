"""Ordinary mistakes with files, dates and git."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from digest.api import now
from digest.archive.events import ThemeSet
from digest.archive.store import writing
from digest.config.home import Home
from digest.ingest import formats
from digest.text.decode import decode
from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import DigestHome, files_of
from tests.support.services import source
from tests.support.workflow import git


@pytest.mark.parametrize("day", ["2026-01-05", "2026-01-06"])
def test_a_file_missing_from_the_middle_stops_the_run_until_it_is_restored_or_given_up(demo, day):
    (lost,) = demo.archive.glob(f"editions/*/*-{day}-*")
    site, content = files_of(demo.public), lost.read_bytes()
    demo.add([abstract(1)], "2026-01-07")
    lost.rename(lost.with_name("gone"))
    assert f"{lost.name[:6]}-*.jsonl" in demo.call("run", status=1).stderr
    assert "digest accept-loss" in demo.call("build", status=1).stderr
    assert files_of(demo.public) == site
    lost.write_bytes(content)
    demo.call("status")
    lost.unlink()
    demo.call("accept-loss")
    assert not (demo.public / f"editions/{day}").exists()
    assert demo.broken_links() == []
    assert demo.run()["new"] >= 10
    assert len(demo.papers()) == 43  # the inbox still has the dump


def test_an_undone_dump_stays_undone_when_git_changes_its_line_ends(home):
    assert "Wrote .gitattributes" in home.call("init").stdout
    home.configure("")
    file = home.write("inbox/2026-01-05.txt", dump(abstracts(2)))
    home.run("--no-build")
    home.call("undo", file.name, "--no-build")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert home.run("--no-build")["status"] == "quiet"
    assert home.papers() == []


def test_two_clones_that_both_ran_and_edited_merge_into_one_sound_digest(home, tmp_path):
    def commit(clone):
        git(clone.root, "add", "--all")
        git(clone.root, "commit", "--allow-empty", "--message", "Run")

    def merge():
        commit(home), commit(other)
        git(home.root, "pull", "--no-rebase", "--no-edit", other.root, "main")
        git(other.root, "pull", "--no-rebase", "--no-edit", home.root, "main")

    home.call("init")
    home.configure("")
    git(home.root, "init", "--initial-branch", "main")
    commit(home)
    git(tmp_path, "clone", home.root, "other")
    other = DigestHome(tmp_path / "other")
    home.run(home.write("a.txt", dump(abstracts(30))), "--date", "2026-01-05")
    other.run(other.write("b.txt", dump(abstracts(30, 20))), "--date", "2026-01-06")
    merge()
    assert len(home.papers()) == 50
    assert len({paper["theme"] for paper in home.papers()}) == 6
    home.call("themes", "merge", "Coral reefs", "Air pollution", "--no-build")
    other.call("themes", "merge", "Air pollution", "Coral reefs", "--no-build")
    merge()
    home.call("build"), other.call("build")
    assert sum(theme["state"] == "merged" for theme in home.themes().values()) == 1
    assert files_of(home.public) == files_of(other.public)
    assert home.broken_links() == []


def test_twin_themes_from_two_clones_become_one(home):
    home.add(abstracts(24))
    names = {"name": "Coral reefs", "subject": "Coral reefs"}
    twin = ThemeSet("t0", names | {"phrases": ["coral reef"], "founded_on": "2026-01-06"})
    with writing(Home.open(home.root, {})) as archive:
        archive.commit("changes", [twin], now())
    home.run("--no-build")
    assert [t["state"] for t in json.loads(home.call("themes", "--json").stdout) if t["id"] == "t0"] == ["merged"]


@pytest.mark.parametrize("mistake", ["path", "config", "template"])
def test_a_failed_run_shows_until_one_succeeds(demo, mistake):
    settings = (demo.root / "digest.toml").read_text()
    template = demo.write("templates/layout/footer.html", "{% broken" * (mistake == "template"))
    demo.configure(settings + "\n[nonsense" * (mistake == "config"))
    demo.call("run", *["no-such.txt"] * (mistake == "path"), status=2 if mistake == "config" else 1)
    demo.configure(settings)
    template.unlink()
    assert json.loads(demo.call("status", "--json").stdout)["status"] == "failed"
    assert "(UTC), failed" in demo.text("status")
    assert "true" in (demo.public / "status/last-run.json").read_text()
    demo.run()
    assert "(UTC), worked" in demo.text("status")
    assert files_of(demo.public) == demo.built_from_nothing()


def test_a_source_that_is_empty_for_far_longer_than_usual_is_flagged(home, web):
    home.configure(source("url", f"{web.url}/dump"))
    notes = {}
    for day in (0, 1, 2, 3, 8, 12):
        web.routes["/dump"] = lambda _, day=day: json.dumps(
            [{"title": f"Paper {min(day, 3)}", "abstract": abstract(min(day, 3))}]
        )
        with time_machine.travel(datetime(2026, 1, 5, tzinfo=UTC) + timedelta(day)):
            notes[day] = home.run("--no-build")["notes"]
    assert not notes[8]
    assert "no new paper for 9 days" in notes[12][0]
    assert notes[12][0] in home.call("status").stdout


def test_a_large_log_is_refused_by_its_start(home, monkeypatch):
    decoded = []
    monkeypatch.setattr(formats, "decode", lambda data: decoded.append(len(data)) or decode(data))
    home.write("inbox/big.log", "2026-01-05 08:00:00 INFO the copy of the shared folder has ended well.\n" * 100_000)
    assert "looks like a log" in home.run(status=1)["sources"][0]["error"]
    assert max(decoded) < 10**6

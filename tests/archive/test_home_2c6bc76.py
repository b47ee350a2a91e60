"""A home that commit 2c6bc76 wrote keeps everything that it had, and loses what was private."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.home import files_of
from tests.support.servers import smtp_server

OLD_HOME = Path(__file__).parent / "home-2c6bc76"
EXPECTED = json.loads((OLD_HOME / "expected.json").read_text())


@pytest.fixture
def mailbox(home, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGEST_MAIL_SENDER", "editor@example.org")
    monkeypatch.setenv("DIGEST_MAIL_TO", "one@example.org")
    with smtp_server("none", tmp_path / "authority.pem") as mailbox:
        shutil.copytree(OLD_HOME, home.root, dirs_exist_ok=True)
        home.configure((OLD_HOME / "digest.toml").read_text().replace("port = 25", f"port = {mailbox.port}"))
        yield mailbox


def test_it_opens_whole_and_nobody_gets_a_backlog(home, mailbox):
    assert home.run()["status"] == "quiet"
    assert mailbox.received == []
    assert {paper["id"]: [paper["edition"], paper["theme"]] for paper in home.papers()} == EXPECTED["papers"]
    assert {url for url in EXPECTED["urls"] if not url.startswith("assets/")} <= home.urls()
    for name, ids in EXPECTED["feeds"].items():
        assert [home.feed(name).feed.get("id"), *(entry.id for entry in home.feed(name).entries)] == ids
    assert files_of(OLD_HOME / "archive").items() < files_of(home.archive).items()
    assert home.broken_links() == []


def test_the_next_build_takes_out_what_was_private(home, mailbox):
    home.call("build")
    site = b" ".join(files_of(home.public).values()).lower()
    assert not any(mark in site for mark in (b"=private", b"owner@", b"john-roe", b"private illness"))
    assert b"https://example.org/paper?id=7" in site
    assert b"fict30x" in site


def test_its_waiting_draft_goes_out_with_its_edits(home, mailbox):
    home.run()
    home.call("approve")
    text = home.text("editions/2026-01-07")
    assert "Hello." in text
    assert "The editor's words" in text
    assert "Fict60X" not in text
    assert "Fict62X" in text
    assert len(mailbox.received) == 1


def test_its_papers_get_their_subjects_and_its_editions_stay_flat(home, mailbox):
    home.run()
    themes = {paper["id"]: {theme["name"] for theme in paper["themes"]} for paper in home.papers()}
    assert themes[EXPECTED["moved"]] == {"Reef science", "Ecology"}
    assert home.themes()["Robotics"]["papers"] == home.themes()["Robot manipulation"]["papers"]
    assert not home.page("editions/2026-01-05").find_class("part")
    assert home.page().find_class("top")

"""A home that an earlier release wrote keeps everything that it had."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.fiction import abstracts
from tests.support.home import DigestHome, files_of
from tests.support.servers import smtp_server

OLD_HOME = Path(__file__).parent / "home-69801f6"
EXPECTED = json.loads((OLD_HOME / "expected.json").read_text())


@pytest.fixture
def mailbox(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGEST_MAIL_SENDER", "editor@example.org")
    monkeypatch.setenv("DIGEST_MAIL_TO", "one@example.org")
    monkeypatch.setenv("DIGEST_MAIL_WEEKLY_TO", "two@example.org")
    with smtp_server("none", tmp_path / "authority.pem") as mailbox:
        yield mailbox


@pytest.fixture
def old(tmp_path, mailbox):
    home = DigestHome(Path(shutil.copytree(OLD_HOME, tmp_path / "home")))
    home.configure((OLD_HOME / "digest.toml").read_text().replace("port = 25", f"port = {mailbox.port}"))
    trends = (OLD_HOME / "templates/pages/trends.html").read_text()
    home.write("templates/pages/trends.html", trends.replace("{{ row.last_day | short_date }}", ""))  # see CHANGELOG
    return home


def test_it_opens_whole_with_the_same_urls_and_feed_ids(old):
    assert old.run()["status"] == "quiet"
    assert {paper["id"]: [paper["edition"], paper["theme"]] for paper in old.papers()} == EXPECTED["papers"]
    own = {url for url in EXPECTED["urls"] if not url.startswith("assets/")}
    assert own <= old.urls()
    assert old.broken_links() == []
    for name, ids in EXPECTED["feeds"].items():
        assert [old.feed(name).feed.get("id"), *(entry.id for entry in old.feed(name).entries)] == ids
    assert files_of(OLD_HOME / "archive").items() < files_of(old.archive).items()


def test_its_edits_and_templates_hold(old):
    old.add(abstracts(6, 200, "coral reefs"), "2026-01-13", build=True)
    assert {paper["theme_label"] for paper in old.papers("--since", "2026-01-13")} == {"Reef science"}
    assert old.themes()["Robot grasping"]["state"] == "merged"
    assert "was withdrawn" in old.text("editions/2026-01-05")
    assert "has undone" in old.text("editions/2026-01-07")
    assert "Our trends over" in old.text("trends")
    assert "Fictional papers from Old Digest" in old.page().text_content()


def test_it_owes_nobody_old_mail(old, mailbox):
    old.run()
    assert mailbox.received == []
    old.add(abstracts(3, 200), "2026-01-13", build=True)
    assert [(to, "13 Jan" in message["Subject"]) for to, message in mailbox.received] == [(["one@example.org"], True)]

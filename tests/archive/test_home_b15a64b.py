"""A home that commit b15a64b wrote keeps everything that it had, its mail ledger too."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.home import files_of
from tests.support.servers import smtp_server

OLD_HOME = Path(__file__).parent / "home-b15a64b"
EXPECTED = json.loads((OLD_HOME / "expected.json").read_text())


@pytest.fixture
def mailbox(home, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGEST_MAIL_SENDER", "editor@example.org")
    monkeypatch.setenv("DIGEST_MAIL_TO", "b@example.org, c@example.org, a@example.org")
    monkeypatch.setenv("DIGEST_SMTP_PASSWORD", "fictional-word")
    with smtp_server("none", tmp_path / "authority.pem") as mailbox:
        shutil.copytree(OLD_HOME, home.root, dirs_exist_ok=True)
        home.write(".cache/ledger-secret", bytes.fromhex((OLD_HOME / "ledger-secret.hex").read_text()))
        home.configure((OLD_HOME / "digest.toml").read_text().replace("port = 25", f"port = {mailbox.port}"))
        yield mailbox


def test_it_opens_whole_and_its_papers_keep_their_sentences(home, mailbox):
    home.run()
    fields = ("edition", "theme", "headline", "takeaway", "result")
    assert {paper["id"]: [paper[name] for name in fields] for paper in home.papers()} == EXPECTED["papers"]
    assert {url for url in EXPECTED["urls"] if not url.startswith(("assets/", "search/"))} <= home.urls()
    for name, ids in EXPECTED["feeds"].items():
        assert [home.feed(name).feed.get("id"), *(entry.id for entry in home.feed(name).entries)] == ids
    assert files_of(OLD_HOME / "archive").items() < files_of(home.archive).items()
    assert home.broken_links() == []
    assert b"zqprivate" not in b"".join(files_of(home.public).values())


def test_only_the_recipient_who_was_owed_an_edition_gets_it(home, mailbox):
    home.run()
    home.forget_derived()
    home.run()
    assert [recipients for recipients, _ in mailbox.received] == [["b@example.org"]]


def test_without_its_cache_nothing_is_repeated_and_the_run_says_what_may_be_owed(home, mailbox):
    home.forget_derived()
    assert "--again 2026-01-06" in home.call("run", status=1).stderr
    assert mailbox.received == []


def test_its_waiting_draft_goes_out_with_its_note(home, mailbox):
    home.call("approve")
    assert "Hello." in home.text("editions/2026-01-07")

"""Every private place of a home holds a marked word, which must get nowhere. All services are local stand-ins."""

import json

import pytest

from digest.text.private import public_links, public_text, public_url
from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import files_of
from tests.support.servers import smtp_server
from tests.support.services import arxiv_reply
from tests.support.workflow import git

MARK = "qzmark"
ALERT = f"""From: alerts@example.org
To: {MARK}owner@example.org
Subject: Alert for {MARK}subject

Title: An alerted paper
Link: https://example.org/paper?id=5&casa_token={MARK}casa&utm_source={MARK}utm&r={MARK}owner%40example.org
Abstract: {abstract(50)}

This message was sent to {MARK}owner@example.org. To unsubscribe, visit https://example.org/leave?token={MARK}token
"""
EXPORT = f"""@article{{one, title = {{A saved paper}}, author = {{Author, A.}},
  abstract = {{{abstract(51)}}},
  comment = {{See https://files.example.org/{MARK}file.pdf}}, note = {{{MARK}note}}, annote = {{{MARK}annote}},
  file = {{/home/{MARK}folder/a.pdf}}, url = {{https://drive.google.com/file/d/{MARK}drive}}}}
"""
SECRETS = {
    "DIGEST_MAIL_SENDER": "editor@example.org",
    "DIGEST_MAIL_TO": f"{MARK}one@example.org, {MARK}gone@example.org, other@example.org",
    "DIGEST_READER_EMAILS": f"{MARK}reader={MARK}reader@example.org",
    "DIGEST_SMTP_PASSWORD": f"{MARK}password",
    "DIGEST_WRITER_KEY": f"{MARK}key",
}
# It is published on purpose, but no service may be sent its words.
UNPUBLISHED = "Zzdraft results " + abstract(52)


@pytest.fixture
def mailbox(tmp_path):
    with smtp_server("none", tmp_path / "authority.pem") as mailbox:
        mailbox.answers[f"{MARK}gone@example.org"] = f"550 5.1.1 {MARK}person has left"
        yield mailbox


@pytest.fixture
def private_files(web, mailbox):
    web.routes["/arxiv"] = lambda _: arxiv_reply([])
    web.routes["/hf"] = lambda _: []
    web.routes["/chat/*"] = lambda _: (403, {}, {"error": f"{MARK}admin closed it"})
    web.routes["/source"] = lambda _: (400, {}, f"{MARK}reply")
    return {
        "digest.toml": f"""
            [lookup]
            ids = true
            url = "{web.url}/arxiv"
            huggingface_url = "{web.url}/hf"
            crossref_url = "{web.url}"
            openalex_url = "{web.url}"
            pause = 0
            [[sources]]
            type = "arxiv"
            categories = "cs.CL"
            url = "{web.url}/source"
            [mail]
            host = "127.0.0.1"
            port = {mailbox.port}
            security = "none"
            [[chats]]
            type = "webhook"
        """,
        f"readers/{MARK}reader.toml": f'keywords = ["coral reefs", "{MARK}word"]\nthemes = "{MARK}illness"',
        f"readers/{MARK}broken.toml": f"{MARK}setting = 1",
        "inbox/2026-01-05.eml": ALERT,
        "inbox/2026-01-05.bib": EXPORT,
        "inbox/2026-01-05-own.txt": dump([UNPUBLISHED]),
        "inbox/2026-01-05.txt": "Daily Papers\n\n" + "\n\n".join(abstracts(6)),
    }


def assert_nothing_left(site, web, mailbox):
    assert [name for name, data in site.items() if MARK.encode() in name.encode() + data.lower()] == []
    assert b"https://example.org/paper?id=5" in site["editions/2026-01-05/index.html"]
    asked = json.dumps(web.requests).lower()
    assert "/hf" in asked and MARK not in asked
    assert "zzdraft" not in json.dumps([request for request in web.requests if "chat" not in request[0]]).lower()
    (message,) = mailbox.to("other@example.org")
    assert MARK not in str(message.items()) + "".join(message.get_body((k,)).get_content() for k in ("html", "plain"))


def test_no_mark_leaves_a_home(home, web, mailbox, private_files, monkeypatch):
    for name, value in (SECRETS | {"DIGEST_CHATS": f"webhook={web.url}/chat/x"}).items():
        monkeypatch.setenv(name, value)
    for name, text in private_files.items():
        home.write(name, text)
    said = home.call("run", status=1).stderr
    assert f"{MARK}illness" in said and f"{MARK}person" in said and mailbox.to(f"{MARK}reader@example.org")
    assert_nothing_left(files_of(home.public), web, mailbox)
    stored = b"".join(files_of(home.archive).values()).decode()
    assert "550 5.1.1" in stored and not any(f"{MARK}{who}" in stored for who in ("person", "admin", "reply", "owner"))


def test_no_mark_is_committed_to_a_public_repository(github, web, mailbox, private_files):
    github.is_private = False
    for name, text in private_files.items():
        github.push(name, text)
    before = git(github.remote, "rev-parse", "main").strip()
    job = github.run(secrets=SECRETS | {"DIGEST_CHATS": f"webhook={web.url}/chat/x"})
    assert job.failed and "Make the repository private, or set public = true" in job.summary, job.log
    assert "inbox/2026-01-05.eml is an email" in job.summary and not mailbox.to(f"{MARK}reader@example.org")
    assert MARK not in git(github.remote, "log", "--patch", f"{before}..main") + job.log + job.summary
    assert_nothing_left(files_of(github.pages), web, mailbox)


def test_doctor_says_what_a_public_repository_would_show(home):
    home.call("init", "--github", "--source", "https://example.org/digest@v1")
    assert "so it may be public" in home.call("doctor").stdout
    home.configure('[[readers]]\nname = "ann"\nemail = "ann@example.org"')
    said = home.call("doctor").stdout
    assert "Private readers" in said and "shows an email address" in said


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://openreview.net/forum?id=aB3&referrer=me", "https://openreview.net/forum?id=aB3"),
        ("https://example.org/a;jsessionid=F00?arnumber=7#s2", "https://example.org/a?arnumber=7#s2"),
        ("https://example.org/a?author=Ada&authToken=1#access_token=2", "https://example.org/a?author=Ada"),
        ("https://filter.example.org/?url=https%3A%2F%2Fexample.org%2Fa%3Fp%3D1&data=me", "https://example.org/a?p=1"),
        ("https://example.org/click/me%40example.org/7", None),
        ("https://example.org/unsubscribe/7", None),
    ],
)
def test_a_link_keeps_what_finds_the_paper(url, public):
    assert public_url(url) == public


@pytest.mark.parametrize(
    "text",
    [
        "Few users unsubscribe from newsletters. Opt-out schemes raise donation.",
        "We test the warning 'This message was sent by a bot'. It works.",
        "Our data are at https://drive.google.com/drive/folders/abc?usp=sharing.",
    ],
)
def test_an_abstract_about_mail_stays_whole(text):
    assert public_text(text) == text and public_links(["https://drive.google.com/x"]) == ()

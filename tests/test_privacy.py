"""Every private place of a home holds a marked word, which must get nowhere. All services are local stand-ins."""

import json

import pytest

from digest.config.settings import Fields
from digest.ingest.formats import read_dump
from digest.text.private import public_text, public_url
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
Verdict: {MARK}verdict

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
SHEET = f"""Title,Abstract,Summary,Tags,Votes,Notes,Authors
A screened paper,,{MARK}summary: the methods are weak,{MARK}tag,3,{MARK}remark,Ada Example
"""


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
            arxiv = true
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
        "inbox/2026-01-05.csv": SHEET,
        "inbox/2026-01-05.txt": dump(abstracts(6)),
    }


def assert_nothing_left(site, web, mailbox):
    assert [name for name, data in site.items() if MARK.encode() in name.encode() + data.lower()] == []
    assert b"https://example.org/paper?id=5" in site["editions/2026-01-05/index.html"]
    asked = json.dumps(web.requests).lower()
    assert "/hf" in asked
    assert MARK not in asked
    (message,) = mailbox.to("other@example.org")
    assert MARK not in str(message.items()) + "".join(message.get_body((k,)).get_content() for k in ("html", "plain"))


def test_no_mark_leaves_a_home(home, web, mailbox, private_files, monkeypatch):
    for name, value in (SECRETS | {"DIGEST_CHATS": f"webhook={web.url}/chat/x"}).items():
        monkeypatch.setenv(name, value)
    for name, text in private_files.items():
        home.write(name, text)
    said = home.call("run", status=1).stderr
    assert f"{MARK}illness" in said
    assert f"{MARK}person" in said
    assert mailbox.to(f"{MARK}reader@example.org")
    assert_nothing_left(files_of(home.public), web, mailbox)
    stored = b"".join(files_of(home.archive).values()).decode()
    assert "550 5.1.1" in stored
    assert not any(f"{MARK}{who}" in stored for who in ("person", "admin", "reply", "owner"))


def test_no_mark_is_committed_to_a_public_repository(github, web, mailbox, private_files):
    github.is_private = False
    for name, text in private_files.items():
        github.push(name, text)
    before = git(github.remote, "rev-parse", "main").strip()
    job = github.run(secrets=SECRETS | {"DIGEST_CHATS": f"webhook={web.url}/chat/x"})
    assert job.failed, job.log
    assert "Make the repository private, or set public = true" in job.summary, job.log
    assert "inbox/2026-01-05.eml is an email" in job.summary
    assert not mailbox.to(f"{MARK}reader@example.org")
    assert MARK not in git(github.remote, "log", "--patch", f"{before}..main") + job.log + job.summary
    assert_nothing_left(files_of(github.pages), web, mailbox)


def test_doctor_says_what_a_public_repository_would_show(home):
    home.call("init", "--github", "--source", "https://example.org/digest@v1")
    assert "so it may be public" in home.call("doctor").stdout
    home.configure('[[readers]]\nname = "ann"\nemail = "ann@example.org"')
    said = home.call("doctor").stdout
    assert "Private readers" in said
    assert "shows an email address" in said


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://openreview.net/forum?id=aB3&referrer=me", "https://openreview.net/forum?id=aB3"),
        ("https://example.org/document;jsessionid=F00?arnumber=7#s2", "https://example.org/document?arnumber=7#s2"),
        ("https://example.org/article/7?who=Ada&k=1#access_token=2", "https://example.org/article/7"),
        (
            "https://filter.example.org/?u=https%3A%2F%2Fexample.org%2Fpaper%3Fp%3D1&me=1",
            "https://example.org/paper?p=1",
        ),
        ("https://www-example-org.lib.example.edu/doi/10.5555/fict.1", "https://doi.org/10.5555/fict.1"),
        ("https://guard.example.com/v3/__https://example.org/article/7__;!!aB3$", "https://example.org/article/7"),
        ("https://news.example.org/f/a/Xy7Kp2Qw9Lm4Zr8/AAB", None),
        ("https://example.org/view?id=40221", None),
        ("https://example.org/click/me%40example.org/7", None),
        ("https://example.org/unsubscribe/7", None),
        ("https://example.org/article/7#.Ux7ZK_ldV8E", "https://example.org/article/7"),
        ("https://example.org/programme#paper-12", "https://example.org/programme#paper-12"),
    ],
)
def test_a_link_keeps_what_finds_the_paper(url, public):
    assert public_url(url) == public


@pytest.mark.parametrize(
    "text",
    [
        "Few users unsubscribe from newsletters. Opt-out schemes raise donation.",
        "We test the warning 'This message was sent by a bot'. It works.",
        "Our code is at https://go.example.org/reefs, and the images at https://www.dropbox.com/s/a1b2c3d4/all.zip.",
        "Our data are at https://drive.google.com/drive/folders/abc.",
    ],
)
def test_an_abstract_about_mail_stays_whole(text):
    assert public_text(text) == text


@pytest.mark.parametrize(
    "below",
    [
        f"Notes: I refereed this, {MARK}.",
        f"Decision: reject, {MARK}.",
        f"\nBest wishes,\nAda {MARK}",
        f"\nThe search behind this alert was {MARK} AND reefs.",
        f"\nAda {MARK}\nTel: 555 0100\nURL: https://example.org/{MARK}",
        f"Sent from my {MARK}",
        f"\nDiese Nachricht ist vertraulich und nur für {MARK} bestimmt.",
        f"\n> On Monday, {MARK} wrote:\n> Please read these.",
        f"\nConclusion: not for our review, says {MARK}.",
        f"\nTODO ask {MARK} about the coral reefs in this paper.",
    ],
)
def test_what_stands_below_a_labelled_abstract_is_left_out_and_counted(below):
    text = "".join(f"Title: Paper {n}\nAbstract: {abstract(n)}\n{below}\n\n" for n in range(2))
    records, notes = read_dump(text.encode(), "papers.txt", Fields())
    assert [record.abstract for record in records] == abstracts(2)
    assert MARK not in repr(records)
    assert "left out" in notes[0]


def test_a_corrected_link_replaces_the_old_one_everywhere(home):
    home.add([{"title": "A paper", "abstract": abstract(1), "url": f"https://example.org/paper/{MARK}"}], build=True)
    home.call("edit", home.papers()[0]["id"], "--link", "https://example.org/paper/1")
    home.call("build")
    assert [name for name, data in files_of(home.public).items() if MARK.encode() in data] == []


def test_a_subject_that_has_lost_its_papers_keeps_its_url_and_none_of_their_words(home):
    home.add(abstracts(30), build=True)
    home.add(abstracts(8, 100, f"{MARK} blorps", "zib zab zob zub zeb"), "2026-01-06", build=True)
    pages = {url for url in home.urls() if url.startswith(("themes/", "topics/"))}
    assert any(MARK in name.lower() for name in [*home.themes(), *home.topics()])
    home.call("undo", "dumps/1.json")
    home.call("build")
    assert pages <= home.urls()
    assert [name for name, data in files_of(home.public).items() if MARK.encode() in data.lower()] == []

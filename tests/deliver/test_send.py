import hashlib
import json
import uuid

import lxml.html
import pytest

from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import files_of
from tests.support.servers import free_port

ONE, TWO = "one@example.org", "two@example.org"


def days(messages):
    return [message["Subject"].split(", ")[1].split(":")[0] for message in messages]


def plain(message):
    return message.get_body(("plain",)).get_content()


@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
def test_a_run_mails_each_recipient_once(home, post, security):
    mailbox = post(security)
    home.add(abstracts(30), build=True)
    home.run()
    home.forget_derived()
    assert home.call("send").stdout == "No mail is due.\n"
    (first,), (second,) = mailbox.to(ONE), mailbox.to(TWO)
    assert (first["To"], first["From"]) == (ONE, "Digest <editor@example.org>")
    assert first["List-Unsubscribe"] == "<mailto:editor@example.org?subject=unsubscribe>"
    assert first["Date"]
    assert first["Message-ID"] != second["Message-ID"]
    assert "Fict" in first["Subject"]
    assert first["Subject"].endswith("(and 29 more papers)")


def test_the_email_is_built_for_mail_clients(built_demo):
    message = built_demo.email("2026-01-05")
    page = lxml.html.fromstring(message.get_body(("html",)).get_content())
    assert message["To"] is None
    assert not page.xpath("//script | //img | //link")
    assert page.xpath("//table")
    assert all(link.get("style") for link in page.xpath("//a"))
    assert all(
        paper["headline"] in plain(message)
        for paper in built_demo.papers("--until", "2026-01-05")
        if paper["top_reason"]
    )


def test_a_refused_recipient_stops_no_other_and_a_passing_failure_is_retried(home, post, monkeypatch):
    mailbox = post()
    monkeypatch.setenv("DIGEST_MAIL_TO", f"gone@example.org {ONE} {TWO}")
    mailbox.answers = {"gone@example.org": "550 <gone@example.org> is unknown", ONE: "451 try later"}
    result = home.add([abstract(1)], build=True, status=1)
    assert result["status"] == "partial"
    assert [to for to, _ in mailbox.received] == [[TWO]]
    stored = b"".join((files_of(home.archive) | files_of(home.public)).values()) + str(result).encode()
    assert b"@example.org" not in stored
    assert b"s3cret" not in stored
    assert "550" in home.call("status").output
    assert "Some mail could not be sent" in home.text("status")
    mailbox.answers.clear()
    home.add([abstract(2)], "2026-01-06", build=True)
    assert days(mailbox.to(ONE)) == days(mailbox.to(TWO)) == ["5 Jan 2026", "6 Jan 2026"]


def test_neither_a_backfill_nor_a_new_recipient_sets_off_a_flood(home, post, monkeypatch):
    mailbox = post()
    monkeypatch.setenv("DIGEST_MAIL_TO", ONE)
    home.add([abstract(0)], "2026-01-10", build=True)
    for day in (1, 2, 11, 12, 13, 14):
        home.write(f"inbox/2026-01-{day:02}.txt", dump([abstract(day)]))
    monkeypatch.setenv("DIGEST_MAIL_TO", f"{ONE},{TWO}")
    home.run()
    assert (days(mailbox.to(ONE)), days(mailbox.to(TWO))) == (["10 Jan 2026", "14 Jan 2026"], ["14 Jan 2026"])
    assert plain(mailbox.to(ONE)[1]).count("Also published") == 5


def test_late_papers_open_the_next_email_only_for_those_who_missed_them(home, post, monkeypatch):
    mailbox = post()
    monkeypatch.setenv("DIGEST_MAIL_TO", ONE)
    home.add([abstract(0)], build=True)
    monkeypatch.setenv("DIGEST_MAIL_TO", f"{ONE},{TWO}")
    home.add([abstract(1)], build=True)
    home.add([abstract(2)], "2026-01-06", build=True)
    assert ["Fict1X" in plain(message) for message in mailbox.to(ONE) + mailbox.to(TWO)] == [False, True, True, False]


def test_a_message_in_flight_at_a_crash_is_reported_once_and_not_repeated(home, post):
    mailbox = post()
    home.add([abstract(1)])
    sending = home.spawn("send")
    mailbox.on_message = lambda: len(mailbox.received) == 2 and sending.kill()
    sending.communicate()
    assert "--again 2026-01-05 --to 'address 2 in DIGEST_MAIL_TO'" in home.call("send", status=1).stderr
    home.call("send")
    assert len(mailbox.to(ONE)) == len(mailbox.to(TWO)) == 1
    home.call("send", "--again", "2026-01-05", "--to", "address 2 in DIGEST_MAIL_TO")
    assert (len(mailbox.to(ONE)), len(mailbox.to(TWO))) == (1, 2)


def test_the_ledger_confirms_no_guess_of_an_address(home, post):
    post("none")
    home.add([abstract(1)], build=True)
    salt = uuid.UUID(json.loads((home.archive / "digest.json").read_text())["id"]).bytes
    guess = hashlib.scrypt(ONE.encode(), salt=salt, n=2**14, r=8, p=1, dklen=12).hex()
    assert guess.encode() not in b"".join(files_of(home.archive).values())


@pytest.fixture
def one_is_owed(home, post, monkeypatch):
    """Two recipients have had two editions, but for the second's second. Then their order changes."""
    mailbox = post("none")
    home.add([abstract(1)], build=True)
    mailbox.answers[TWO] = "451 later"
    home.add([abstract(2)], "2026-01-06", build=True, status=1)
    mailbox.answers.clear()
    monkeypatch.setenv("DIGEST_MAIL_TO", f"{TWO}, {ONE}")
    return mailbox


def test_the_ledger_outlives_the_cache_the_password_and_the_order(home, one_is_owed, monkeypatch):
    home.forget_derived()
    monkeypatch.setenv("DIGEST_SMTP_PASSWORD", "another")
    home.run()
    assert days(one_is_owed.to(ONE)) == ["5 Jan 2026", "6 Jan 2026"]
    assert days(one_is_owed.to(TWO)) == ["5 Jan 2026", "6 Jan 2026"]


def test_a_lost_key_repeats_nothing_and_ends_red_once(home, one_is_owed):
    (home.root / ".secrets/ledger-key").unlink()
    assert "digest send --again 2026-01-06" in home.call("send", status=1).stderr
    assert len(one_is_owed.received) == 3
    home.add([abstract(3)], "2026-01-07", build=True)
    assert days(one_is_owed.to(ONE)) == ["5 Jan 2026", "6 Jan 2026", "7 Jan 2026"]
    assert days(one_is_owed.to(TWO)) == ["5 Jan 2026", "7 Jan 2026"]


def test_a_key_from_the_environment_leaves_no_file(home, post, monkeypatch):
    monkeypatch.setenv("DIGEST_LEDGER_KEY", "a long fictional secret")
    mailbox = post("none")
    home.add([abstract(1)], build=True)
    home.forget_derived()
    home.run()
    assert len(mailbox.received) == 2
    assert not (home.root / ".secrets").exists()


@pytest.mark.parametrize(
    ("server", "client", "variable", "cause"),
    [
        ("starttls", "tls", None, "does not speak implicit TLS"),
        ("tls", "starttls", None, "may expect implicit TLS"),
        ("none", "starttls", None, "does not offer STARTTLS"),
        ("starttls", None, "DIGEST_SMTP_PASSWORD", "refused the username or password"),
        ("starttls", None, "SSL_CERT_FILE", "certificate is not trusted"),
    ],
)
def test_each_wrong_setting_names_its_cause(home, post, monkeypatch, server, client, variable, cause):
    mailbox = post(server, client)
    if variable:
        monkeypatch.setenv(variable, "wrong")
    home.add([abstract(1)])
    assert cause in home.call("send", status=1).stderr
    assert not mailbox.received


def test_a_wrong_port_is_named(home, post):
    post(port=free_port())
    assert "nothing listens on this port" in home.call("send", "--test", ONE, status=1).stderr


def test_a_dry_run_and_a_test_message_leave_the_ledger_alone(home, post):
    mailbox = post()
    home.add([abstract(1)])
    archive = files_of(home.archive)
    assert home.call("send", "--dry-run").stdout.count("Would send 2026-01-05") == 2
    assert not mailbox.received
    home.call("send", "--test", "me@example.org")
    assert mailbox.to("me@example.org")[0]["Subject"].startswith("[Test]")
    assert files_of(home.archive) == archive


def test_readers_get_their_picks_first_and_weekly_ones_wait_for_the_week(home, post, monkeypatch):
    readers = (
        '[[readers]]\nname = "reef"\nkeywords = "coral reefs"\nmute = "robot grasping"\n[[readers]]\nname = '
        '"slow"\nrhythm = "weekly"'
    )
    mailbox = post(more=readers)
    monkeypatch.setenv("DIGEST_READER_EMAILS", f"reef={ONE}, slow=slow@example.org")
    home.add(abstracts(30), build=True)
    (message,) = mailbox.to(ONE)
    assert (
        plain(message).index("PICKED FOR YOU")
        < plain(message).index("Matches coral reefs")
        < plain(message).index("Batteries")
    )
    assert "grasping" not in plain(message)
    assert not mailbox.to("slow@example.org")
    for day in ("2026-01-12", "2026-01-13"):
        home.add([abstract(int(day[-2:]) + 50)], day, build=True)
    assert days(mailbox.to("slow@example.org")) == ["Week of 5 Jan 2026"]

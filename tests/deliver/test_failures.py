"""An ordinary mistake, or a provider's refusal, is neither silent nor for good."""

import json
import re
import socket
import sys
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.fiction import abstract, abstracts, dump

ONE, TWO = "one@example.org", "two@example.org"


@pytest.mark.parametrize("answer", ["550 5.4.5 Daily quota exceeded", "554 Relay access denied", "550 5.7.1 Policy"])
def test_a_refusal_that_is_about_the_sender_leaves_the_edition_owed(home, post, answer):
    mailbox = post()
    mailbox.answers = dict.fromkeys((ONE, TWO), answer)
    home.add([abstract(1)], build=True, status=1)
    assert answer[:3] in home.call("status").stdout
    assert answer[:3] not in home.text("status")
    assert not json.loads((home.public / "status/last-run.json").read_text())["papersMayBeMissing"]
    mailbox.answers.clear()
    home.run()
    assert len(mailbox.received) == 2


def test_an_edition_can_be_sent_again(home, post):
    mailbox = post()
    home.add([abstract(1)], build=True)
    home.call("send", "--again", "2026-01-05", "--to", ONE)
    home.run()
    assert len({message["Message-ID"] for message in mailbox.to(ONE)}) == 2
    assert len(mailbox.to(TWO)) == 1
    assert "no edition" in home.call("send", "--again", "2026-01-06", status=2).stderr


def test_a_malformed_address_or_reader_file_stops_nobody_elses_mail(home, post, monkeypatch):
    mailbox = post()
    monkeypatch.setenv("DIGEST_MAIL_TO", f"one.example.org,{TWO}")
    home.write("readers/bad.toml", "keywords = [")
    failures = home.add([abstract(1)], build=True, status=1)["failures"]
    assert "readers/bad.toml" in failures[0]
    assert "address 1 in DIGEST_MAIL_TO" in failures[1]
    assert mailbox.to(TWO)


def test_a_title_written_as_an_encoded_word_adds_no_header(home, post):
    mailbox = post()
    home.add([{"title": "=?utf-8?q?x=0D=0ABcc:_z@example.org?=", "abstract": abstract(1)}], build=True)
    for message in (mailbox.to(ONE)[0], home.email("2026-01-05")):
        assert message["Bcc"] is None
        assert "=0D=0ABcc" in message["Subject"]


@pytest.mark.parametrize("from_command", [False, True])
def test_a_token_signs_in_by_xoauth2(home, post, monkeypatch, from_command):
    command = json.dumps([sys.executable, "-c", "print('s3cret-token')"])
    mailbox = post(more=f"token_command = {command}" * from_command)
    monkeypatch.delenv("DIGEST_SMTP_PASSWORD")
    monkeypatch.setenv("DIGEST_SMTP_TOKEN", "wrong" if from_command else "s3cret-token")
    home.add([abstract(1)], build=True)
    assert len(mailbox.received) == 2


def test_a_server_that_drips_bytes_is_given_up(home, post):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def drip():
            with suppress(OSError), server.accept()[0] as connection:
                while True:
                    connection.send(b"2")
                    time.sleep(0.3)

        threading.Thread(target=drip, daemon=True).start()
        post("none", "none", server.getsockname()[1])
        assert "did not answer" in home.call("send", "--test", ONE, status=1).stderr


def test_a_home_with_an_edition_in_the_future_is_told_the_way_out_and_mail_goes_on(home, post):
    mailbox = post()
    wrong = home.write("inbox/2062-01-05.txt", dump(abstracts(2)))
    assert "more than two days ahead" in home.run(status=1)["sources"][0]["error"]
    assert "two days ahead" in home.call("run", wrong, "--date", "2062-01-05", status=2).stderr
    with time_machine.travel(datetime(2062, 1, 5, tzinfo=UTC)):  # as an earlier release took it
        home.run()
    assert "digest undo" in home.add([abstract(5)], "2026-01-06", build=True)["notes"][-1]
    home.call("undo", wrong.name)
    assert home.run(wrong, "--date", "2026-01-07")["new"] == 2
    assert [message["Subject"][8:18] for message in mailbox.to(ONE)] == ["5 Jan 2062", "6 Jan 2026", "7 Jan 2026"]
    assert "7 January 2026" in home.text()
    assert home.run()["status"] == "quiet"


def test_a_list_server_is_given_no_reason_to_drop_a_message(home, post):
    mailbox = post()
    home.add([{"title": "Über Korallenriffe, Meeresströmungen und Küsten " * 3, "abstract": abstract(1)}], build=True)
    (message,) = mailbox.to(ONE)
    encoded = re.findall(r"=\?\S+\?=", dict(message.raw_items())["Subject"])
    assert message["Auto-Submitted"] is None
    assert "Über Korallenriffe, Meeresströmungen" in message["Subject"]
    assert encoded
    assert max(map(len, encoded)) <= 75

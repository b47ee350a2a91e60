"""Against stand-ins that enforce each service's limit, and answer 429."""

import json
import re
import time

import pytest

from tests.support.drafts import REVIEW, DraftFile
from tests.support.fiction import abstract, abstracts
from tests.support.home import files_of

HOSTILE = "@everyone <!channel> [click](https://example.org/x) <b>b</b> *c*"
ADDRESSES = {
    "telegram": "/bots3cret/sendMessage?chat_id=7",
    "matrix": "/s3cret/rooms/r/send/m.room.message?access_token=s3cret-token",
}
FITS = {
    "slack": lambda body: len(body["blocks"][0]["text"]["text"]) <= 3000,
    "discord": lambda body: len(body["content"]) <= 2000 and body["allowed_mentions"] == {"parse": []},
    "teams": lambda body: (
        len(json.dumps(body)) <= 28_000 and "TextBlock" not in json.dumps(body).replace("RichText", "")
    ),
    "telegram": lambda body: len(body["text"]) <= 4096 and body["chat_id"] == "7",
    "matrix": lambda body: body["m.mentions"] == {},
    "webhook": lambda body: bool(body["text"] and body["links"]),
}


@pytest.fixture
def chat(home, web, monkeypatch):
    def start(kind, more="", answers=()):
        taken, answers = [], list(answers)

        def answer(body):
            if answers:
                return answers.pop(0)
            return (taken.append(body) or "ok") if FITS[kind](body) else (400, {}, "")

        web.routes["*"] = answer
        monkeypatch.setenv("DIGEST_CHATS", f"lab={web.url}{ADDRESSES.get(kind, '/s3cret')}")
        home.configure(f'[site]\nurl = "https://example.org/sub/"\n[[chats]]\ntype = "{kind}"\nname = "lab"\n{more}')
        return taken

    return start


@pytest.mark.parametrize("kind", FITS)
def test_a_briefing_fits_waits_out_a_429_stays_text_and_goes_once(home, web, chat, kind):
    taken = chat(kind, answers=[(429, {}, {"retry_after": 0.01})])
    home.add([{"title": f"{HOSTILE} {n} {'😀 word ' * 60}", "abstract": abstract(n)} for n in range(36)], build=True)
    home.run()
    (body,) = taken
    said = json.dumps(body, ensure_ascii=False)
    assert "Batteries" in said or "Coral reefs" in said
    assert "https://example.org/sub/editions/2026-01-05/#p" in said
    said = body["text"] if kind == "webhook" else said  # its `links` are data, as a Teams text run is
    assert kind == "teams" or not re.search(r"@everyone|(?<!\\)<!channel>|<b>b</b>", said)
    assert kind not in ("discord", "webhook") or "[click](" not in said
    assert not any(b"s3cret" in data for data in files_of(home.root).values())


def test_matrix_gets_its_token_in_a_header(home, web, chat):
    chat("matrix")
    home.add(abstracts(2), build=True)
    assert web.headers[-1]["Authorization"] == "Bearer s3cret-token"
    assert "2026-01-05" in web.requests[-1][0]


@pytest.mark.parametrize("failure", [(500, {}, ""), (404, {}, ""), (429, {"Retry-After": 900}, "")])
def test_a_failure_stays_owed_and_names_no_address(home, chat, failure):
    taken = chat("slack", answers=[failure])
    result = home.add(abstracts(2), build=True, status=1)
    assert "Chat lab" in result["failures"][0]
    assert "s3cret" not in str(result)
    assert not taken
    assert home.call("send", "--dry-run").stdout == "Would send 2026-01-05 to chat lab.\n"
    home.run()
    assert len(taken) == 1


def test_a_chat_can_get_one_readers_picks_a_test_and_a_check(home, chat, monkeypatch):
    taken = chat("webhook", 'reader = "reef"\n[[readers]]\nname = "reef"\nkeywords = "coral reefs"')
    home.add(abstracts(12), build=True)
    assert taken[0]["text"].count("matches coral reefs") == 2
    assert "battery" not in taken[0]["text"].lower()
    home.call("send", "--test", "lab")
    assert len(taken) == 2
    home.configure('[[chats]]\ntype = "slack"')
    assert "DIGEST_CHAT_SLACK" in home.call("doctor", status=1).stdout


def test_a_post_that_may_have_arrived_is_sent_again_only_on_request(home, web, chat):
    chat("slack", "timeout = 0.2")
    web.routes["*"] = lambda _: time.sleep(1) or "ok"
    assert "may have arrived" in home.add(abstracts(2), build=True, status=1)["failures"][0]
    taken = chat("slack")
    home.run()
    assert len(web.requests) == 1
    home.call("send", "--again", "2026-01-05", "--to", "lab")
    assert len(taken) == 1


def test_discord_gets_no_backslash_inside_a_link(home, chat):
    taken = chat("discord")
    home.add([{"title": "Self-play [v2] of a_b (in C++).", "abstract": abstract(1)}], build=True)
    assert re.search(r"\[Self-play \(v2\) of a.b \(in C\+\+\)\.?]\(", taken[0]["content"])


def test_telegrams_reason_for_a_refusal_is_told(home, chat):
    chat("telegram", answers=[(400, {}, {"ok": False, "description": "Bad Request: chat not found"})])
    assert "chat not found" in home.add(abstracts(2), build=True, status=1)["failures"][0]


def test_a_run_says_where_it_sent(home, chat):
    chat("slack")
    assert home.add(abstracts(2), build=True)["sent"] == ["2026-01-05 to chat lab"]


@pytest.mark.parametrize("kind", FITS)
def test_the_editors_note_opens_the_post_and_stays_text(home, chat, kind):
    taken = chat(kind, REVIEW)
    home.add(abstracts(24), build=True)
    DraftFile(home).introduce(f"Hello @everyone <!channel>, see [us](https://example.org/us).\n\n{'Long. ' * 600}")
    assert not taken
    home.call("approve")
    (said,) = (json.dumps(body, ensure_ascii=False) for body in taken)
    assert said.index("The editor") < said.index("Hello") < said.index("example.org/us") < said.index("Fict")
    assert kind == "teams" or not re.search(r"@everyone|(?<!\\)<!channel>", said)


def test_a_matrix_room_may_be_given_by_its_alias(home, web, chat, monkeypatch):
    taken = chat("matrix", answers=[{"room_id": "!r:example.org", "servers": []}])
    address = f"{web.url}/v3/rooms/#lab:example.org/send/m.room.message?access_token=s3cret-token"
    monkeypatch.setenv("DIGEST_CHATS", f"lab={address}")
    home.add(abstracts(2), build=True)
    assert web.requests[0][0] == "/v3/directory/room/%23lab:example.org"
    assert web.requests[1][0].startswith("/v3/rooms/%21r%3Aexample.org/send/")
    assert len(taken) == 1


def test_a_fault_with_one_chat_stops_no_other(home, web, chat, monkeypatch):
    taken = chat("slack", '[[chats]]\ntype = "slack"\nname = "other"')
    monkeypatch.setenv("DIGEST_CHATS", f"lab=http://s3cret\u2100/x other={web.url}/s3cret")
    result = home.add(abstracts(2), build=True, status=1)
    assert len(taken) == 1
    assert "s3cret" not in str(result)

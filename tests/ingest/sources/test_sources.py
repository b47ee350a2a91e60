import json
import time
from itertools import pairwise

import pytest

from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import counts, files_of
from tests.support.services import arxiv_reply, in_turn, run_on, source


def test_hugging_face_is_paged_read_again_and_caught_up(home, web):
    days = {"2026-01-05": list(range(130)), "2026-01-08": [200]}

    def daily(query):
        page = days.get(query["date"], [])[int(query["p"]) * 100 :][:100]
        return json.dumps(
            [{"paper": {"id": f"2601.{n:05}", "title": f"Paper {n}", "summary": abstract(n)}} for n in page]
        )

    web.routes["/api"] = daily
    home.configure(source("huggingface", f"{web.url}/api"))
    assert counts(run_on(home, "2026-01-05")) == (130, 0, 0, 0)
    days["2026-01-05"].append(130)
    result = run_on(home, "2026-01-12")
    assert (counts(result), result["editions"]) == ((2, 130, 0, 0), ["2026-01-12"])
    assert run_on(home, "2026-01-13")["status"] == "quiet"


def test_arxiv_is_paged_with_pauses_and_an_empty_page_is_retried(home, web):
    replies, times = in_turn(arxiv_reply([1, 2], 3), arxiv_reply([], 0), arxiv_reply([3], 3)), []
    web.routes["/api"] = lambda query: times.append(time.monotonic()) or replies(query)
    home.configure(
        source("arxiv", f"{web.url}/api", 'categories = ["cs.CL", "cs.AI"]').replace("pause = 0", "pause = 0.2")
    )
    assert run_on(home, "2026-01-05")["new"] == 3
    assert [query["start"] for _, query in web.requests] == ["0", "2", "2"]
    assert (
        web.requests[0][1]["search_query"]
        == "(cat:cs.CL OR cat:cs.AI) AND submittedDate:[202601010000 TO 202601052359]"
    )
    assert all(later - earlier >= 0.2 for earlier, later in pairwise(times))


def test_arxiv_keeps_what_came_before_a_failure_and_asks_again(home, web):
    web.routes["/api"] = in_turn(arxiv_reply([1], 2), (500, {}, ""))
    home.configure(source("arxiv", f"{web.url}/api", 'query = "ti:reef"'))
    result = run_on(home, "2026-01-05", status=1)
    assert (result["status"], result["new"]) == ("partial", 1)
    web.requests.clear()
    web.routes["/api"] = in_turn(arxiv_reply([1, 2]), arxiv_reply([]))
    assert counts(run_on(home, "2026-01-20")) == (1, 1, 0, 0)
    assert "[202601010000" in web.requests[0][1]["search_query"]
    assert "202601202359]" in web.requests[-1][1]["search_query"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((503, {}, ""), "HTTP 503"),
        ((403, {}, ""), "HTTP 403"),
        ((429, {"Retry-After": 9000}, ""), "asks to wait 9000 s"),
        ((200, {"Content-Length": 9999}, "<feed"), "cut off"),
        (arxiv_reply([1])[:-30], "cut short"),
        ("", "neither RSS nor Atom"),
        (arxiv_reply([1]).replace("abs/2601.00001v1", "api/errors#bad"), "error from arXiv"),
        (None, "timed out"),
    ],
    ids=range(8),
)
def test_a_failed_source_is_no_quiet_day_and_costs_no_other(home, web, reply, cause):
    web.routes["/api"] = lambda _: time.sleep(2) or "" if reply is None else reply
    home.configure(source("arxiv", f"{web.url}/api", f'query = "x"\ntimeout = {0.1 if reply is None else 30}'))
    result = run_on(home, "2026-01-05", status=1)
    assert result["status"] == "failed"
    assert cause in result["sources"][0]["error"]
    home.write("inbox/a.txt", dump(abstracts(2, 50)))
    assert (run_on(home, "2026-01-05", status=1)["status"], len(home.papers())) == ("partial", 2)


def test_retry_after_is_heeded(home, web):
    replies, times = in_turn((429, {"Retry-After": 1}, ""), dump(abstracts(1))), []
    web.routes["/dump"] = lambda query: times.append(time.monotonic()) or replies(query)
    home.configure(source("url", f"{web.url}/dump"))
    assert home.run("--no-build")["new"] == 1
    assert times[1] - times[0] >= 1


def test_a_dated_url_catches_up_and_fails_when_it_stays_missing(home, web):
    for number, day in enumerate(("20260105", "20260106", "20260108")):
        web.routes[f"/{day}.txt"] = lambda _, number=number: dump([abstract(number)])
    home.configure(source("url", web.url + "/{date:%Y%m%d}.txt"))
    assert [run_on(home, day)["new"] for day in ("2026-01-05", "2026-01-09")] == [1, 2]
    assert "404 for every day since 2026-01-08" in run_on(home, "2026-01-20", status=1)["sources"][0]["error"]


def test_a_token_in_a_url_reaches_no_file_and_no_log(home, web, monkeypatch):
    monkeypatch.setenv("DIGEST_SOURCE_TOKEN", "hush-hush")
    home.configure(source("url", web.url + "/gone?key=${DIGEST_SOURCE_TOKEN}"))
    output = home.call("run", status=1).output
    assert web.requests[0][1] == {"key": "hush-hush"}
    assert "hush-hush" not in output
    assert not any(b"hush-hush" in data for data in files_of(home.root).values())
    assert "failed" in home.text("status")


def test_rules_count_what_they_leave_out_as_skipped(home):
    home.configure(
        '[inbox]\ninclude = "Coral Reef"\nexclude = ["survey"]\nexclude_categories = ["q-bio.*"]\nmin_upvotes = 5'
    )
    reefs = abstracts(4, subject="coral reefs")
    left_out = [
        abstract(0),
        reefs[1] + " Two surveys.",
        {"abstract": reefs[2], "upvotes": 4},
        {"abstract": reefs[3], "categories": "q-bio.PE"},
    ]
    assert counts(home.add([reefs[0], *left_out])) == (1, 0, 0, 4)


def test_the_inbox_passes_over_junk_and_outlives_a_bad_file(home):
    for name in (".DS_Store", "a.txt~", "#a.txt#", "a.txt.bak", "~$a.csv", "Thumbs.db", "bad.txt"):
        home.write(f"inbox/{name}", bytes(range(256)))
    home.write("inbox/deeper/2026-01-05.txt", dump(abstracts(2)))
    before = files_of(home.root / "inbox")
    result = home.run("--no-build", status=1)
    assert (result["status"], result["new"], len(result["sources"])) == ("partial", 2, 2)
    home.call("undo", "bad.txt", "--no-build")
    assert home.run("--no-build")["status"] == "quiet"
    assert files_of(home.root / "inbox") == before

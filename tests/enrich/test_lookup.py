"""Text is sent only when the operator says so. The services are local stand-ins."""

import json
import re
import socket
import time

import pytest

from digest.config.settings import Fields
from digest.ingest.formats import read_dump
from tests.support.fiction import abstract, abstracts, dump
from tests.support.services import arxiv_reply, csl_work, run_on


def hit(number, title=None, text=None):
    paper = {"id": f"2601.{number:05}", "title": title or f"Paper {number}", "summary": text or abstract(number)}
    return {"paper": paper | {"authors": [{"name": "A. Author"}], "upvotes": number}}


def settings(url, more=""):
    return f'[lookup]\nurl = "{url}/arxiv"\nhuggingface_url = "{url}/hf"\ncrossref_url = "{url}"\npause = 0\n{more}\n'


@pytest.fixture
def services(home, web):
    web.routes["/hf"] = lambda _: [hit(7), hit(1)]
    web.routes["/arxiv"] = lambda _: arxiv_reply([8, 2])
    home.configure(settings(web.url))
    return web


def test_look_up_gives_titles_from_confirmed_hits_before_the_papers_are_published(home, services):
    home.write("inbox/2026-01-05.txt", dump(abstracts(3, 1)))
    home.run("--no-build", "--look-up")
    found = {paper["abstract"]: (paper["title"], paper["links"], paper["authors"]) for paper in home.papers()}
    assert found == {
        abstract(1): ("Paper 1", ["https://arxiv.org/abs/2601.00001"], ["A. Author"]),
        abstract(2): ("Paper 2", ["https://arxiv.org/abs/2601.00002"], ["A. Author"]),
        abstract(3): (None, [], []),
    }
    assert [path for path, _ in services.requests] == ["/hf", "/hf", "/arxiv", "/hf", "/arxiv"]
    assert len(services.requests[0][1]["q"]) <= 250
    assert '"title":"Paper 1"' in next(home.archive.glob("editions/*/*")).read_text()


@pytest.mark.parametrize("heading", ["Daily Papers", "Our papers in preparation"])
def test_with_no_setting_nothing_is_sent_and_the_run_says_how_to_allow_it(home, services, heading):
    home.write("inbox/2026-01-05.txt", "\n\n".join([heading, *abstracts(2)]))
    (note,) = home.run("--no-build")["notes"]
    assert services.requests == []
    assert note.startswith("2 papers have no title")
    assert "--look-up" in note


def test_look_up_holds_for_the_papers_of_its_own_run_alone(home, services):
    home.add([abstract(2)])
    home.run(home.write("public.txt", dump([abstract(1)])), "--no-build", "--look-up")
    home.add([abstract(7)])
    assert [paper["title"] for paper in home.papers() if paper["title"]] == ["Paper 1"]
    assert len(services.requests) == 1


def test_a_file_that_was_published_without_titles_gets_them_when_it_is_run_again(home, services):
    file = home.write("2026-01-05.txt", dump([abstract(1)]))
    home.run(file, "--no-build")
    home.run(file, "--no-build", "--look-up")
    assert [paper["title"] for paper in home.papers()] == ["Paper 1"]


@pytest.mark.parametrize(("answer", "titles"), [("y", {"Paper 1", "Paper 2"}), ("", {None})])
def test_a_terminal_is_asked_once_and_told_what_would_be_sent(home, services, answer, titles):
    home.write("inbox/2026-01-05.txt", dump([abstract(1)]))
    home.write("inbox/2026-01-06.txt", dump([abstract(2)]))
    said = home.on_terminal("run", "--no-build", typed=[answer])
    assert said.count("[y/N]") == 1
    assert "Hugging Face" in said
    assert {paper["title"] for paper in home.papers()} == titles


def test_true_means_every_untitled_abstract_and_false_none(home, services):
    home.configure(settings(services.url, "arxiv = false"))
    home.write("inbox/2026-01-05.txt", dump([abstract(1)]))
    home.run("--no-build")
    home.add([abstract(2), {"title": "Titled", "abstract": abstract(4)}])
    assert services.requests == []
    home.configure(settings(services.url, "arxiv = true\nids = false"))
    home.run("--no-build")
    assert {paper["title"] for paper in home.papers()} == {"Paper 1", "Paper 2", "Titled"}
    assert sorted(path for path, _ in services.requests) == ["/arxiv", "/hf", "/hf"]


def test_a_miss_is_tried_again_a_week_later(home, services):
    home.configure(settings(services.url, "arxiv = true"))
    home.write("inbox/2026-01-05.txt", dump([abstract(3)]))
    for day, requests in (("2026-01-05", 2), ("2026-01-06", 2), ("2026-01-13", 4)):
        run_on(home, day)
        assert len(services.requests) == requests


def test_silent_services_cost_a_note_each_and_the_next_run_finds_the_titles(home, services, monkeypatch):
    monkeypatch.setattr("digest.ingest.sources.references.TIMEOUT", 0.1)
    home.write("inbox/2026-01-05.txt", dump(abstracts(2, 1)))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        home.configure(settings(f"http://127.0.0.1:{silent.getsockname()[1]}", "arxiv = true"))
        result = run_on(home, "2026-01-05")
    assert result["status"] == "published"
    assert [note.split()[0] for note in result["notes"]] == ["Hugging", "arXiv"]
    before = {paper["id"] for paper in home.papers()}
    home.configure(settings(services.url, "arxiv = true"))
    run_on(home, "2026-01-06")
    assert {paper["id"] for paper in home.papers() if paper["title"]} == before


def test_a_home_made_by_init_checks_every_paper_by_id_and_sends_no_text(home, web):
    home.call("init")
    removed = "<arxiv:comment>This version has been removed by arXiv administrators</arxiv:comment></entry>"

    def arxiv(asked):
        reply = arxiv_reply([int(each[5:]) for each in asked["id_list"].split(",")])
        reply = reply.replace("<feed ", '<feed xmlns:arxiv="http://arxiv.org/schemas/atom" ')
        return re.sub(r"(Paper 7<.*?)</entry>", rf"\1{removed}", reply)

    retracted = csl_work(1, "A journal paper", None) | {"updated-by": [{"type": "retraction"}]}
    web.routes.update({"/arxiv": arxiv, "/works": lambda _: {"message": {"items": [retracted]}}})
    home.configure((home.root / "digest.toml").read_text().replace("[lookup]\n", settings(web.url, "per_run = 2")))
    home.write("inbox/2026-01-05.txt", dump([abstract(900)]))
    records = [{"title": f"Paper {n}", "arxiv": f"2601.{n:05}", "abstract": abstract(n)} for n in range(250)]
    records.append({"title": "A journal paper", "doi": "10.5555/fict.1", "abstract": abstract(901)})
    home.write("inbox/2026-01-05.json", json.dumps(records))
    for day in ("2026-01-05", "2026-01-06", "2026-01-07"):
        run_on(home, day)
    assert [len(asked["id_list"].split(",")) for path, asked in web.requests if path == "/arxiv"] == [100, 100, 50]
    notices = {paper["title"]: paper["notice"] for paper in home.papers() if paper["notice"]}
    assert notices == {"Paper 7": "withdrawn", "A journal paper": "retracted"}


@pytest.mark.slow
def test_real_abstracts_get_their_own_titles_and_none_gets_anothers(shared, home, services):
    from sklearn.feature_extraction.text import TfidfVectorizer

    files = sorted((shared / "hf-weekly").iterdir())
    known = [record for file in files for record in read_dump(file.read_bytes(), file.name, Fields())[0]]
    known = list({record.title: record for record in known if getattr(record, "abstract", None)}.values())
    absent, wanted = known[::40], known[1::20]
    listed = [record for record in known if record not in absent]
    words = TfidfVectorizer()
    vectors = words.fit_transform(record.abstract for record in listed)

    def search(asked):
        nearest = (vectors @ words.transform([asked["q"]]).T).toarray().ravel().argsort()[::-1][: int(asked["limit"])]
        return [hit(int(number), listed[number].title, listed[number].abstract) for number in nearest]

    services.routes["/hf"] = search
    home.configure(settings(services.url, "per_run = 1000"))
    home.write("inbox/2026-01-05.txt", dump(record.abstract for record in (*absent, *wanted)))
    home.run("--no-build", "--look-up")
    titles = {record.abstract: record.title for record in known}
    titled = [paper for paper in home.papers() if paper["title"]]
    assert all(paper["title"] == titles[paper["abstract"]] for paper in titled)
    assert len(titled) >= 0.95 * len(wanted)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--look-up"]])
def test_both_real_dumps_run_with_and_without_the_look_up(shared, home, services, options):
    result = home.run(shared / "dumps", *options)
    assert result["new"] == 217
    assert bool(services.requests) == bool(options)


def test_a_quota_is_waited_out_and_every_paper_gets_its_title(home, services, monkeypatch):
    left, waits = [50], []

    def search(query):
        if not left[0]:
            return 429, {"RateLimit": '"search";r=0;t=300'}, ""
        left[0] -= 1
        return [hit(number) for number in range(120) if abstract(number).startswith(query["q"])]

    def sleep(seconds):
        if seconds >= 300:
            left[0] = 50
            waits.append(seconds)

    monkeypatch.setattr("time.sleep", sleep)
    services.routes["/hf"] = search
    result = home.call("run", home.write("2026-01-05.txt", dump(abstracts(120))), "--no-build", "--look-up")
    assert sum(bool(paper["title"]) for paper in home.papers()) == 120
    assert waits == [301, 301]
    assert "Waiting 301 s" in result.stderr


def test_a_slow_first_reply_is_waited_for(home, services, monkeypatch):
    monkeypatch.setattr("digest.enrich.lookup.CONNECT_TIMEOUT", 0.2)
    services.routes["/hf"] = lambda _: time.sleep(0.5) or [hit(1)]
    home.write("inbox/2026-01-05.txt", dump([abstract(1)]))
    home.run("--no-build", "--look-up")
    assert home.papers()[0]["title"] == "Paper 1"

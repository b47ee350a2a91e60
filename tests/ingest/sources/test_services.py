"""Each service's source, against a stand-in that pages, throttles and fails as the service does."""

import gzip
import json
import re
from contextlib import closing

import pytest

from digest.errors import InputError
from digest.ingest.sources import arxiv, pubmed
from digest.runtime import transport
from digest.runtime.transport import Transport
from tests.support.fiction import abstract
from tests.support.home import counts, files_of
from tests.support.services import (
    arxiv_reply,
    csl_work,
    in_turn,
    openalex_work,
    pubmed_article,
    run_on,
    rxiv_row,
    source,
)

A_PAGE = 3


class Services:
    """Each serves the papers of `days`, which maps a day to their numbers."""

    def __init__(self, web, days):
        self.web, self.days, self.throttled = web, days, False
        routes = {
            "/*rxiv/*": self.rxiv,
            "/esearch.fcgi": self.esearch,
            "/efetch.fcgi": self.efetch,
            "/journals/1234-567X/works": self.crossref,
            "/works": self.openalex,
        }
        web.routes.update({path: self.throttling(route) for path, route in routes.items()})

    def throttling(self, route):
        def answer(query):
            self.throttled = not self.throttled
            return (429, {"Retry-After": 0}, "") if self.throttled else route(query)

        return answer

    def between(self, text):
        first, last = re.findall(r"\d{4}-\d\d-\d\d", text.replace("/", "-"))[:2]
        return [number for day, numbers in self.days.items() if first <= day <= last for number in numbers]

    def rxiv(self, query):
        path = self.web.requests[-1][0]
        numbers, offset = self.between(path), int(path.split("/")[-2])
        if not numbers:
            return {"messages": [{"status": "no posts found"}], "collection": []}
        rows = [rxiv_row(n, abstract(n)) for n in numbers[offset : offset + A_PAGE]]
        return {"messages": [{"status": "ok", "total": str(len(numbers))}], "collection": rows}

    def esearch(self, query):
        numbers = self.between(f"{query['mindate']} {query['maxdate']}")
        ids = [str(number + 1) for number in numbers[int(query["retstart"]) :][:A_PAGE]]
        return {"esearchresult": {"count": str(len(numbers)), "idlist": ids}}

    def efetch(self, query):
        articles = (pubmed_article(n, f"Paper {n}", abstract(int(n))) for n in query["id"].split(","))
        return f"<PubmedArticleSet>{''.join(articles)}</PubmedArticleSet>"

    def crossref(self, query):
        numbers, start = self.between(query["filter"]), int(query["cursor"].strip("*") or 0)
        works = [csl_work(n, [f"Paper {n}"], abstract(n)) for n in numbers[start : start + A_PAGE]]
        return {"message": {"items": works, "total-results": len(numbers), "next-cursor": str(start + A_PAGE)}}

    def openalex(self, query):
        if int(query["per_page"]) > 100 or "created" in query["filter"]:
            return 403, {}, ""
        if ".search:" in query["filter"] or query["search.title_and_abstract"] != "reefs":
            return 400, {}, ""
        numbers, start = self.between(query["filter"]), int(query["cursor"].strip("*") or 0)
        works = [openalex_work(n, f"Paper {n}", abstract(n)) for n in numbers[start : start + A_PAGE]]
        return {"meta": {"next_cursor": str(start + A_PAGE) if works else None}, "results": works}


every_service = pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("biorxiv", 'categories = "Cell Biology"'),
        ("medrxiv", ""),
        ("pubmed", 'query = "reefs"'),
        ("crossref", 'issn = "1234567x"'),
        ("openalex", 'query = "reefs"'),
    ],
)


@every_service
def test_it_pages_waits_and_catches_up(home, web, kind, settings):
    Services(web, {"2026-01-04": range(7), "2026-01-08": [7], "2026-01-29": [8, 9]})
    home.configure(source(kind, web.url, settings))
    assert counts(run_on(home, "2026-01-05")) == (7, 0, 0, 0)
    assert run_on(home, "2026-01-30")["new"] == 3
    assert run_on(home, "2026-01-31")["status"] == "quiet"
    assert all(p["title"] and p["abstract"] and p["authors"] and p["links"] for p in home.papers())


@every_service
@pytest.mark.parametrize("reply", [(500, {}, ""), "<html>Sign in</html>", {"error": "API rate limit exceeded"}])
def test_a_failure_is_no_quiet_day_and_its_days_are_asked_for_again(home, web, kind, settings, reply):
    home.configure(source(kind, web.url, settings))
    web.routes["*"] = lambda _: reply
    assert run_on(home, "2026-01-05", status=1)["status"] == "failed"
    web.routes.clear()
    Services(web, {"2026-01-04": [1]})
    assert run_on(home, "2026-02-20")["new"] == 1


def test_a_mistyped_category_is_refused_since_biorxiv_ignores_it(home, web):
    Services(web, {"2026-01-04": [1]})
    home.configure(source("biorxiv", web.url, 'categories = "cell bology"'))
    assert 'no category "cell bology"' in run_on(home, "2026-01-05", status=1)["sources"][0]["error"]


def test_a_preprint_that_names_its_article_is_one_paper_with_it(home, web):
    home.add([{"title": "A wholly other title", "doi": "10.5555/a", "abstract": abstract(2)}])
    row = rxiv_row(1, abstract(1), published="10.5555/A")
    web.routes["*"] = lambda _: {"messages": [{"status": "ok", "total": "1"}], "collection": [row]}
    home.configure(source("biorxiv", web.url))
    assert run_on(home, "2026-01-06")["new"] == 0
    assert len(home.papers()[0]["links"]) == 2


def test_pubmed_is_asked_for_fewer_days_where_it_has_too_many_papers(home, web, monkeypatch):
    monkeypatch.setattr(pubmed, "MOST_RESULTS", 2)
    Services(web, {"2026-01-03": [1, 2], "2026-01-05": [3, 4]})
    home.configure(source("pubmed", web.url, 'query = "reefs"'))
    assert run_on(home, "2026-01-05")["new"] == 4


def test_a_day_that_hugging_face_has_no_list_for_is_quiet(home, web):
    web.routes["/api"] = lambda _: (400, {}, "")
    home.configure(source("huggingface", f"{web.url}/api"))
    assert run_on(home, "2026-01-05")["status"] == "quiet"


def test_arxiv_throttles_with_406_knows_no_bare_archive_and_stops_at_its_limit(home, web):
    too_many = arxiv_reply([9], arxiv.MOST_RESULTS + 1)
    web.routes["/api"] = in_turn((406, {}, ""), too_many, arxiv_reply([1]), arxiv_reply([2]))
    home.configure(source("arxiv", f"{web.url}/api", 'categories = ["cs", "quant-ph"]'))
    assert run_on(home, "2026-01-05")["new"] == 2
    assert web.requests[-1][1]["search_query"].startswith("(cat:cs.* OR cat:quant-ph) AND submittedDate:[20260104")


@pytest.mark.parametrize(
    ("query", "asked"),
    [
        ("coral reefs", "(all:coral AND all:reefs)"),
        ('"coral reef" fish', '(all:"coral reef" AND all:fish)'),
        ("coral OR kelp", "(coral OR kelp)"),
        ("ti:coral", "(ti:coral)"),
    ],
)
def test_plain_words_of_an_arxiv_query_are_all_needed(home, web, query, asked):
    web.routes["/api"] = lambda _: arxiv_reply([1])
    home.configure(source("arxiv", f"{web.url}/api", f"query = '{query}'"))
    run_on(home, "2026-01-05")
    assert web.requests[0][1]["search_query"].startswith(f"{asked} AND submittedDate:")


def test_two_clients_of_one_service_share_its_pause(web, monkeypatch):
    web.routes["/api"], pauses = lambda _: "ok", []
    monkeypatch.setattr(transport, "LEAST_PAUSES", {"127.0.0.1": 3000})
    monkeypatch.setattr(transport, "_last_request", {})
    monkeypatch.setattr(transport.time, "sleep", pauses.append)
    for _ in range(2):
        with closing(transport.Transport()) as client:
            client.request(f"{web.url}/api", None, pause=0, timeout=5)
    assert pauses == [pytest.approx(3000, rel=0.1)]


def test_arxivs_explanation_of_a_400_is_passed_on(home, web):
    error = arxiv_reply([1]).replace("abs/2601.00001v1", "api/errors#bad").replace(abstract(1), "a bracket is open")
    web.routes["/api"] = lambda _: (400, {}, error)
    home.configure(source("arxiv", f"{web.url}/api", 'query = "("'))
    assert "a bracket is open" in run_on(home, "2026-01-05", status=1)["sources"][0]["error"]


def test_while_arxivs_api_is_down_its_rss_gives_the_day_and_the_api_catches_up(home, web):
    item = f"<title>T</title><description>arXiv:2601.00001v1 Announce Type: new Abstract: {abstract(1)}</description>"
    web.routes["/rss/cs.CL"] = lambda _: f'<rss version="2.0"><channel><item>{item}</item></channel></rss>'
    web.routes["/api"] = lambda _: (503, {}, "")
    home.configure(source("arxiv", f"{web.url}/api", f'categories = "cs.CL"\nrss_url = "{web.url}/rss"'))
    result = run_on(home, "2026-01-05")
    assert result["new"] == 1
    assert "RSS" in result["sources"][0]["notes"][0]
    web.routes["/api"] = lambda _: arxiv_reply([1, 2])
    assert counts(run_on(home, "2026-01-06")) == (1, 1, 0, 0)
    assert "[20260101" in web.requests[-1][1]["search_query"]


@pytest.mark.parametrize(
    "body",
    [
        "<html>Sign in</html>",
        "Quota exceeded",
        json.dumps([{"title": "A paper", "abstract": "We use hush-hush here."}]),
    ],
)
def test_a_login_page_a_quota_message_or_an_echoed_secret_is_a_failed_source(home, web, monkeypatch, body):
    monkeypatch.setenv("DIGEST_SOURCE_TOKEN", "hush-hush")
    web.routes["/dump"] = lambda _: body
    home.configure(source("url", web.url + "/dump?key=${DIGEST_SOURCE_TOKEN}"))
    assert home.run(status=1)["status"] == "failed"
    assert not any(b"hush-hush" in data for data in files_of(home.root).values())


@pytest.fixture
def registries(home, web):
    Services(web, {})
    web.routes["/arxiv"] = lambda query: arxiv_reply([int(id_[5:]) for id_ in query["id_list"].split(",")])
    web.routes["/crossref/works/10.5555/fict.3"] = lambda _: {"message": csl_work(3, ["Paper 3"], None)}
    web.routes["/openalex/works/doi:10.5555/fict.3"] = lambda _: openalex_work(3, "Paper 3", abstract(3))
    urls = f'url = "{web.url}/arxiv"\npubmed_url = "{web.url}"\ncrossref_url = "{web.url}/crossref"'
    home.configure(f'[lookup]\ndoi = true\npause = 0\n{urls}\nopenalex_url = "{web.url}/openalex"')


@pytest.mark.usefixtures("registries")
@pytest.mark.parametrize("as_file", [False, True])
def test_ids_and_links_are_fetched(home, as_file):
    ids = ["https://arxiv.org/abs/2601.00001v2", "PMID: 2", "https://example.org/doi/10.5555/fict.3", "10.5555/none"]
    command = ["run", home.write("ids.txt", "To read\n" + "\n".join(ids))] if as_file else ["add", *ids]
    result = json.loads(home.call(*command, "--json", "--no-build").stdout)
    assert counts(result) == (3, 0, 0, 1)
    assert "no paper is known as 10.5555/none" in result["sources"][0]["notes"][0]
    assert {paper["abstract"] for paper in home.papers()} == {abstract(n) for n in (1, 2, 3)}
    assert "no arXiv id" in home.call("add", "reefs", status=2).stderr


@pytest.mark.usefixtures("registries")
def test_look_up_fills_a_missing_abstract_by_doi(home):
    home.add([{"title": "Paper 3", "doi": "10.5555/fict.3"}])
    assert home.papers()[0]["abstract"] == abstract(3)
    assert home.papers()[0]["takeaway"]


@pytest.mark.parametrize(("layers", "message"), [(1, "larger than 1 MB"), (2, "packed more than once")])
def test_a_packed_reply_obeys_the_limit(web, layers, message):
    body = b"a" * 2**24
    for _ in range(layers):
        body = gzip.compress(body)
    web.routes["/a"] = lambda _: (200, {"Content-Encoding": ", ".join(["gzip"] * layers)}, body)
    with pytest.raises(InputError, match=message):
        Transport(2**20).request(f"{web.url}/a", None, 0, 5)


def test_a_redirects_body_is_not_read(web):
    web.routes["/a"] = lambda _: (302, {"Location": "/b", "Content-Length": 2**40}, "")
    web.routes["/b"] = lambda _: (200, {"Content-Encoding": "gzip"}, gzip.compress(b"here"))
    assert Transport().request(f"{web.url}/a", None, 0, 5) == b"here"

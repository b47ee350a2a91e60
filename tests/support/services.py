"""Fictional records in the shapes that the services send."""

import io
from collections import defaultdict
from datetime import UTC, datetime

import openpyxl
import time_machine

from tests.support.fiction import abstract


def pubmed_article(pmid, title, abstract):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue><PubDate><Year>2026</Year>"
        f"<Month>Mar</Month></PubDate></JournalIssue></Journal><ArticleTitle>{title}.</ArticleTitle><Abstract>"
        f"<AbstractText>{abstract}</AbstractText></Abstract><AuthorList><Author><LastName>Author</LastName><ForeName>Zoë"
        "</ForeName></Author><Author><LastName>Writer</LastName><Initials>B.</Initials></Author></AuthorList></Article>"
        "</MedlineCitation></PubmedArticle>"
    )


def csl_work(number, title, abstract):
    return {
        "DOI": f"10.5555/fict.{number}",
        "title": title,
        "abstract": abstract and f"<jats:title>Abstract</jats:title><jats:p>{abstract}</jats:p>",
        "author": [{"given": "Zoë", "family": "Author"}, {"given": "B.", "family": "Writer"}],
        "issued": {"date-parts": [[2026, 3]]},
        "reference": [{"article-title": "An older paper", "DOI": "10.5555/old"}],
    }


def openalex_work(number, title, abstract):
    places = defaultdict(list)
    for place, word in enumerate(abstract.split()):
        places[word].append(place)
    return {
        "doi": f"https://doi.org/10.5555/fict.{number}",
        "display_name": title,
        "authorships": [{"author": {"display_name": name}} for name in ("Zoë Author", "B. Writer")],
        "abstract_inverted_index": places,
    }


def rxiv_row(number, abstract, **more):
    row = {"doi": f"10.64898/2026.01.01.{number}", "title": f"Preprint {number}", "authors": "Author, Z.; Writer, B."}
    return (
        row
        | {"date": "2026-01-04", "version": "1", "category": "cell biology", "abstract": abstract, "published": "NA"}
        | more
    )


def run_on(home, day, status=0):
    with time_machine.travel(datetime.fromisoformat(f"{day}T08:00").replace(tzinfo=UTC)):
        return home.run("--no-build", status=status)


def source(kind, url, more=""):
    return f'[[sources]]\ntype = "{kind}"\nurl = "{url}"\npause = 0\n{more}\n'


def arxiv_reply(numbers, total=None):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/2601.{n:05}v1</id><title>Paper {n}</title><summary>{abstract(n)}</summary>"
        "<author><name>A. Author</name></author></entry>"
        for n in numbers
    )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{len(numbers) if total is None else total}</opensearch:totalResults>{entries}</feed>"
    )


def in_turn(*replies):
    waiting = list(replies)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()

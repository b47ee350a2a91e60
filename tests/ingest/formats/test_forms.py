import csv
import gzip
import io
import json
import textwrap
from datetime import datetime
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest import formats
from digest.ingest.formats import read_dump
from digest.ingest.formats.dates import date_in_name
from digest.model import Record, Skip
from digest.text.people import family_and_given
from tests.support.fiction import abstracts, dump
from tests.support.services import csl_work, openalex_work, pubmed_article, workbook

TEXTS = [f"{text} It was tried in a café, with “naïve” settings; twice." for text in abstracts(3)]
PAPERS = [(f"Fictional paper {n}, on Zürich", text, ("Zoë Author", "B. Writer")) for n, text in enumerate(TEXTS)]


def read(content, name="dump", **fields):
    return read_dump(content.encode() if isinstance(content, str) else content, name, Fields(**fields))[0]


def wrapped(text, indent=""):
    return textwrap.fill(text, 72, subsequent_indent=indent)


def table(delimiter=",", header=("Title", "Abstract Note", "Author"), above=""):
    out = io.StringIO(above)
    out.seek(len(above))
    rows = [(title, text, "Author, Zoë; Writer, B.") for title, text, _ in PAPERS]
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([header, rows[0], ("", "", ""), *rows[1:]])
    return out.getvalue()


def each(template, between="\n"):
    return between.join(template(number, title, text) for number, (title, text, _) in enumerate(PAPERS))


RECORDS = [{"Title": t, "SUMMARY": a, "authors": [{"name": name} for name in names]} for t, a, names in PAPERS]
ANNOUNCEMENT = "Submissions to: fiction\n" + each(
    lambda n, t, a: (
        f"{'-' * 78}\n\\\\\narXiv:2601.0000{n}\nDate: Mon, 5 Jan 2026 10:00:00 GMT   (12kb)\n\nTitle: {t}\n"
        f'Authors: Zo\\"e Author (Somewhere, Else) and\n  B. Writer\nCategories: cs.CL cs.AI\n\\\\\n  {wrapped(a)}\n'
        f"\\\\ ( https://arxiv.org/abs/2601.0000{n} ,  12kb)"
    )
)
FORMS = {
    "labels": each(lambda n, t, a: f"Title: {t}\nAuthors: Zoë Author, B. Writer\nSummary: {wrapped(a)}", "\n---\n"),
    "labels without rules": "My list\n\n"
    + each(lambda n, t, a: f"TITLE: {t}\nauthors: Zoë Author and B. Writer\nAbstract:\n{a}\n"),
    "json": json.dumps(RECORDS, indent=1, ensure_ascii=False),
    "json in a fence": f"```json\n{json.dumps(RECORDS, indent=1)}\n```",
    "json under a comment": f"// exported today\n{json.dumps(RECORDS, indent=1)}",
    "json in an envelope": json.dumps({"title": "Export", "result": {"hits": [{"paper": r} for r in RECORDS]}}),
    "json by id": json.dumps({f"key{n}": record for n, record in enumerate(RECORDS)}),
    "jsonl": "\n\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS),
    "csv": table(),
    "csv with a total": table() + "Total,,\n",
    "csv with semicolons": table(";", above="sep=;\nMy export;;\n\n"),
    "tsv": table("\t", header=("TITLE", " abstract ", "authors")),
    "bibtex": each(
        lambda n, t, a: (
            f"@Article{{key,\n Title = {{{{{t}}}}},\n"
            f' author = {{Author, Zo{{\\"e}} and B. Writer}},\n abstract = {{{a}}}\n}}'
        )
    ),
    "ris": each(
        lambda n, t, a: f"TY  - JOUR\nT1  - {t}\nAU  - Author, Zoë\nAU  - Writer, B.\nAB  - {wrapped(a)}\nER  -\n"
    ),
    "medline": each(
        lambda n, t, a: (
            f"PMID- 1{n}\nTI  - {t}\nAB  - {wrapped(a, ' ' * 6)}\nFAU - Author, Zoë\nAU  - Author Z\nFAU - Writer, B.\n"
        )
    ),
    "cochrane's ris": each(
        lambda n, t, a: (
            f"Record #{n} of 3\nProvider: Fiction\n\nTY  -  JOUR\nAU  -  Author, Zoë\nAU  -  Writer, B.\nTI  -  {t}\n"
            f"AB  -  {a}\nER  -\n"
        )
    ),
    "web of science": "FN Fiction\nVR 1.0\n"
    + each(lambda n, t, a: f"PT J\nAF Author, Zoë\n   Writer, B.\nTI {t}\nAB {wrapped(a, '   ')}\nER\n")
    + "EF",
    "web of science, tabs": "PT\tAU\tTI\tAB\n" + each(lambda n, t, a: f"J\tAuthor, Zoë; Writer, B.\t{t}\t{a}\t"),
    "endnote": each(lambda n, t, a: f"%0 Journal Article\n%T {t}\n%A Author, Zoë\n%A Writer, B.\n%X {wrapped(a)}\n"),
    "endnote xml": '<?xml version="1.0" encoding="UTF-8" ?><xml><records>'
    + each(
        lambda n, t, a: (
            "<record><contributors><authors><author><style>Author, Zoë</style></author><author>Writer, B.</author>"
            f"</authors></contributors><titles><title><style>{t}</style></title></titles><abstract>{a}</abstract></record>"
        )
    )
    + "</records></xml>",
    "refworks": each(lambda n, t, a: f"RT Journal Article\nA1 Author,Zoë\nA1 Writer,B.\nT1 {t}\nAB {a}\n"),
    "pubmed xml": '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">\n<PubmedArticleSet>'
    + each(lambda n, t, a: pubmed_article(n + 1, t, a))
    + "</PubmedArticleSet>",
    "pubmed text": each(
        lambda n, t, a: (
            f"{n + 1}. Fict J. 2026 Mar 2;1(2):3.\n\n{t}.\n\nZoë Author(1), B. Writer(2).\n\nAuthor information:\n"
            f"(1)Nowhere.\n\n{wrapped(a)}\n\n© 2026 Fiction.\n\nPMID: 1{n} [Indexed for MEDLINE]\n"
        )
    ),
    "csl": json.dumps([csl_work(n, t, a) for n, (t, a, _) in enumerate(PAPERS)], indent=1),
    "crossref": json.dumps({"message": {"items": [csl_work(n, [t], a) for n, (t, a, _) in enumerate(PAPERS)]}}),
    "openalex": json.dumps({"meta": {}, "results": [openalex_work(n, t, a) for n, (t, a, _) in enumerate(PAPERS)]}),
    "scholar alert": "From: alerts@example.org\nSubject: reefs\nContent-Type: text/html\n\n<html><body>"
    + each(
        lambda n, t, a: (
            f'<h3><a class="gse_alrt_title" href="https://example.org/?url=https://example.org/{n}">{t}</a></h3>'
            f'<div>Zoë Author, B. Writer - Fiction, 2026</div><div class="gse_alrt_sni">{a}</div><br>'
        )
    ),
    "announcement": ANNOUNCEMENT,
    "forwarded announcement": textwrap.indent(ANNOUNCEMENT, "> ", lambda _: True),
    "rss": '<?xml version="1.0"?><rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel>'
    + each(
        lambda n, t, a: (
            f"<item><title>{t}</title><dc:creator>Zoë Author, B. Writer</dc:creator><description>"
            f"&lt;p&gt;{a}&lt;/p&gt;</description></item>"
        )
    )
    + "</channel></rss>",
    "atom": '<feed xmlns="http://www.w3.org/2005/Atom">'
    + each(
        lambda n, t, a: (
            f"<entry><title>{t}</title><author><name>Zoë Author</name></author><author><name>B. Writer</name>"
            f"</author><summary>{a}</summary></entry>"
        )
    )
    + "</feed>",
}
SAVED_AS = {
    "utf-8": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}
PLAIN = {
    "paragraphs": dump(TEXTS),
    "no heading": "\n\n\n".join(TEXTS),
    "wrapped": dump(map(wrapped, TEXTS)),
    "wrapped, heading attached": "Daily Papers\n" + "\n\n".join(map(wrapped, TEXTS)),
    "lines": "\n".join(TEXTS),
    "lines under a heading": "Papers of 5 January 2026\n" + "\n".join(TEXTS),
    "rules": "# Papers\n=====\n" + "\n---\n".join(TEXTS),
    "two dumps joined": dump(TEXTS[:1]) + "\n" + dump(TEXTS[1:]),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_papers(form, saved):
    assert [(r.title, r.abstract, r.authors) for r in read(SAVED_AS[saved](FORMS[form]))] == PAPERS


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("layout", PLAIN)
def test_each_plain_layout_gives_the_same_abstracts(layout, saved):
    assert [(r.title, r.abstract) for r in read(SAVED_AS[saved](PLAIN[layout]))] == [(None, text) for text in TEXTS]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_label_that_opens_one_abstract_is_only_text(between):
    texts = [TEXTS[0], f"Summary: {TEXTS[1]}", TEXTS[2]]
    assert [record.abstract for record in read(between.join(texts))] == texts


def test_a_wrapped_line_that_lists_field_names_is_no_header():
    text = f"We study data of many kinds, such as\nimages, text, code, title, and\n{wrapped(TEXTS[0])}"
    assert [record.abstract for record in read(dump([text, TEXTS[1]]))] == [" ".join(text.split()), TEXTS[1]]


def test_short_lines_are_not_all_taken_for_headings():
    with pytest.raises(InputError, match="too short"):
        read("\n\n".join(f"Only title {number}" for number in range(9)))
    assert read_dump(b"Daily Papers\n", "a.txt", Fields()) == ([], ["as a whole: it holds no paper"])


def test_a_title_line_above_each_abstract_is_its_title():
    assert [(r.title, r.abstract) for r in read(each(lambda n, t, a: f"{t}\n{a}\n"))] == [paper[:2] for paper in PAPERS]


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64", "8bit"])
def test_a_saved_email_gives_ids_dates_and_replacements(encoding):
    replacement = (
        f"\n{'-' * 78}\n\\\\\narXiv:2401.00009\nreplaced with revised version Fri, 2 Jan 2026 10:00:00 GMT   (1kb)\n\n"
        "Title: An older\n  paper\nAuthors: C. Person\nCategories: cs.CL\n\\\\ ( "
        "https://arxiv.org/abs/2401.00009 ,  1kb)\n"
    )
    message = EmailMessage()
    message["From"], message["Subject"] = "no-reply@example.org", "cs daily"
    message.set_content(ANNOUNCEMENT + replacement, cte=encoding)
    first, *_, last = read(message.as_bytes())
    assert (first.arxiv, first.date, first.categories, first.abstract) == (
        "2601.00000",
        "2026-01-05",
        ("cs.CL", "cs.AI"),
        TEXTS[0],
    )
    assert (last.title, last.abstract, last.replacement, first.replacement) == ("An older paper", None, True, False)


def test_arxiv_rss_loses_its_prefix_and_keeps_a_bare_less_than():
    item = (
        "<item><title>T</title><description>arXiv:2203.01250v3 Announce Type: replace-cross \nAbstract: If "
        "x&lt;y and y&gt;z.</description></item>"
    )
    (record,) = read(f'<rss version="2.0"><channel>{item}</channel></rss>')
    assert (record.arxiv, record.abstract, record.replacement) == ("2203.01250", "If x<y and y>z.", True)


def test_a_hugging_face_reply_keeps_the_authors_words_only():
    paper = {"id": "2601.01234", "title": "T", "summary": TEXTS[0], "upvotes": 12, "ai_summary": "A machine's words."}
    (record,) = read(json.dumps([{"paper": paper | {"githubRepo": "https://github.com/example/x"}, "numComments": 1}]))
    assert (record.arxiv, record.abstract, record.upvotes, record.links) == (
        "2601.01234",
        TEXTS[0],
        12,
        ("https://github.com/example/x",),
    )


@pytest.mark.parametrize(
    "cell", ["2601.01230", "arXiv:2601.01230v2", "2601.0123", '"2601,0123"', "https://arxiv.org/pdf/2601.01230.pdf"]
)
def test_an_arxiv_id_survives_a_spreadsheet(cell):
    assert read(f"title,arxiv id\nA paper,{cell}")[0].arxiv == "2601.01230"


def test_a_title_alone_is_a_paper():
    (record,) = read("Title,Abstract,DOI\nOnly a title,[No abstract available],https://doi.org/10.1234/AB.c")
    assert (record.title, record.abstract, record.doi) == ("Only a title", None, "10.1234/ab.c")


@pytest.mark.parametrize(
    "spelled", ["2026-01-25T10:00:00Z", "25.01.2026", "25/01/2026", "1/25/26", "25 Jan 2026", "2026/01/25/", "46047"]
)
def test_date_spellings(spelled):
    assert read(f"title,date\nA paper,{spelled}")[0].date == "2026-01-25"


def test_an_ambiguous_date_is_settled_by_its_file_or_else_named():
    entries, notes = read_dump(b"title,date\nA,02/01/2026", "a.csv", Fields())
    assert entries[0].date == "2026"
    assert "date_order" in notes[0]
    assert read("title,date\nA,02/01/2026\nB,25/01/2026")[0].date == "2026-01-02"
    assert read("title,date\nA,02/01/2026", date_order="mdy")[0].date == "2026-02-01"


@pytest.mark.parametrize(
    "name", ["x_2026-01-05.txt", "20260105.csv", "2026_1_5", "05.01.2026.txt", "5 Jan 2026.txt", "January 5, 2026"]
)
def test_dates_in_names(name):
    assert date_in_name(name, "") == "2026-01-05"


def test_a_name_with_no_date_or_an_unclear_one():
    assert date_in_name("000_94a20260105ef015f.txt", "") is None
    with pytest.raises(InputError, match="day or month first"):
        date_in_name("05-01-2026.txt", "")


@pytest.mark.parametrize("header", ["Name,Body text", "Title,Body text"])
def test_an_unknown_column_is_named_and_can_be_mapped(header):
    text = f'{header}\nA paper,"{TEXTS[0]}"'
    with pytest.raises(InputError, match=r"Body text.*\[fields\]|\[fields\].*Body text"):
        read(text, "monday.csv")
    assert read(text, "monday.csv", abstract="body TEXT")[0].abstract == TEXTS[0]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('{"title": "A"}\n{"title": "B\n{"title": "C"}', "line 2"),
        ('{"title": "A"}\n{"x": ' + "[" * 5000 + "]" * 5000 + '}\n{"title": "C"}', "line 2"),
        ('[{"title": "A"}, 7, {"title": "C"}]', "record 2"),
        ('title,abstract\nA,a\nB,"never closed\nC,c', "line 3"),
        ("title,abstract\nA,a\nB,b,stray\nC,c", "line 3"),
        (f"title,abstract\nA,a\n,{'long ' * 40_000}\nC,c", "line 3"),
        ("@misc{a, title={A}}\n@misc{b, title={B\n@misc{c, title={C}}", "line 2"),
    ],
    ids=range(7),
)
def test_one_bad_record_costs_no_other(text, place):
    first, bad, last = read(text)
    assert (first.title, type(bad), bad.place, last.title) == ("A", Skip, place, "C")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04", "zip"),
        (gzip.compress(b"text " * 99)[:-9], "unfinished"),
        (b"<!DOCTYPE html><html>Log in</html>", "web page"),
        (b'[{"title": "A"}, {"ti', "not valid JSON"),
        (b"[" * 100_000, "nested"),
        (b'<rss version="2.0"><channel><item><title>A', "cut short"),
        (b'<!DOCTYPE x [<!ENTITY a "b">]><PubmedArticleSet>', "entities"),
        (b"<PubmedArticleSet><PubmedArticle>", "cut short"),
        (b'<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY a "b">]><rss/>', "entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_workbook_is_read_from_the_sheet_that_has_papers():
    rows = [(title, text, "; ".join(names), datetime(2026, 2, 1)) for title, text, names in PAPERS]
    records = read(workbook(["My search"], [], ["Title", "Abstract", "Authors", "Date"], *rows))
    assert [(r.title, r.abstract, r.authors) for r in records] == PAPERS
    assert records[0].date == "2026-02-01"


def test_a_workbook_whose_cells_share_one_text_obeys_the_limit(monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="more than 1 MB"):
        read(workbook(["Title"], *[["long " * 5000]] * 50))


@pytest.mark.parametrize(
    ("lines", "date"),
    [
        ("DA  - SEP 22\nPY  - 2010", "2010-09-22"),
        ("Y1  - 2024/04//\nDP  - Fiction", "2024-04"),
        ("PY  - 1989///", "1989"),
    ],
)
def test_dates_in_the_dialects_of_ris(lines, date):
    assert read(f"TY  - JOUR\nTI  - A paper\n{lines}\nER  -")[0].date == date


@pytest.mark.parametrize(
    ("written", "family", "given"),
    [
        ("Example A.", "Example", "A."),
        ("Example AB", "Example", "AB"),
        ("van der Example, Ada B.", "van der Example", "Ada B."),
        ("Ada B. Example", "Example", "Ada B."),
        ("A. Sample Example", "Sample Example", "A."),
        ("Reef Study Group", "Reef Study Group", ""),
    ],
)
def test_a_name_keeps_its_family_name(written, family, given):
    (record,) = read(json.dumps([{"title": "A paper", "authors": [written, "B. Writer"]}]))
    assert (
        family_and_given(record.authors[0])
        == family_and_given(written.replace(f"{family}, {given}", f"{given} {family}"))
        == (family, given)
    )


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="more than 1 MB"):
        read(gzip.compress(b"a" * 2**21))


@given(
    st.sampled_from([*FORMS.values(), *PLAIN.values()]), st.integers(0, 2000), st.integers(0, 2000), st.text(max_size=9)
)
def test_a_mangled_file_never_crashes(text, start, length, noise):
    try:
        entries = read(text[:start] + noise + text[start + length :])
    except InputError as error:
        assert str(error)
    else:
        assert all(not isinstance(entry, Record) or entry.text for entry in entries)


@pytest.mark.parametrize(
    ("dates", "order", "read_as"),
    [
        (["01.05.2026"], "mdy", "2026-01-05"),
        (["01.05.2026"], "", "2026-05-01"),
        (["01.05.2026", "01.25.2026"], "", "2026-01-05"),
        (["2026-13-45"], "", "2026"),
        (["2026/02/30/"], "", "2026"),
    ],
)
def test_a_date_follows_its_order_and_must_exist(dates, order, read_as):
    rows = json.dumps([{"abstract": text, "date": day} for text, day in zip(TEXTS, dates, strict=False)])
    assert read_dump(rows.encode(), "a.json", Fields(date_order=order))[0][0].date == read_as


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Jiří Dvořák měří, jak rychle řasy přerůstají korálové útesy, a proč se to děje častěji než dříve."),
        (
            "cp1250",
            "Łukasz Wałęsa mierzy, jak szybko glony zarastają rafy, i wyjaśnia, dlaczego dzieje się to częściej.",
        ),
        (
            "cp1254",
            "Şükrü Doğan, yosunların mercan resiflerini ne kadar hızlı kapladığını ölçüyor ve nedenini açıklıyor.",  # noqa: RUF001
        ),
    ],
)
def test_a_windows_file_in_another_language(encoding, text):
    assert read_dump(text.encode(encoding), "a.txt", Fields())[0][0].abstract == text


def test_a_stray_byte_does_not_garble_a_utf8_file():
    with pytest.raises(InputError, match=r"line 3.*save it as UTF-8"):
        read_dump(f"Müller and José. {TEXTS[0]}\n\n".encode() + b"It\x92s " + TEXTS[1].encode(), "a.txt", Fields())


def test_a_path_passes_through_a_list_that_it_does_not_name():
    record = {"metadata": {"titles": [{"title": "A paper on reefs"}, {"title": "Another"}]}, "abstract": TEXTS[0]}
    assert read(json.dumps([record]), title="metadata.titles.title")[0].title == "A paper on reefs"


@pytest.mark.parametrize("field", ["{}: {}", "{} - {}", "{}\n  {}"])
def test_labelled_fields_that_no_reader_knows_are_not_taken_for_abstracts(field):
    labels = ("Heading", "Writers", "Body", "Tongue")
    records = [zip(labels, (title, "; ".join(names), text, "English"), strict=True) for title, text, names in PAPERS]
    with pytest.raises(InputError, match="labelled fields"):
        read("\n\n".join("\n".join(field.format(*pair) for pair in record) for record in records))


@pytest.mark.parametrize(
    ("start", "record"), [("", "\n@article{a, title={A paper}}"), ("<rss><channel>", "<item><title>A</title></item>")]
)
def test_too_many_records_are_refused_before_any_is_parsed(monkeypatch, start, record):
    monkeypatch.setattr(formats, "FORMATS", [(bool, lambda *_: pytest.fail("It was parsed."))])
    with pytest.raises(InputError, match="more than 200,000 records"):
        read(start + record * 200_100)

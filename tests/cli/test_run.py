import csv
import io
import json
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import bibtexparser
import pytest
import rispy

from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import counts, files_of


@pytest.mark.slow
def test_the_two_real_dumps(home, shared):
    home.configure('[site]\nurl = "https://example.org/sub/"')
    first, second = sorted((shared / "dumps").iterdir())
    assert counts(home.run(first, "--date", "2026-01-05")) == (120, 0, 0, 0)
    assert counts(home.run(second, "--date", "2026-01-06")) == (97, 23, 0, 0)
    papers, feeds = home.papers(), home.feeds()
    assert [home.run(path)["status"] for path in (first, second)] == ["quiet", "quiet"]
    assert (home.papers(), home.feeds()) == (papers, feeds)
    assert min(len(paper["abstract"]) for paper in papers) == 80
    assert all(len(paper["headline"]) <= 280 and (paper["takeaway"] or "") in paper["abstract"] for paper in papers)
    untold = [paper for paper in papers if not paper["takeaway"] and not paper["result"]]
    assert [len(paper["abstract"]) for paper in untold] == [80]  # its headline says it all
    for day in ("2026-01-05", "2026-01-06"):
        names = [paper["theme_label"] for paper in papers if paper["edition"] == day]
        assert 8 <= len(set(names)) <= 26
        assert "Generalization" not in names
        assert names.count(None) <= 0.15 * len(names)
    assert [len(home.feed(name).entries) for name in ("rss.xml", "atom.xml")] == [2, 2]
    assert home.broken_links() == []
    assert home.built_from_nothing() == files_of(home.public)


def test_the_real_command_says_what_it_did(home):
    process = home.spawn("run", home.write("2026-01-05.txt", dump(abstracts(3))))
    out, err = process.communicate()
    assert process.returncode == 0
    assert out.startswith("Read 3: 3 new, 0 seen before, 0 revised, 0 skipped.\nPublished 2026-01-05.\n")
    assert "digest serve" in out
    assert err.count("\n") == 2
    assert "[lookup] arxiv" in err
    assert "[site] url" in err


@pytest.mark.parametrize(
    ("content", "option", "status", "cause"),
    [
        (None, "2026-01-05", 1, "a.txt: no such file"),
        (b"", "2026-01-05", 1, "a.txt: is empty"),
        (bytes(range(256)), "2026-01-05", 1, "a.txt: is binary"),
        (abstract(1), "2026-13-45", 2, "'2026-13-45' is not a date"),
    ],
    ids=["missing", "empty", "binary", "date"],
)
def test_bad_input_gets_one_line_and_adds_only_the_failed_run_to_the_archive(demo, content, option, status, cause):
    before = files_of(demo.archive)
    path = demo.root / "a.txt" if content is None else demo.write("a.txt", content)
    result = demo.call("run", path, "--date", option, status=status)
    assert cause in result.stderr
    assert result.output.count("\n") == 1
    changed = files_of(demo.archive).items() ^ before.items()
    assert [name.split("/")[0] for name, _ in changed] == ["runs"] * (status == 1)


def test_a_dry_run_counts_across_days_and_changes_nothing(home):
    home.write("inbox/2026-01-05.txt", dump(abstracts(4)))
    home.write("inbox/2026-01-06.txt", dump(abstracts(4, 2)))
    assert counts(home.run("--dry-run")) == (6, 2, 0, 0)
    assert not home.archive.exists()
    assert not home.public.exists()
    assert counts(home.run("--no-build")) == (6, 2, 0, 0)
    assert not home.public.exists()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[site]\n\ntitel = "x"', 'line 3: site.titel is not a setting. Did you mean "title"?'),
        ('title = "x"', "Did you mean to put it under [site]?"),
        ('[[sources]]\ntype = "huggingface"\n[[sources]]\ntype = "url"\nulr = "x"', "line 5: sources.ulr"),
        ('timezone = "Mars/Base"', "line 1: timezone should be a time zone"),
        ('[mail]\npassword = "hush"', "DIGEST_SMTP_PASSWORD"),
        ("[site\n", "line 1"),
    ],
)
def test_a_wrong_setting_gets_its_place(home, config, message):
    home.configure(config)
    error = home.call("run", status=2).stderr
    assert message in error
    assert "hush" not in error


def test_init_writes_a_working_home_and_overwrites_nothing(home):
    home.call("init")
    assert home.run()["status"] == "quiet"
    assert "No edition yet" in home.text()
    examples = (home.root / "digest.toml").read_text()
    home.configure(
        "\n".join(
            line.removeprefix("# ") if line.startswith("# [") or line[2:].split(" = ")[0].isidentifier() else line
            for line in examples.split("\n")
        )
    )
    before = files_of(home.root)["digest.toml"]
    assert "Kept  digest.toml" in home.call("init").stdout
    assert b"\n[mail]" in before
    assert files_of(home.root)["digest.toml"] == before


def test_exports_filter_and_parse(demo):
    hostile = {"title": "=cmd() 50% {of} \\input{x}", "abstract": "@x } " + abstract(1), "authors": ["Zoë Author"]}
    demo.add([hostile], "2026-02-01")
    assert len(demo.papers("--theme", "coral reefs", "--since", "2026-01-06", "--until", "2026-01-06")) == 2
    (row,) = csv.DictReader(io.StringIO(demo.call("export", "--format", "csv", "--since", "2026-02-01").stdout))
    assert row["title"].startswith("'=")
    assert row["abstract"].startswith("'@")
    library = bibtexparser.parse_string(demo.call("export", "--format", "bibtex").stdout)
    assert (len(library.entries), library.failed_blocks) == (43, [])
    assert "\\input" not in library.entries[-1]["title"]
    assert rispy.loads(demo.call("export", "--format", "ris").stdout)[-1]["authors"] == ["Author, Zoë"]


def test_search_in_the_terminal(built_demo):
    hits = [json.loads(line) for line in built_demo.call("search", "Sodium", "cell", "--json").stdout.splitlines()]
    assert [hit["title"] for hit in hits] == ["Sodium Cells Age Differently"]
    assert "No paper" in built_demo.call("search", "sodium", "--theme", "Coral reefs").stdout
    assert "No paper" in built_demo.call("search", "sodium", "--month", "2025-12").stdout


def test_serve_listens_on_loopback(built_demo):
    with built_demo.spawn("serve", "--port", 0) as server:
        try:
            url = server.stdout.readline().split()[2]
            assert url.startswith("http://127.0.0.1:")
            assert b"Demo Digest" in urlopen(url).read()
            assert urlopen(url).headers["Cache-Control"] == "no-store"
            with pytest.raises(HTTPError) as missing:
                urlopen(url + "nowhere/")
            assert b"Page not found" in missing.value.read()
        finally:
            server.terminate()


def test_help_loads_neither_scikit_learn_nor_mkdocs():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "digest", "--help"], capture_output=True, text=True
    )
    assert "doctor" in done.stdout
    assert "sklearn" not in done.stderr
    assert "mkdocs" not in done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('type = "huggingface"\nquery = "x"', 'line 3: sources.query is a setting of type "arxiv"'),
        ('type = "arxiv"\nquery = "x"\ncategoris = "cs.CL"', 'Did you mean "categories"?'),
        ('type = "arxive"', "needs a type, one of huggingface, arxiv"),
    ],
)
def test_each_kind_of_source_has_its_own_keys(home, source, message):
    home.configure(f"[[sources]]\n{source}")
    assert message in home.call("run", status=2).stderr

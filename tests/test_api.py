import json
import re
import subprocess
import sys
from datetime import date

import pytest
from filelock import FileLock

import digest
from digest import Digest, UsageError
from digest.api import open_home
from digest.archive.store import writing
from tests.support.fiction import abstracts, dump
from tests.support.home import ROOT, files_of


@pytest.mark.slow
def test_the_manuals_examples_run_and_are_typed(tmp_path):
    (tmp_path / "monday.txt").write_text(dump(abstracts(30)))
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    (tmp_path / "manual.py").write_text("\n".join(examples))
    printed = subprocess.check_output([sys.executable, "manual.py"], cwd=tmp_path, text=True)
    assert printed.startswith("published 30 ['2026-01-05']")
    assert 'No theme is called "No such theme"' in printed
    assert (tmp_path / "reefs.bib").read_text().count("@misc") == 5
    assert "Our main subject" in (tmp_path / "my-digest/public/themes/index.html").read_text()
    subprocess.run(
        [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "manual.py"], cwd=ROOT, check=True
    )


def test_results_have_the_fields_of_the_commands_json(demo):
    api = Digest(demo.root)
    assert [vars(paper) for paper in api.papers(since=date(2026, 1, 6))] == demo.papers("--since", "2026-01-06")
    assert [vars(theme) for theme in api.themes()] == list(demo.themes().values())
    result = api.run(demo.write("more.txt", dump(abstracts(3))), date="2026-01-08", build=False)
    fields = json.loads(demo.call("status", "--json").stdout)["runs"][0]
    assert all(getattr(result, name) == value for name, value in fields.items() if name != "sources")
    assert (result.new, result.sources[0].name) == (3, "more.txt")


def test_a_wrong_argument_is_a_usage_error(home):
    with pytest.raises(UsageError, match="YYYY-MM-DD"):
        Digest(home.root).papers(since="Monday")


def test_every_public_name_is_there_and_loads_neither_scikit_learn_nor_mkdocs():
    check = "from digest import *; import sys; print([m for m in ('sklearn', 'mkdocs', 'httpx') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"
    assert all(name in (ROOT / "docs/python.md").read_text() for name in digest.__all__)


def test_reading_works_in_the_middle_of_a_runs_transaction(demo):
    with writing(open_home(demo.root), dry_run=True) as archive:
        archive._db.execute("DELETE FROM papers")
        assert len(demo.spawn("export").communicate(timeout=60)[0].splitlines()) == 42
        assert "found" in demo.call("search", "coral").stdout


@pytest.mark.parametrize("cache", ["missing", "behind", "damaged"])
def test_reading_needs_no_lock_to_get_round_a_useless_cache(demo, cache):
    index = demo.root / ".cache/index.sqlite"
    before = index.read_bytes()
    demo.add(abstracts(3), "2026-01-08")
    index.write_bytes({"missing": b"", "behind": before, "damaged": b"junk" * 2000}[cache])
    with FileLock(demo.root / ".cache/lock"):
        assert len(demo.papers()) == 45


@pytest.mark.parametrize("place", [0.1, 0.5, 0.9])
def test_a_run_on_a_damaged_cache_reports_what_it_published(demo, place):
    index = bytearray(files_of(demo.root / ".cache")["index.sqlite"])
    start = int(len(index) * place) // 4096 * 4096
    index[start : start + 8192] = bytes(8192)
    demo.write(".cache/index.sqlite", bytes(index))
    demo.write("inbox/2026-01-08.txt", dump(abstracts(5)))
    result = demo.run()
    assert (result["status"], result["new"], len(demo.papers())) == ("published", 5, 47)

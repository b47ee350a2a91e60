"""The shared cases, and real exports."""

import json
import re
import tarfile

import pytest

from digest.config.settings import Fields
from digest.ingest.formats import read_dump
from digest.model import Record
from tests.support.home import DigestHome, files_of
from tests.support.servers import free_port


def holds(paper, name, wanted):
    """As ../shared/cases/README.md defines its checks."""
    field, _, how = name.rpartition("_")
    if how in ("has", "lacks"):
        texts = paper[field] if isinstance(paper[field], list) else [paper[field] or ""]
        parts = wanted if isinstance(wanted, list) else [wanted]
        return all(any(part in text for text in texts) == (how == "has") for part in parts)
    if name == "author":
        return wanted in paper["authors"][0]
    return paper["title"].rstrip(".") == wanted if name == "title" else paper[name] == wanted


def matches(paper, wanted):
    return all(holds(paper, name, value) for name, value in wanted.items())


@pytest.mark.parametrize("folder", ["", "records", "look-alikes", "journals", "private", "mistaken", "publishers"])
def test_every_case_gives_its_papers_or_is_refused(shared, tmp_path, folder):
    cases = shared.parent / "cases" / folder
    for name, wanted in json.loads((cases / "expected.json").read_text()).items():
        home = DigestHome(tmp_path / name)
        home.configure(f'[lookup]\nurl = "http://127.0.0.1:{free_port()}"\npause = 0')
        result, papers = home.run(cases / name, "--no-build", status=0 if wanted else 1), home.papers()
        assert len(papers) == len(wanted), (name, papers)
        assert all(any(matches(p, w) for p in papers) for w in wanted), (name, papers)
        assert "not-a-real" not in json.dumps(result)
        assert b"zqprivate" not in b"".join(files_of(home.archive).values()).lower(), name


def test_every_export_gives_its_records_with_all_that_they_hold(shared):
    with tarfile.open(shared / "exports.tar.xz") as packed:
        files = {
            member.name.rpartition("/")[2]: packed.extractfile(member).read() for member in packed if member.isfile()
        }
    read = {
        name: [e for e in read_dump(data, name, Fields())[0] if isinstance(e, Record)] for name, data in files.items()
    }
    for name, records in read.items():
        assert records, name
        assert all(record.title for record in records), name
        assert name == "abstrackr.csv" or all(record.date for record in records), name
        assert name == "eppireviewer.xlsx" or sum(bool(record.authors) for record in records) >= 0.9 * len(records), (
            name
        )
        assert not any(re.search(r"©|</\w+>|ABSTRACT FROM", record.abstract or "") for record in records), name
        if name.endswith(".ris"):
            assert len(records) == len(re.findall(rb"(?m)^(?:\xef\xbb\xbf)?(?:TY +-|PMID-)", files[name])), name
    for twins in (
        ("baseline.ris", "baseline.xlsx", "baseline.csv"),
        ("wos_plaintext.txt", "wos_tab_delimited_win_utf16.txt"),
    ):
        assert len({frozenset((r.title, r.doi, r.authors[:1], r.date) for r in read[name]) for name in twins}) == 1, (
            twins
        )


def test_five_databases_give_each_work_once_and_few_revisions(shared, home):
    result = home.run(shared / "databases", "--no-build")
    assert (result["read"], result["skipped"]) == (645, 2)
    assert 265 <= result["new"] <= 275
    assert result["revised"] <= 0.02 * (result["seen"] + result["revised"])
    assert not re.search("permission|copyright|jats|record", " ".join([*home.themes(), *home.topics()]), re.I)

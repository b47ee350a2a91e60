"""A librarian's bulletin, from the dumps to the recipient's mailbox."""

import re
import subprocess
import sys

import lxml.html
import pytest

from tests.support.drafts import DAY, REVIEW, DraftFile
from tests.support.fiction import abstract, abstracts, dump
from tests.support.home import ROOT, DigestHome, files_of

WEEKS = {
    "2026-01-05": ["pubmed_176"],
    "2026-01-12": ["crimjust_41", "lens_49"],
    "2026-01-19": ["psycinfo_124"],
    "2026-01-26": ["scopus_255"],
}
LIST = 'subscribe_url = "https://lists.example.org/join"\nunsubscribe_url = "mailto:leave@example.org"\n'
PROXY = "https://proxy.example.org/login?url="


def set_full_text(home, pattern):
    home.configure((home.root / "digest.toml").read_text().replace("[site]", f'[site]\nfull_text = "{pattern}"'))


@pytest.mark.slow
def test_four_weeks_of_real_exports(home, post, shared):
    mailbox = post(more=f'length = "full"\n{LIST}{REVIEW}')
    set_full_text(home, PROXY + "{url}")
    for week, (day, names) in enumerate(WEEKS.items()):
        for name in names:
            assert home.run(shared / f"databases/{name}.ris", "--date", day)["status"] == "held"
        draft = DraftFile(home, day)
        for paper in draft.ids[25:]:
            draft.cut(paper)
        kept = re.findall(r"\[(p[\da-f]{11})", draft.text.partition("## Revised")[0])
        draft.introduce(f"Week {week} was **busy**.")
        assert home.call("approve", "--dry-run").stdout.count("Would send") == 2
        assert len(mailbox.received) == 2 * week
        home.call("approve")
        home.call("approve", day)
        home.run()
        message = mailbox.to("one@example.org")[week]
        page = lxml.html.fromstring(message.get_body(("html",)).get_content())
        assert {link.partition("#")[2] for link in page.xpath("//h3/a/@href")} == set(kept)
        assert f"Week {week} was busy." in page.text_content()
        assert all(link.startswith(PROXY + "http") for link in page.xpath("//a[.='Full text']/@href"))
        assert len(page.xpath("//a[.='Full text']")) > len(kept) / 2
    assert len(mailbox.received) == 8
    assert files_of(home.public) == home.built_from_nothing()


def test_the_list_server_is_on_the_site_in_the_footer_and_in_the_headers(home, post):
    mailbox = post(more=f'{LIST}[[readers]]\nname = "r"\nemail = "r@example.org"')
    home.add(abstracts(2), build=True)
    (listed,), (own,) = mailbox.to("one@example.org"), mailbox.to("r@example.org")
    assert listed["List-Subscribe"] == "<https://lists.example.org/join>"
    assert listed["List-Unsubscribe"] == "<mailto:leave@example.org>" != own["List-Unsubscribe"]
    assert listed["List-Id"].endswith(".example.org>")
    pages = [(home.public / name).read_text() for name in ("index.html", "subscribe/index.html")]
    for text in (*pages, *(listed.get_body((kind,)).get_content() for kind in ("html", "plain"))):
        assert "lists.example.org/join" in text
        assert "mailto:leave@" in text
        assert "reply with" not in text
    assert "reply with" in own.get_body(("plain",)).get_content()


@pytest.mark.parametrize(
    ("pattern", "link"), [("?doi={doi}", "?doi=10.5555/a%26b"), ("?id={pmid}&d={doi}", "?id=99000001&d=10.5555/a%26b")]
)
@pytest.mark.parametrize("others", [1, 160])
def test_each_paper_that_has_the_value_gets_a_full_text_link(home, pattern, link, others):
    home.configure('[interests]\nauthors = "Ida Quill"\n[site]')
    set_full_text(home, f"https://example.org/{pattern}")
    paper = {"title": "Reefs", "abstract": abstract(1), "doi": "10.5555/a&b", "pmid": "99000001"}
    paper["authors"] = ["Ida Quill"]  # so that a large day's email names it
    home.add([paper, *abstracts(others, 2)], build=True)
    bodies = (home.feed().entries[0].content[0].value, home.email(DAY).get_body(("html",)).get_content())
    for page in (home.page(f"editions/{DAY}"), *map(lxml.html.fromstring, bodies)):
        assert set(page.xpath("//a[.='Full text']/@href")) == {f"https://example.org/{link}"}
    assert link in home.email(DAY).get_body(("plain",)).get_content()


@pytest.mark.parametrize("pattern", ["https://example.org/{isbn}", "https://example.org/", "javascript:{doi}"])
def test_a_wrong_pattern_says_what_to_write(home, pattern):
    home.configure(f'[site]\nfull_text = "{pattern}"')
    assert "{url}, {doi} or {pmid}" in home.call("build", status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run", "approve"])
def test_a_kill_at_any_step_loses_nothing_publishes_nothing_early_and_sends_one_message(home, post, tmp_path, command):
    mailbox = post("none", more=REVIEW)
    home.add(abstracts(3, subject="coral reefs"), build=True)
    (draft := DraftFile(home)).cut("Fict0X")
    draft.introduce("Hello.")
    home.write("inbox/2026-01-06.txt", dump(abstracts(2, 3, "coral reefs")))
    arguments = [home.root, tmp_path / "work", 0, 2, 12, *(["approve", DAY] if command == "approve" else ["run"])]
    subprocess.run([sys.executable, "-m", "tests.support.crash", *map(str, arguments)], cwd=ROOT, check=True)
    unbroken, killed = DigestHome(tmp_path / "work/unbroken"), list(map(DigestHome, tmp_path.glob("work/point-*")))
    assert len(killed) >= 10
    for each in killed:
        assert each.papers() == unbroken.papers()
        assert len(each.papers()) == (2 if command == "approve" else 0)
        assert files_of(each.root / "drafts") == files_of(unbroken.root / "drafts"), each.root.name
        early = files_of(each.root / "public-when-killed").values()
        assert not any((b"Fict0X" if command == "approve" else b"Fict") in data for data in early)
        messages = mailbox.to(f"{each.root.name}@example.org")
        is_reported = "may have arrived" in (each.root / "said").read_text()
        assert len(messages) == (command == "approve") or (is_reported and not messages)

"""What the operator is told."""

import httpx
import pytest

from tests.support.fiction import abstract, abstracts, dump
from tests.support.servers import free_port


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"", "is empty"), (b"\0\1\2\3" * 99, "is not a text file"), (b"<html><body>Sign in", "gave a web page")],
)
def test_the_status_page_names_the_kind_of_a_failure(home, content, said):
    home.write("inbox/bad.txt", content)
    home.write("inbox/2026-01-05.txt", dump(abstracts(2)))
    home.run(status=1)
    assert f"inbox/bad.txt {said}" in home.text("status")


def test_a_refused_connection_is_named_and_times_are_local(home):
    source = f'[[sources]]\ntype = "url"\nname = "lab"\nurl = "http://127.0.0.1:{free_port()}/"\npause = 0'
    home.configure(f'timezone = "Asia/Tokyo"\n{source}')
    home.write("inbox/2026-01-05.txt", dump(abstracts(2)))
    home.run(status=1)
    assert "lab could not be reached" in home.text("status")
    assert "(Asia/Tokyo)" in home.text("status")
    assert " JST " in home.call("status").stdout


def test_a_waiting_correction_is_named_with_a_command_that_works_from_here(demo):
    demo.call("draft", "2026-01-05")
    assert f"correction that waits. Use `digest approve 2026-01-05 --home {demo.root}`" in demo.call("status").stdout


def test_the_list_of_themes_has_column_heads(demo):
    assert demo.call("themes").stdout.split()[:4] == ["ID", "Papers", "State", "Name"]


def test_serve_finds_the_sub_path_without_its_last_slash(demo):
    port = free_port()
    with demo.spawn("serve", "--port", str(port)) as server:
        server.stdout.readline()
        reply = httpx.get(f"http://127.0.0.1:{port}/sub", follow_redirects=True)
        server.terminate()
    assert (reply.status_code, reply.url.path) == (200, "/sub/")


def test_bibtex_has_greek_as_latex_and_no_datasets_link_as_its_url(home):
    home.add([{"title": "TNFα in reefs at ≥ 30 m", "abstract": f"{abstract(1)} Data: https://example.org/data/1."}])
    entry = home.call("export", "--format", "bibtex").stdout
    assert r"title = {{TNF{\ensuremath{\alpha}} in reefs at {\ensuremath{\geq}} 30 m}}" in entry
    assert "url = " not in entry

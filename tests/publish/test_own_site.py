import lxml.etree
import pytest

from tests.support.fiction import abstracts, dump
from tests.support.home import files_of

ABOUT = """# About us

We read *reefs*, and say so.

## Who

!!! note
    A lab. See [the guide](help/deep/guide.md).

## What

| a | b |
|---|---|
| 1 | 2 |

```python
print(1)
```
"""
SETTINGS = """
site_dir: /elsewhere
theme:
  name: other
  logo: mark.svg
  palette: {primary: teal}
nav:
  - Our lab: about.md
  - Code: https://example.org/code
extra_css: [own.css]
extra:
  key: !ENV [NO_SUCH_VARIABLE, fallback]
markdown_extensions:
  - abbr
  - pymdownx.mark
"""


@pytest.fixture
def own(demo):
    for name, text in {"about.md": ABOUT, "help/deep/guide.md": "==Marked==", "CNAME": "example.org"}.items():
        demo.write(f"docs/{name}", text)
    return demo


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_operators_pages_files_and_settings_join_the_site(own, builder):
    own.configure((own.root / "digest.toml").read_text().replace("[site]", f'[site]\nbuilder = "{builder}"'))
    own.call("build")
    about = own.page("about")
    assert about.xpath("//table")
    assert about.find_class("admonition")
    assert about.find_class("highlight")
    assert about.xpath("//nav[@class='on-this-page']//a/@href") == ["#who", "#what"]
    assert about.xpath("//meta[@property='og:description']/@content") == ["We read reefs, and say so."]
    assert own.page().xpath("//nav[@aria-label='Site']/a/text()")[-2:] == ["About us", "Guide"]
    assert (own.public / "CNAME").read_text() == "example.org"
    assert "not found" in (own.public / "404.html").read_text()

    own.write("mkdocs.yml", SETTINGS)
    own.write("docs/own.css", "h1 { color: red }")
    own.write("docs/mark.svg", "<svg/>")
    own.call("build")
    page = own.page("editions/2026-01-05")
    assert page.xpath("//link[@rel='stylesheet']/@href")[-1] == "../../own.css"
    assert page.body.get("data-md-color-primary") == "teal"
    assert page.xpath("//img/@src") == ["../../mark.svg"]
    assert page.xpath("//nav[@aria-label='Site']/a/text()")[-2:] == ["Our lab", "Code"]
    assert own.page("help/deep/guide").xpath("//mark")
    assert own.broken_links() == []
    assert own.built_from_nothing() == files_of(own.public)


@pytest.mark.parametrize(
    ("name", "ours"),
    [("themes.md", "themes/index.html"), ("index.md", "index.html"), ("rss.xml", "rss.xml"), ("weeks", "weeks")],
)
def test_a_page_that_would_hide_one_of_ours_is_an_error_that_names_both(demo, name, ours):
    site = files_of(demo.public)
    page = demo.write(f"docs/{name}", "# Mine")
    assert f"docs/{name} would hide Digest's own {ours}" in demo.call("build", status=2).stderr
    assert files_of(demo.public) == site
    page.unlink()
    demo.call("build")
    assert files_of(demo.public) == demo.built_from_nothing()


@pytest.mark.parametrize(
    ("text", "said"), [("a: [", "mkdocs.yml, line 1"), ("markdown_extensions: [nothing_such]", "nothing_such")]
)
def test_a_wrong_mkdocs_yml_is_named(demo, text, said):
    demo.write("mkdocs.yml", text)
    assert said in demo.call("build", status=2).stderr


def test_the_sitemap_lists_pages_that_exist(own):
    own.call("build")
    paths = [
        url.text.removeprefix("https://example.org/sub/")
        for url in lxml.etree.parse(own.public / "sitemap.xml").iter("{*}loc")
    ]
    assert {"", "about/", "editions/2026-01-05/"} <= set(paths)
    assert all((own.public / p / "index.html").exists() for p in paths)


def test_a_pages_name_and_link_are_the_builders(demo):
    demo.write("docs/c# or not?.md", "```\n# a comment\n```")
    demo.write("docs/lab.md", "# The *Reef* `lab`")
    demo.call("build")
    assert demo.page().xpath("//nav[@aria-label='Site']/a/text()")[-2:] == ["C# or not?", "The Reef lab"]
    assert demo.broken_links() == []


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [("digest.toml", "[sight]", "digest.toml"), ("templates/pages/edition.html", "{{ isue }}", "templates/")],
)
def test_a_failed_run_has_its_own_row_and_does_not_say_published(demo, name, text, said):
    demo.write(name, text)
    demo.write("inbox/2026-01-08.txt", dump(abstracts(2)))
    printed, _ = (process := demo.spawn("run")).communicate()
    assert process.returncode
    assert "Published" not in printed
    status = demo.page("status").text_content()
    assert "failed" in status
    assert said in status

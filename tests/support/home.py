"""Drives the `digest` command on a home, and reads what it made."""

import email
import email.policy
import json
import os
import pty
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

import feedparser
import lxml.html
from typer.testing import CliRunner

from digest.cli import app

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "digest"]


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def counts(result):
    return tuple(result[name] for name in ("new", "seen", "revised", "skipped"))


class DigestHome:
    def __init__(self, root):
        self.root, self.public, self.archive = root, root / "public", root / "archive"
        root.mkdir(exist_ok=True)

    def call(self, *arguments, status=0):
        result = CliRunner().invoke(app, [*map(str, arguments), "--home", str(self.root)], catch_exceptions=False)
        assert status in (None, result.exit_code), result.output
        return result

    def spawn(self, *arguments, **options):
        """In a process of its own."""
        command = [*COMMAND, *map(str, arguments), "--home", str(self.root)]
        return subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def on_terminal(self, *arguments, typed):
        """Runs the command on a terminal, at which these lines are typed. Returns all that it shows."""
        keyboard, terminal = pty.openpty()
        process = subprocess.Popen(
            [*COMMAND, *arguments, "--home", str(self.root)], stdin=terminal, stdout=terminal, stderr=terminal
        )
        os.close(terminal)
        os.write(keyboard, "".join(f"{line}\n" for line in typed).encode())
        shown = b""
        with suppress(OSError), open(keyboard, "rb", buffering=0) as screen:  # it fails once the command has ended
            for piece in iter(lambda: screen.read(4096), b""):
                shown += piece
        assert process.wait() == 0, shown
        return shown.decode()

    def run(self, *arguments, status=0):
        result = json.loads(self.call("run", *arguments, "--json", status=status).stdout)
        assert result["read"] == sum(counts(result))
        return result

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, text):
        self.write("digest.toml", text)

    def add(self, papers, day="2026-01-05", build=False, status=0):
        """Runs a dump of abstracts, or of records given as dicts."""
        records = [{"abstract": paper} if isinstance(paper, str) else paper for paper in papers]
        name = f"dumps/{len(list(self.root.glob('dumps/*')))}.json"
        return self.run(
            self.write(name, json.dumps(records)), "--date", day, "--build" if build else "--no-build", status=status
        )

    def papers(self, *filters):
        return [json.loads(line) for line in self.call("export", *filters).stdout.split("\n") if line]

    def themes(self):
        return {theme["name"]: theme for theme in json.loads(self.call("themes", "--json").stdout)}

    def topics(self):
        return {topic["name"]: topic for topic in json.loads(self.call("topics", "--json").stdout)}

    def page(self, path=""):
        return lxml.html.fromstring((self.public / path / "index.html").read_text())

    def text(self, path=""):
        return " ".join(self.page(path).find(".//main").text_content().split())

    def feed(self, path="atom.xml"):
        feed = feedparser.parse((self.public / path).read_bytes())
        assert not feed.bozo
        return feed

    def feeds(self):
        return {name: data for name, data in files_of(self.public).items() if name.endswith(".xml")}

    def email(self, day):
        return email.message_from_bytes(
            (self.public / f"editions/{day}/email.eml").read_bytes(), policy=email.policy.default
        )

    def forget_derived(self):
        for name in ("public", ".cache"):
            shutil.rmtree(self.root / name, ignore_errors=True)

    def built_from_nothing(self):
        copy = DigestHome(self.root.with_name("from-nothing"))
        shutil.copytree(self.root, copy.root, ignore=shutil.ignore_patterns("public", ".cache"), dirs_exist_ok=True)
        copy.call("build")
        site = files_of(copy.public)
        shutil.rmtree(copy.root)
        return site

    def urls(self):
        """Every file but the scripts' own data, and every paper's anchor."""
        found = {name for name in files_of(self.public) if not name.startswith(("search/2", "for-you/2"))}
        for name in [name for name in found if name.startswith("editions/") and name.endswith(".html")]:
            found |= {
                f"{name}#{anchor}" for anchor in self.page(Path(name).parent).xpath("//*[starts-with(@id, 'p')]/@id")
            }
        return found

    def broken_links(self):
        """Those of pages, feeds and emails that lead to no file, to no anchor, or to another paper than they name."""
        site, base = files_of(self.public), self.feed("rss.xml").feed.link
        pages = {name: lxml.html.fromstring(data.decode()) for name, data in site.items() if name.endswith(".html")}
        anchors = {name: {each.get("id"): each for each in page.xpath("//*[@id]")} for name, page in pages.items()}
        broken = []
        for name, data in site.items():
            for link, text in _links_in(name, data):
                if not (url := urljoin(base + quote(name), link)).startswith(base):
                    continue
                path = unquote(urlsplit(url).path).removeprefix(urlsplit(base).path)
                path += "index.html" if path.endswith("/") or not path else ""
                fragment = urlsplit(url).fragment
                if path not in site or (fragment and fragment not in anchors[path]):
                    broken.append((name, link))
                elif fragment.startswith("p") and (named := re.match(r"Fict\d+X|Title \d+", text)):
                    broken += [] if named[0] in anchors[path][fragment].text_content() else [(name, link)]
        return broken


def _links_in(name, data):
    """Each with its text."""
    texts = []
    if name.endswith(".html"):
        texts = [data.decode()]
    elif name.endswith(".eml"):
        message = email.message_from_bytes(data, policy=email.policy.default)
        yield from ((link, "") for link in re.findall(r"http\S+", message.get_body(("plain",)).get_content()))
        texts = [message.get_body(("html",)).get_content()]
    elif name.endswith("atom.xml"):
        entries = feedparser.parse(data).entries
        yield from ((entry.link, entry.title) for entry in entries)
        texts = [entry.content[0].value for entry in entries]
    for text in texts:
        for element in lxml.html.fromstring(text).xpath("//*[@href or @src]"):
            yield element.get("href") or element.get("src"), element.text_content()

"""Serves `public/`; or the site and the email as a draft would make them, with nothing stored, published or sent."""

import email
import email.policy
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from digest.api import Digest
from digest.archive.log import Log
from digest.config.home import Home
from digest.errors import DigestError
from digest.model import content_hash
from digest.publish.templating import Templates


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves the site at the root and under the sub-path of its public URL, with its own 404 page."""

    def __init__(self, *args: Any, public: Path, sub_path: str) -> None:
        self._sub_path = sub_path
        super().__init__(*args, directory=str(public))

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has gone on to another page
            super().handle()

    def translate_path(self, path: str) -> str:
        if urlsplit(path).path + "/" == self._sub_path:  # as a folder, it is sent on to the address with its slash
            path = "/"
        return super().translate_path("/" + path.removeprefix(self._sub_path).lstrip("/"))

    def list_directory(self, path: object) -> None:
        """As the host does."""
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code == HTTPStatus.NOT_FOUND:
            page = Path(self.translate_path(f"{self._sub_path}404.html"))
            self.error_message_format = page.read_text(encoding="utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")  # or a browser shows its old copy after a build
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve_site(home: Home, host: str, port: int, handler: Callable[..., SiteHandler] = SiteHandler) -> None:
    handler = partial(handler, public=home.public.absolute(), sub_path=urlsplit(home.config.site_url).path)
    try:
        server = ThreadingHTTPServer((host, port), handler)
    except OSError as error:
        raise DigestError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from None
    with server, suppress(KeyboardInterrupt):
        print(f"Serving on http://{host}:{server.server_port}/ until Ctrl-C.", flush=True)
        server.serve_forever()


class Preview:
    """The files that the draft changes, made again when it has been saved."""

    def __init__(self, home: Home, date: str | None, folder: Path) -> None:
        self.home, self.folder, self.problem = home, folder, ""
        self.lock = threading.Lock()
        self._shown = self.version()
        self.day = Digest(home.root).preview(folder, date)

    def version(self) -> str:
        files = [*sorted(self.home.drafts.glob("*.md")), *sorted(self.home.root.glob("*.toml"))]
        commits = [commit.name for commit in Log(self.home.archive).commits()]
        return content_hash(repr(commits).encode() + b"".join(path.read_bytes() for path in files))

    def follow(self) -> None:
        version = self.version()
        if version != self._shown:
            self._shown, self.problem = version, ""
            shutil.rmtree(self.folder, ignore_errors=True)
            try:
                Digest(self.home.root).preview(self.folder, self.day)
            except DigestError as error:
                self.problem = str(error)

    def bar(self, subject: str = "") -> str:
        """What is added to each page: the links of the preview, and a script that reloads it."""
        values = {"day": self.day, "version": self._shown, "problem": self.problem, "subject": subject}
        return Templates(self.home.root).render("layout/draft-bar.html", **values)

    def email(self) -> str:
        file = f"editions/{self.day}/email.eml"
        for path in (path for path in (self.folder / file, self.home.public / file) if path.exists()):
            message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
            body = message.get_body(("html",))
            return _with_bar(body.get_content() if body else "", self.bar(message["Subject"]))
        return self.bar("With every paper cut, no email goes out.")


def _with_bar(page: str, bar: str) -> str:
    head, tag, rest = page.partition("<body")
    attributes, _, body = rest.partition(">")
    return f"{head}{tag}{attributes}>{bar}{body}"


class PreviewHandler(SiteHandler):
    def __init__(self, *args: Any, preview: Preview, **site: Any) -> None:
        self._preview = preview
        super().__init__(*args, **site)

    def translate_path(self, path: str) -> str:
        published = Path(super().translate_path(path), "index.html" if urlsplit(path).path.endswith("/") else "")
        changed = self._preview.folder / published.relative_to(self.directory)
        return str(changed if changed.exists() else published)

    def do_GET(self) -> None:
        preview = self._preview
        if self.path == "/draft/version":
            return self._answer(preview.version())
        with preview.lock:
            preview.follow()
            if preview.problem:
                return self._answer(preview.bar())
            if self.path == "/draft/email":
                return self._answer(preview.email())
            path = Path(self.translate_path(self.path))
            if path.suffix == ".html" and path.is_file():
                return self._answer(_with_bar(path.read_text("utf-8"), preview.bar()))
            return super().do_GET()

    def _answer(self, text: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


def serve_draft(home: Home, date: str | None, host: str, port: int) -> None:
    with TemporaryDirectory() as folder:
        serve_site(home, host, port, partial(PreviewHandler, preview=Preview(home, date, Path(folder, "site"))))

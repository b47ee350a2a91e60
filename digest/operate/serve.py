"""A preview server for `public/`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from digest.config.home import Home
from digest.errors import DigestError


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves the site at the root and under the sub-path of its public URL, with its own 404 page."""

    def __init__(self, *args: Any, public: Path, sub_path: str) -> None:
        self._sub_path = sub_path
        super().__init__(*args, directory=str(public))

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has gone on to another page
            super().handle()

    def translate_path(self, path: str) -> str:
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

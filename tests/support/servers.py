"""Local stand-ins for web services, and a real SMTP server."""

import base64
import email
import email.policy
import json
import socket
import ssl
import threading
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from digest.operate.serve import SiteHandler


@contextmanager
def _serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def serving_site(public, sub_path="/sub/"):
    class Host(SiteHandler):
        def translate_path(self, path):
            return super().translate_path(path if path.startswith(sub_path) else "/outside")

        def send_header(self, name, value):
            """As on a real host, the browser may keep the scripts' data, so they must ask for it afresh."""
            if name == "Cache-Control" and urlsplit(self.path).path.endswith(".json"):
                value = "max-age=600"
            if name != "Last-Modified":  # it counts whole seconds, and a test may build twice in one
                super().send_header(name, value)

    with _serving(partial(Host, public=public, sub_path=sub_path)) as url:
        yield url + sub_path


class WebServer:
    """`routes` maps a path to a function of the query or JSON sent. That gives a body, or (status, headers, body)."""

    def __enter__(self):
        self.routes, self.requests, self.headers = {}, [], []
        routes, requests, headers_seen = self.routes, self.requests, self.headers

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.answer(dict(parse_qsl(urlsplit(self.path).query)))

            def do_POST(self):
                self.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

            def do_PUT(self):
                self.do_POST()

            def answer(self, asked):
                path = urlsplit(self.path).path
                requests.append((path, asked))
                headers_seen.append(self.headers)
                route = next((route for pattern, route in routes.items() if fnmatchcase(path, pattern)), None)
                reply = route(asked) if route else (404, {}, "")
                status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
                body = body if isinstance(body, bytes | str) else json.dumps(body)
                body = body.encode() if isinstance(body, str) else body
                self.send_response(status)
                for name, value in ({"Content-Length": len(body)} | headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = _serving(Handler)
        self.url = self._server.__enter__()
        return self

    def __exit__(self, *error):
        self._server.__exit__(*error)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Mailbox:
    def __init__(self):
        self.received, self.answers, self.on_message = [], {}, None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        if self.on_message:
            self.on_message()
        return "250 OK"

    async def auth_XOAUTH2(self, server, arguments):
        is_right = base64.b64decode(arguments[1]) == b"user=editor\1auth=Bearer s3cret-token\1\1"
        return AuthResult(success=is_right, handled=False)

    def to(self, address):
        return [message for recipients, message in self.received if recipients == [address]]


@contextmanager
def smtp_server(security, authority_file, password="s3cret-word"):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(authority_file)

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == password, handled=False)

    options = {
        "none": {},
        "tls": {"ssl_context": context, "authenticator": check, "auth_require_tls": False},
        "starttls": {"tls_context": context, "require_starttls": True, "authenticator": check, "auth_required": True},
    }[security]
    mailbox = Mailbox()
    mailbox.port = free_port()
    controller = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, ready_timeout=30, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()

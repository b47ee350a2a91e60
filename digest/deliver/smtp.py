"""Connects to the mail server, and says in plain words what went wrong."""

import os
import re
import shlex
import smtplib
import socket
import ssl
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from digest.config.settings import Mail
from digest.deliver.addresses import ADDRESS
from digest.errors import DigestError, UsageError
from digest.runtime.github import quoted

PORTS = {"starttls": 587, "tls": 465, "none": 25}
_MODES = 'Port 465 goes with security = "tls", and 587 with "starttls"'


@contextmanager
def connect(mail: Mail) -> Iterator["Server"]:
    security = mail.security or ("tls" if mail.port == PORTS["tls"] else "starttls")
    port = mail.port or PORTS[security]
    username, password = (
        os.environ.get("DIGEST_SMTP_USERNAME") or mail.username,
        os.environ.get("DIGEST_SMTP_PASSWORD", ""),
    )
    token = _token(mail) if username else ""
    if username and not (password or token):
        raise UsageError("Mail has a username but no password: set DIGEST_SMTP_PASSWORD, or DIGEST_SMTP_TOKEN.")
    if username and security == "none" and mail.host not in ("localhost", "127.0.0.1", "::1"):
        raise UsageError(
            'Mail: with security = "none" the password would cross the network unencrypted; use "starttls" or "tls".'
        )
    try:
        server = _open(mail, port, security, username, password, token)
    except (OSError, UnicodeError) as error:  # smtplib's and ssl's errors are OSErrors too
        raise DigestError(
            f"Mail server {mail.host}, port {port}: {_cause(error).replace(username or chr(0), '[user]')}."
        ) from None
    with closing(server):
        yield server
        with suppress(OSError):
            server.quit()


def _token(mail: Mail) -> str:
    """For XOAUTH2. A token lasts about an hour, so a command can fetch one each time."""
    if not mail.token_command:
        return os.environ.get("DIGEST_SMTP_TOKEN", "").strip()
    command = shlex.split(mail.token_command[0]) if len(mail.token_command) == 1 else mail.token_command
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=mail.timeout).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        raise DigestError("Mail: token_command failed; run it by hand to see why.") from None


class Server(smtplib.SMTP):
    """smtplib's time-out starts again with each byte, so a server that drips them would never end a reply."""

    has_message = False  # whether it has been handed the text of the current message

    def data(self, msg: Any) -> tuple[int, bytes]:
        self.has_message = True
        return super().data(msg)

    def getreply(self) -> tuple[int, bytes]:
        watch = threading.Timer(self.timeout, self._hang_up)
        start = time.monotonic()
        watch.start()
        try:
            code, text = super().getreply()
        finally:
            watch.cancel()
        if time.monotonic() - start >= self.timeout:
            raise TimeoutError
        return code, text

    def _hang_up(self) -> None:
        with suppress(OSError):
            if self.sock:
                socket.socket.shutdown(self.sock, socket.SHUT_RDWR)


class _TlsServer(Server, smtplib.SMTP_SSL):
    pass


def _open(mail: Mail, port: int, security: str, username: str, password: str, token: str) -> Server:
    context = ssl.create_default_context()
    if security == "tls":
        server: Server = _TlsServer(mail.host, port, timeout=mail.timeout, context=context)
    else:
        server = Server(mail.host, port, timeout=mail.timeout)
    try:
        if security == "starttls":
            server.starttls(context=context)
        if token:
            server.ehlo_or_helo_if_needed()
            # A challenge is an error, to which the answer is an empty line.
            server.auth(
                "XOAUTH2", lambda challenge=None: "" if challenge else f"user={username}\1auth=Bearer {token}\1\1"
            )
        elif username:
            server.login(username, password)
    except (OSError, UnicodeError):
        server.close()
        raise
    return server


def _cause(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({error.verify_message}). For a private authority, set SSL_CERT_FILE"
            )
        case ssl.SSLError():
            return f"it does not speak implicit TLS on this port. {_MODES}"
        case smtplib.SMTPAuthenticationError() | UnicodeError():
            return (
                "it refused the username or password. Check DIGEST_SMTP_PASSWORD; many providers want an app password, "
                "and Microsoft 365 a token in DIGEST_SMTP_TOKEN"
            )
        case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
            return f'it does not offer STARTTLS. {_MODES}; a local relay may need "none"'
        case smtplib.SMTPNotSupportedError():
            return 'it offers no login on this connection. Set security = "starttls", or remove the username'
        case smtplib.SMTPResponseException():
            return f"it answered {reply(error.smtp_code, error.smtp_error)}"
        case smtplib.SMTPServerDisconnected() | TimeoutError():
            return f"it did not answer, so it may expect implicit TLS, or the port is wrong. {_MODES}"
        case ConnectionRefusedError():
            return f"nothing listens on this port. {_MODES}"
    return f"cannot connect ({getattr(error, 'strerror', None) or type(error).__name__}). Check the host and port"


def reply(code: int, text: bytes | str) -> str:
    """The codes of a server's reply, and for the terminal its words, less the addresses that it often repeats."""
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    status = re.match(r"[245]\.\d{1,3}\.\d{1,3}\b", words)
    codes = f"{code} {status[0]}" if status else str(code)
    return codes + quoted(ADDRESS.sub("[address]", words[status.end() :] if status else words))

from contextlib import ExitStack

import pytest

from tests.support.servers import smtp_server


@pytest.fixture
def post(home, tmp_path, monkeypatch):
    """Starts a mail server, and points the home at it."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("DIGEST_SMTP_PASSWORD", "s3cret-word")
    monkeypatch.setenv("DIGEST_MAIL_SENDER", "editor@example.org")
    monkeypatch.setenv("DIGEST_MAIL_TO", "one@example.org, two@example.org")
    with ExitStack() as stack:

        def start(security="starttls", client=None, port=None, more=""):
            mailbox = stack.enter_context(smtp_server(security, tmp_path / "authority.pem"))
            login = "" if security == "none" else 'username = "editor"'
            home.configure(
                f'[site]\nurl = "https://example.org/sub/"\n[mail]\nhost = "127.0.0.1"\nport = {port or mailbox.port}\n'
                f'security = "{client or security}"\ntimeout = {2 if client else 30}\n{login}\n{more}'
            )
            return mailbox

        yield start

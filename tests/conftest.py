import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["READER_NO_VENDORED_FEEDPARSER"] = "1"  # its own copy needs a module that feedparser no longer brings

from tests.support.home import ROOT, DigestHome
from tests.support.servers import WebServer, smtp_server
from tests.support.workflow import GitHub

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith(("DIGEST_MAIL", "DIGEST_SITE", "DIGEST_CHAT", "GITHUB_"))]:
    del os.environ[name]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("DIGEST_REQUIRE_ALL_TESTS"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def no_outside_host(request, monkeypatch):
    """Such a request goes to a proxy that is not there."""
    if not request.node.get_closest_marker("downloads"):
        monkeypatch.setenv("https_proxy", "http://127.0.0.1:9")
        monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")


@pytest.fixture
def home(tmp_path):
    return DigestHome(tmp_path / "home")


@pytest.fixture(scope="session")
def shared():
    data = ROOT.parent / "shared/data"
    if not data.is_dir():
        pytest.skip("needs the real data in ../shared/data, which is not part of the repository")
    return data


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """The example dumps, published. Not to be changed: `demo` is a copy."""
    root = tmp_path_factory.mktemp("demo") / "home"
    shutil.copytree(ROOT / "examples", root)
    config = (root / "digest.toml").read_text().replace("[site]", '[site]\nurl = "https://example.org/sub/"')
    (root / "digest.toml").write_text(config)
    home = DigestHome(root)
    assert home.run()["new"] == 42
    return home


@pytest.fixture
def demo(built_demo, tmp_path):
    return DigestHome(Path(shutil.copytree(built_demo.root, tmp_path / "home")))


@pytest.fixture
def web():
    with WebServer() as server:
        yield server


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


@pytest.fixture
def pages_api(web):
    """The variables that lead a job to a stand-in for Pages."""
    web.routes["/token"] = lambda _: {"value": "proof"}
    web.routes["/repos/o/r/pages/deployments"] = lambda _: {"page_url": "https://example.org/"}
    web.routes["/repos/o/r/pages/deployments/*"] = lambda _: {"status": "succeed"}
    return {"GITHUB_API_URL": web.url, "GITHUB_REPOSITORY": "o/r", "ACTIONS_ID_TOKEN_REQUEST_URL": f"{web.url}/token"}


@pytest.fixture
def github(home, tmp_path, pages_api):
    home.call("init", "--github", "--source", "https://example.org/digest@v1")
    return GitHub(tmp_path, home.root, pages_api)

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["READER_NO_VENDORED_FEEDPARSER"] = "1"  # its own copy needs a module that feedparser no longer brings

from tests.support.home import ROOT, DigestHome
from tests.support.servers import WebServer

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

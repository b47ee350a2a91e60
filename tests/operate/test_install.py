import json
import shutil
import subprocess
import sys

import pytest

from tests.support.home import ROOT
from tests.support.workflow import git

SOURCE = ("digest", "templates", "site", "mkdocs.yml", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


@pytest.mark.downloads
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_fresh_install_runs_the_job_from_another_folder(tmp_path, origin):
    clone, environment = tmp_path / "clone", tmp_path / "environment"
    clone.mkdir()
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, clone / name)
    uv = [sys.executable, "-m", "uv", "--quiet"]
    if origin == "wheel":
        subprocess.run([*uv, "build", "--out-dir", tmp_path / "dist", clone], check=True)
        requirement = next(tmp_path.glob("dist/*.whl"))
    else:
        for command in (("init",), ("add", "--all"), ("commit", "--message", "Release"), ("tag", "v1")):
            git(clone, *command)
        requirement = f"abstract-digest @ git+{clone.as_uri()}@v1"
    subprocess.run([*uv, "venv", "--python", sys.executable, environment], check=True)
    subprocess.run([*uv, "pip", "install", "--python", environment / "bin/python", requirement], check=True)
    shutil.rmtree(clone)

    def digest(*arguments):
        return subprocess.run(
            [environment / "bin/digest", *arguments], cwd=tmp_path, check=True, capture_output=True
        ).stdout

    digest("init", "--home", "home", "--github")
    (tmp_path / "home/digest.toml").write_text("")  # no test asks arXiv
    assert json.loads(digest("run", ROOT / "examples/inbox", "--home", "home", "--json"))["new"] == 42
    assert b"mkdocs-material" in (tmp_path / "home/public/index.html").read_bytes()

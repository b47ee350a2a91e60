"""Runs a GitHub workflow's own shell steps here, with stand-ins for the actions that it uses."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import yaml

IDENTITY = ("-c", "user.name=Test", "-c", "user.email=test@example.org")


def git(folder, *arguments):
    return subprocess.run(
        ["git", *IDENTITY, *map(str, arguments)], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


@dataclass
class Job:
    failed: bool = False
    log: str = ""
    summary: str = ""
    steps: list = field(default_factory=list)


class GitHub:
    def __init__(self, folder, repository, variables):
        self.variables, self.is_private = variables, True
        self.folder, self.remote, self.pages, self.cache = (
            folder,
            folder / "remote.git",
            folder / "pages",
            folder / "cache",
        )
        git(repository, "init", "--initial-branch", "main")
        git(repository, "add", "--all")
        git(repository, "commit", "--message", "Start")
        git(folder, "clone", "--bare", repository, self.remote)

    def push(self, name, text, branch="main"):
        with tempfile.TemporaryDirectory() as clone:
            git(self.folder, "clone", "--branch", branch, self.remote, clone)
            (Path(clone) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(clone) / name).write_text(text)
            git(clone, "add", "--all")
            git(clone, "commit", "--message", f"Add {name}")
            git(clone, "push")

    def files(self, branch="main"):
        return git(self.remote, "ls-tree", "-r", "--name-only", branch).split("\n")

    def run(self, inputs=None, secrets=None, before=None):
        """`before` maps a step's name to something that happens just before it."""
        work = Path(tempfile.mkdtemp(dir=self.folder))
        checkout, summary = work / "checkout", work / "summary"
        summary.touch()
        git(work, "clone", "--depth", "1", self.remote.as_uri(), checkout)
        workflow = yaml.safe_load((checkout / ".github/workflows/digest.yml").read_text())
        (definition,) = workflow["jobs"].values()
        values = {"github.ref_name": "main", "steps.pages.outputs.base_url": "https://example.org/sub"}
        values |= {f"inputs.{k}": v for k, v in (inputs or {}).items()} | {
            f"secrets.{k}": v for k, v in (secrets or {}).items()
        }
        values |= {
            "steps.upload.outputs.artifact_id": "7",
            "github.event.repository.private": str(self.is_private).lower(),
        }
        given = {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_OUTPUT": str(work / "output"), **self.variables}
        job = Job()
        for step in definition["steps"]:
            name, outcome = step.get("name") or step["uses"].split("@")[0], "skipped"
            if _is_due(step.get("if", "True"), values, job.failed):
                (before or {}).get(name, lambda: None)()
                variables = workflow["env"] | definition["env"] | step.get("env", {})
                environment = {
                    k: re.sub(r"\$\{\{ (\S+) }}", lambda m: values.get(m[1], ""), v) for k, v in variables.items()
                }
                outcome = self._step(step, name, checkout, environment | given, job)
                job.failed |= outcome == "failure" and not step.get("continue-on-error")
                job.steps.append(name)
            values[f"steps.{step.get('id')}.outcome"] = outcome
        job.summary = summary.read_text()
        return job

    def _step(self, step, name, checkout, environment, job):
        paths = step.get("with", {}).get("path", "").split()
        if name == "actions/cache/restore" and self.cache.exists():
            shutil.copytree(self.cache, checkout, copy_function=shutil.copyfile, dirs_exist_ok=True)
        elif name in ("actions/cache/save", "actions/upload-pages-artifact"):
            shutil.rmtree(self.cache if "cache" in name else self.pages, ignore_errors=True)
            for path in (path for path in paths if (checkout / path).exists()):
                shutil.copytree(checkout / path, self.cache / path if "cache" in name else self.pages)
        elif "run" in step and name != "Install Digest":  # installing is tested on its own
            environment = os.environ | environment | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
            done = subprocess.run(
                ["bash", "-ec", step["run"]], cwd=checkout, env=environment, capture_output=True, text=True
            )
            job.log += f"--- {name}\n{done.stdout}{done.stderr}"
            return "failure" if done.returncode else "success"
        return "success"


def _is_due(condition, values, failed):
    if failed and "always()" not in condition:
        return False
    condition = re.sub(r"(?:inputs|steps)\.[\w.]+", lambda match: repr(values.get(match[0], "")), condition)
    return eval(condition.replace("always()", "True").replace("&&", "and"))

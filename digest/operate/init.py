"""Writes the files of a new home."""

import json
import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from digest.config.home import Home
from digest.errors import UsageError
from digest.publish.templating import Templates
from digest.runtime.bundle import RESOURCES
from digest.runtime.github import WORKFLOW
from digest.text.words import clean

UNKNOWN_SOURCE = "https://github.com/OWNER/REPOSITORY"
MAIL_SECRETS = (
    "DIGEST_SMTP_USERNAME, DIGEST_SMTP_PASSWORD, DIGEST_MAIL_SENDER, DIGEST_MAIL_TO and DIGEST_LEDGER_KEY. "
    "The last is any long random text, as `openssl rand -hex 32` prints."
)


@dataclass(frozen=True)
class Answers:
    """What the operator said on a terminal."""

    keywords: Sequence[str] = ()
    library: str = ""  # the path of an export
    look_up: bool = False


def set_up(home: Home, github: bool, source: str | None, answers: Answers) -> list[str]:
    """What was written, and what is left to do."""
    templates = Templates(home.root)
    files = {
        "digest.toml": templates.render("init/digest.toml", answers=answers, toml=_as_toml),
        ".gitignore": templates.render("init/gitignore"),
        ".gitattributes": templates.render("init/gitattributes"),
        "inbox/.gitkeep": "",
    }
    steps = ["Put a dump in inbox/, or name a source in digest.toml.", "Run `digest run`, then `digest serve`."]
    if github:
        source = _checked(source or _own_source() or UNKNOWN_SOURCE)
        files |= {"README.md": templates.render("init/README.md"), WORKFLOW: workflow(source)}
        steps = [steps[0], "On GitHub, under Settings > Pages, set Source to GitHub Actions.", "Commit and push."]
        steps.append(f"For email, set [mail] in digest.toml, and add the secrets {MAIL_SECRETS}")
        if Path(answers.library).is_absolute():
            steps.insert(
                0, "Copy your library into the home, and name the copy under [interests]. GitHub will hold it."
            )
        if source == UNKNOWN_SOURCE:
            steps.insert(0, f"In {WORKFLOW}, set DIGEST to the git URL of your copy of Digest (or pass --source).")
    report = []
    for name, text in files.items():
        path = home.root / name
        report.append(f"{'Kept ' if path.exists() else 'Wrote'} {name}")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    return [*report, "", "Next:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1))]


def _as_toml(texts: Sequence[str]) -> str:
    return json.dumps(list(map(clean, texts)), ensure_ascii=False)


def workflow(source: str | None) -> str:
    """With no source, the workflow of Digest's own repository, which keeps its home in a data branch."""
    return Templates(RESOURCES).render("init/workflow.yml", source=source)


def _checked(source: str) -> str:
    source = source.removeprefix("git+")
    match = re.fullmatch(r"(?:https?|ssh|file)://(?:git@)?[\w.:/~%+-]+(?:@[\w./+-]+)?", source)
    if not match:
        raise UsageError("--source must be a git URL with no password, such as https://github.com/you/digest@main.")
    return source


def _own_source() -> str | None:
    """The repository and commit that this copy came from, if a runner could fetch it."""
    origin = json.loads(distribution("abstract-digest").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if not commit and (RESOURCES / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            url, commit = (
                subprocess.check_output(["git", "-C", RESOURCES, *query], text=True, stderr=subprocess.DEVNULL).strip()
                for query in (("remote", "get-url", "origin"), ("rev-parse", "HEAD"))
            )
    match = re.fullmatch(r"https://(?:[^/@]+@)?(.+)|git@([^:]+):(.+)", url)
    return f"https://{match[1] or f'{match[2]}/{match[3]}'}@{commit}" if match and commit else None

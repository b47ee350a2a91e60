"""What GitHub Actions tells a run about its repository, and so what its log may quote."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

WORKFLOW = ".github/workflows/digest.yml"
LONGEST_QUOTE = 300


def is_on_actions() -> bool:
    return bool(os.environ.get("GITHUB_ACTIONS") or os.environ.get("GITHUB_REPOSITORY"))


def is_public_repository() -> bool:
    """The workflow says so. One from an earlier release does not, but the event that started it does."""
    if said := os.environ.get("DIGEST_REPOSITORY_IS_PRIVATE"):
        return said.lower() == "false"
    with suppress(OSError, ValueError, LookupError):
        return not json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())["repository"]["private"]
    return False


def quoted(words: str) -> str:
    """A server's words, which may name a person: for the terminal only, and not where that is a public log."""
    words = " ".join(re.sub("[«»]", '"', words).split())[:LONGEST_QUOTE]
    return f" «{words}»" if words and not is_public_repository() else ""


def without_quotes(text: str) -> str:
    return re.sub(" «[^»]*»", "", text)

"""What GitHub Actions tells a run about its repository."""

import json
import os
from contextlib import suppress
from pathlib import Path

WORKFLOW = ".github/workflows/digest.yml"


def is_on_actions() -> bool:
    return bool(os.environ.get("GITHUB_ACTIONS") or os.environ.get("GITHUB_REPOSITORY"))


def is_public_repository() -> bool:
    """The workflow says so. One from an earlier release does not, but the event that started it does."""
    if said := os.environ.get("DIGEST_REPOSITORY_IS_PRIVATE"):
        return said.lower() == "false"
    with suppress(OSError, ValueError, LookupError):
        return not json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())["repository"]["private"]
    return False

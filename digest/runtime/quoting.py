"""A server's own words may name a person. They are shown in the terminal, and are never stored."""

import re

from digest.runtime.github import is_public_repository

LONGEST = 300


def quoted(words: str) -> str:
    """To be added to a message. In a public repository the terminal is a public log, so there it is empty."""
    words = " ".join(re.sub("[«»]", '"', words).split())[:LONGEST]
    return f" «{words}»" if words and not is_public_repository() else ""


def without_quotes(text: str) -> str:
    return re.sub(" «[^»]*»", "", text)

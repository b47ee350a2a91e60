"""The id of a theme or topic, which does not follow its name and is never used twice."""

import hashlib
from collections.abc import Container

from digest.model import Level

_PREFIXES = {"theme": "t", "topic": "k"}


def new_id(level: Level, seed: str, taken: Container[str]) -> str:
    found = _PREFIXES[level] + hashlib.sha256(seed.encode()).hexdigest()[:7]
    return new_id(level, found, taken) if found in taken else found

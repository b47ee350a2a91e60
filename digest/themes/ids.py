"""A theme's id, which does not follow its name and is never used twice."""

import hashlib
from collections.abc import Container


def new_theme_id(seed: str, taken: Container[str]) -> str:
    theme_id = "t" + hashlib.sha256(seed.encode()).hexdigest()[:7]
    return new_theme_id(theme_id, taken) if theme_id in taken else theme_id

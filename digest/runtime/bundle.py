"""Where `templates/`, `site/` and `mkdocs.yml` are: inside the package once installed, beside it in a clone."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
RESOURCES = PACKAGE / "resources" if (PACKAGE / "resources").is_dir() else PACKAGE.parent


@cache
def code_hash() -> str:
    """Of the installed code and its data. What was derived with other code is derived again."""
    files = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".sql", ".toml", ".json"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()

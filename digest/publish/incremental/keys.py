"""The hashes that tell whether something must be rendered again."""

import hashlib
from importlib.metadata import version

from digest.config.home import Home
from digest.runtime.bundle import PACKAGE, RESOURCES

_LIBRARIES = ("mkdocs", "mkdocs-material", "feedgen", "jinja2", "css-inline", "latex2mathml", "pylatexenc")


def build_key(home: Home, *more: object) -> str:
    """Everything but the archive that a page depends on: code, templates, libraries and settings."""
    site = home.config.site.model_dump(exclude={"full_days"})  # it is in the keys of the editions that it slims
    settings = (site, home.config.site_url, more, [version(name) for name in _LIBRARIES])
    found = hashlib.sha256(repr(settings).encode() + (RESOURCES / "mkdocs.yml").read_bytes())
    found.update((home.root / "mkdocs.yml").read_bytes() if (home.root / "mkdocs.yml").is_file() else b"")
    folders = (RESOURCES / "templates", RESOURCES / "site", home.root / "templates")
    for folder, pattern in ((PACKAGE, "*.py"), *((folder, "*.*") for folder in folders)):
        for path in sorted(folder.rglob(pattern)):
            found.update(path.relative_to(folder).as_posix().encode() + (path.read_bytes() if path.is_file() else b""))
    return found.hexdigest()


def hashed(*key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()

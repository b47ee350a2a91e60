"""Where `templates/`, `site/` and `mkdocs.yml` are: inside the package once installed, beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
RESOURCES = PACKAGE / "resources" if (PACKAGE / "resources").is_dir() else PACKAGE.parent

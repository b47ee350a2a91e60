"""The one call to MkDocs."""

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from digest.errors import DigestError
from digest.publish.incremental.targets import Page
from digest.runtime.bundle import RESOURCES


def build_pages(pages: Sequence[Page], site_url: str, workspace: Path) -> Path:
    """Builds a docs tree of these pages alone, strictly, and returns the folder of the result.

    A page's HTML travels in its front matter. As Markdown it would be parsed again, which is slow, and in which an
    abstract's `*` or `--8<--` would mean something.
    """
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # Digest pins mkdocs<2
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    docs, built = workspace / "docs", workspace / "built"
    shutil.rmtree(workspace, ignore_errors=True)
    docs.mkdir(parents=True)
    not_found = {}
    for page in pages:
        if page.path == "404.html":
            not_found = asdict(page)
            continue
        source = (docs / page.path).with_suffix(".md")
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f"---\n{json.dumps(asdict(page), ensure_ascii=False)}\n---\n", encoding="utf-8")
    try:
        settings = {"docs_dir": str(docs.absolute()), "site_dir": str(built.absolute()), "site_url": site_url}
        build(load_config(str(RESOURCES / "mkdocs.yml"), strict=True, extra={"not_found": not_found}, **settings))
    except MkDocsException as error:
        raise DigestError(f"MkDocs failed: {error}") from None
    return built

"""The one call to MkDocs, which builds Material's page around four empty places.

That frame differs only by a page's depth, so it is built once and kept. Digest's pieces are set into it as they are:
as Markdown they would be parsed again, which is slow, and in which an abstract's `*` or `--8<--` would mean something.
"""

import json
import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from digest.errors import DigestError
from digest.runtime.bundle import RESOURCES

PIECES = ("head", "header", "body", "footer")
NOT_FOUND = "404.html"
DEEPEST = 3

_PLACE = re.compile(r"<!--digest:(\w+)-->")


@dataclass(frozen=True)
class Frames:
    by_depth: list[str]
    not_found: str
    style_sheets: dict[str, str]  # Material's own, by path

    def around(self, path: str, pieces: Mapping[str, str]) -> bytes:
        frame = self.not_found if path == NOT_FOUND else self.by_depth[path.count("/")]
        return _PLACE.sub(lambda place: pieces[place[1]], frame).encode()


def build_frames(site_url: str, workspace: Path) -> Frames:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # Digest pins mkdocs<2
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    docs, built = workspace / "docs", workspace / "built"
    places = {piece: f"<!--digest:{piece}-->" for piece in PIECES}
    folders = ["page/" * depth for depth in range(DEEPEST + 1)]
    shutil.rmtree(workspace, ignore_errors=True)
    for folder in folders:
        (docs / folder).mkdir(parents=True)
        (docs / folder / "index.md").write_text(f"---\n{json.dumps(places)}\n---\n", encoding="utf-8")
    try:
        settings = {"docs_dir": str(docs.absolute()), "site_dir": str(built.absolute()), "site_url": site_url}
        build(load_config(str(RESOURCES / "mkdocs.yml"), strict=True, extra={"not_found": places}, **settings))
    except MkDocsException as error:
        raise DigestError(f"MkDocs failed: {error}") from None

    def read(path: str) -> str:
        return (built / path).read_text(encoding="utf-8")

    sheets = [path.relative_to(built).as_posix() for path in built.glob("assets/stylesheets/main.*.css")]
    frames = Frames([read(f"{folder}index.html") for folder in folders], read(NOT_FOUND), {s: read(s) for s in sheets})
    shutil.rmtree(workspace)
    return frames

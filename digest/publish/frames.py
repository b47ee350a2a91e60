"""Material's page around four empty places.

That frame differs only by a page's depth, so it is built once and kept. Digest's pieces are set into it as they are:
as Markdown they would be parsed again, which is slow, and in which an abstract's `*` or `--8<--` would mean something.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from digest.config.home import Home
from digest.publish import builders

NOT_FOUND = "404.html"
DEEPEST = 3

_PLACE = re.compile(r"<!--digest:(head|header|body|footer)-->")


class Frames(NamedTuple):
    by_depth: list[str]
    not_found: str
    style_sheets: dict[str, str]  # the theme's own, by path

    def around(self, path: str, pieces: Mapping[str, str]) -> bytes:
        return filled(self.not_found if path == NOT_FOUND else self.by_depth[path.count("/")], pieces)


def filled(frame: str, pieces: Mapping[str, str]) -> bytes:
    return _PLACE.sub(lambda place: pieces[place[1]], frame).encode()


def build_frames(home: Home, site_url: str) -> Frames:
    folders = ["page/" * depth for depth in range(DEEPEST + 1)]
    built = builders.build(
        home, site_url, {f"{f}index.md": b"---\nframe: true\n---\n" for f in folders}, is_whole=False
    )
    frames = [built[f"{folder}index.html"].decode() for folder in folders]
    sheets = {path: data.decode() for path, data in built.items() if path.endswith(".css") and path in frames[0]}
    return Frames(frames, built[NOT_FOUND].decode(), sheets)

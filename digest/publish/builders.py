"""The one call to MkDocs or Zensical, with the home's `mkdocs.yml` laid over ours.

It builds Material's page around four empty places, once for each depth. Digest's pieces are set into that frame as they
are: as Markdown they would be parsed again, which is slow, and in which an abstract's `*` would mean something.
"""

import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from digest.config.home import Home
from digest.errors import UsageError
from digest.model import Json
from digest.runtime.bundle import RESOURCES
from digest.text.decode import read_text

PIECES = ("head", "header", "body", "footer")
SETTINGS = "mkdocs.yml"
# The site's URLs depend on these, so the operator's are passed over.
OUR_KEYS = ("docs_dir", "site_dir", "site_url", "use_directory_urls", "INHERIT", "theme.name", "theme.custom_dir")

logger = logging.getLogger(__name__)
NOT_FOUND = "404.html"
DEEPEST = 3

_PLACE = re.compile(r"<!--digest:(head|header|body|footer)-->")


class _Tagged(NamedTuple):
    """A value such as `!ENV NAME`, which is the builder's to read."""

    node: yaml.Node


class _Loader(yaml.SafeLoader):
    pass


class _Dumper(yaml.SafeDumper):
    pass


_Loader.add_multi_constructor("", lambda loader, tag, node: _Tagged(node))
_Dumper.add_representer(_Tagged, lambda dumper, tagged: tagged.node)


def operators_settings(home: Home) -> Json:
    path = home.root / SETTINGS
    if not path.is_file() or path.resolve() == (RESOURCES / SETTINGS).resolve():
        return {}
    try:
        settings = yaml.load(read_text(path), _Loader) or {}
    except yaml.YAMLError as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise UsageError(f"{SETTINGS}, line {line}: {getattr(error, 'problem', error)}. Mend its YAML there.") from None
    if not isinstance(settings, dict):
        raise UsageError(f"{SETTINGS} should hold settings such as  extra_css: [style.css]")
    theme = settings.get("theme")
    settings["theme"] = (
        {k: v for k, v in theme.items() if f"theme.{k}" not in OUR_KEYS} if isinstance(theme, dict) else {}
    )
    return {key: value for key, value in settings.items() if key not in OUR_KEYS}


def build(home: Home, site_url: str, pages: Mapping[str, bytes], is_whole: bool) -> dict[str, bytes]:
    """Every file that the builder makes of `pages`. Each page has places for Digest's pieces."""
    workspace = home.cache / "mkdocs" / ("pages" if is_whole else "frames")
    shutil.rmtree(workspace, ignore_errors=True)
    shutil.copytree(RESOURCES / "site/overrides", workspace / "overrides")
    for path, data in pages.items():
        (workspace / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (workspace / "docs" / path).write_bytes(data)
    own = {key: value for key, value in operators_settings(home).items() if is_whole or key != "nav"}
    settings = _laid_over(yaml.safe_load((RESOURCES / SETTINGS).read_bytes()), own)
    settings |= {"docs_dir": "docs", "site_dir": "built", "site_url": site_url, "site_name": home.config.site.title}
    settings["theme"]["custom_dir"] = "overrides"
    settings["extra"] = (settings.get("extra") or {}) | {
        "digest": {piece: f"<!--digest:{piece}-->" for piece in PIECES}
    }
    (workspace / SETTINGS).write_text(yaml.dump(settings, Dumper=_Dumper, sort_keys=False), encoding="utf-8")
    try:
        (_zensical if home.config.site.builder == "zensical" else _mkdocs)(workspace.absolute() / SETTINGS)
        built = workspace / "built"
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*") if path.is_file()}
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def _laid_over(ours: Any, theirs: Any) -> Any:
    """Tables are merged, and lists joined."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours | {key: _laid_over(ours.get(key), value) for key, value in theirs.items()}
    if isinstance(ours, list) and isinstance(theirs, list | dict):
        added = theirs if isinstance(theirs, list) else [{name: options} for name, options in theirs.items()]
        return [item for item in ours if _name(item) not in map(_name, added)] + added
    return theirs


def _name(item: Any) -> Any:
    return next(iter(item), None) if isinstance(item, dict) else item


def _mkdocs(settings: Path) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # Digest pins mkdocs<2
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    log = logging.getLogger("mkdocs")
    said: list[str] = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = lambda record: said.append(record.getMessage())  # type: ignore[method-assign]
    log.addHandler(handler)
    try:
        config = load_config(str(settings))
        config.plugins.on_startup(command="build", dirty=False)
        build(config)
    except Exception as error:  # the operator's plugins and extensions may raise anything
        problem = " ".join((*said[-2:], str(error))).replace(str(settings.parent), "")
        raise UsageError(f"MkDocs failed: {problem} Check {SETTINGS} and docs/.") from None
    finally:
        log.removeHandler(handler)
    for warning in said:
        logger.warning("MkDocs: %s", warning.replace(str(settings.parent), ""))


def _zensical(settings: Path) -> None:
    if not find_spec("zensical"):
        raise UsageError('site.builder = "zensical" needs the zensical extra: pip install "abstract-digest[zensical]".')
    command = [sys.executable, "-P", "-m", "zensical", "build", "--config-file", str(settings)]
    done = subprocess.run(command, cwd=settings.parent, capture_output=True, text=True)
    if done.returncode:
        problem = "".join((done.stderr or done.stdout).strip().splitlines()[-1:]).replace(str(settings.parent), "")
        raise UsageError(f"Zensical failed: {problem} Check {SETTINGS} and docs/.")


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
    built = build(home, site_url, {f"{f}index.md": b"---\nframe: true\n---\n" for f in folders}, is_whole=False)
    frames = [built[f"{folder}index.html"].decode() for folder in folders]
    sheets = {path: data.decode() for path, data in built.items() if path.endswith(".css") and path in frames[0]}
    return Frames(frames, built[NOT_FOUND].decode(), sheets)

"""Replaces `public/` in one step, so that it is always a whole site."""

import ctypes
import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from digest.errors import DigestError

LISTING = ".digest-files"
_MADE_BY_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini")


def refuse_foreign_files(public: Path) -> None:
    if public.exists() and not public.is_dir():
        raise DigestError("public is a file, where the site's folder belongs. Move it away.")
    listing = public / LISTING
    ours = {LISTING, *(listing.read_text(errors="replace").split("\n") if listing.exists() else ())}
    if foreign := sorted(path for path in _files_under(public) - ours if not path.endswith(_MADE_BY_FILE_MANAGERS)):
        more = f" and {len(foreign) - 1} more" if foreign[1:] else ""
        raise DigestError(
            f"public/ holds files that Digest did not make ({foreign[0]}{more}). Move them away; none was touched."
        )


def _files_under(folder: Path) -> set[str]:
    found: set[str] = set()
    for parent, _, names in os.walk(folder):
        prefix = f"{parent}/"[len(str(folder)) + 1 :].replace(os.sep, "/")
        found.update([prefix + name for name in names])
    return found


@contextmanager
def staging(public: Path) -> Iterator[Path]:
    """An empty folder beside `public/`, in which to make the next site."""
    staged = public.resolve().with_name(f".{public.resolve().name}-next")
    shutil.rmtree(staged, ignore_errors=True)
    try:
        staged.mkdir()
        yield staged
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def publish(staged: Path, paths: Collection[str], public: Path) -> None:
    public = public.resolve()
    (staged / LISTING).write_text("\n".join(sorted(paths)))
    if not public.exists():
        staged.rename(public)
    elif not _exchange(staged, public):
        old = public.with_name(f".{public.name}-old")
        shutil.rmtree(old, ignore_errors=True)
        public.rename(old)
        staged.rename(public)
        old.rename(staged)


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders atomically, where the system can. Python has no call for it."""
    if sys.platform == "win32":
        return False
    libc, here, swap = ctypes.CDLL(None), -100, 2
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(here, bytes(one), here, bytes(other), swap) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(bytes(one), bytes(other), swap) == 0

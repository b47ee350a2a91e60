"""Brings `public/` up to date with the archive."""

import logging
import shutil
from collections.abc import Sequence

from digest.archive.store import Archive
from digest.config.home import Home
from digest.publish.parts import all_parts
from digest.publish.products import File, Page, Part, ThemeAssets
from digest.publish.publication import Publication
from digest.publish.recipe import hashed
from digest.publish.shelf import Shelf
from digest.publish.site_builder import build_pages
from digest.publish.swap import publish, refuse_foreign_files
from digest.results import Built
from digest.runtime.cores import in_parallel, usable_cores
from digest.runtime.progress import track

# GitHub Pages allows 1 GB, and deployments are reported to time out from about 700 MB.
WARN_BYTES = 600 * 10**6
WARN_FILES = 25_000
# MkDocs holds every page of a build in memory, so it gets about this much HTML at a time.
BATCH_CHARACTERS = 25_000_000
# Below this, starting workers costs more than they save.
PARALLEL_FROM_PARTS = 10

logger = logging.getLogger(__name__)


def build_site(home: Home, archive: Archive) -> Built:
    refuse_foreign_files(home.public)
    publication, shelf = Publication(home, archive), Shelf(home.cache)
    parts = {hashed(publication.recipe, part.name, part.key): part for part in all_parts(publication)}
    stale = [(key, part) for key, part in parts.items() if not shelf.holds(part.name, key)]
    shelf.keep_only({part.name for part in parts.values()} - {part.name for _, part in stale})
    _make(stale, publication, shelf)
    shelf.sweep()
    sizes = shelf.sizes()
    publish(shelf.folder, sizes, home.public)
    built = Built(len(sizes), sum(sizes.values()))
    if built.size > WARN_BYTES or built.files > WARN_FILES:
        logger.warning(
            "The site has grown to %d MB in %d files, and GitHub Pages stops at 1 GB. To slim old editions without "
            "breaking a link, set [site] full_days = 180 (or fewer) in digest.toml.",
            *(built.size / 10**6, built.files),
        )
    return built


def _make(stale: Sequence[tuple[str, Part]], publication: Publication, shelf: Shelf) -> None:
    """Pages come first, so that MkDocs sets them into the theme while the workers make the other files."""
    stale = sorted(stale, key=lambda item: not item[1].has_pages)
    parts_with_pages = sum(part.has_pages for _, part in stale)
    cores = usable_cores(publication.archive.size()) if len(stale) >= PARALLEL_FROM_PARTS else 1
    waiting: list[tuple[str, Page | ThemeAssets]] = []
    characters = 0
    with in_parallel(lambda item: list(item[1].make()), stale, cores, publication.archive.reconnect) as made:
        for done, ((key, part), products) in enumerate(zip(track(stale, "Rendering"), made, strict=True), 1):
            shelf.begin(part.name, key)
            for product in products:
                if isinstance(product, File):
                    shelf.put(part.name, product.path, product.data)
                else:
                    waiting.append((part.name, product))
                    characters += len(product.body) if isinstance(product, Page) else 0
            if characters > BATCH_CHARACTERS or done == parts_with_pages:
                _set_in_theme(waiting, publication, shelf)
                waiting, characters = [], 0
    shelf.save()


def _set_in_theme(waiting: Sequence[tuple[str, Page | ThemeAssets]], publication: Publication, shelf: Shelf) -> None:
    workspace = publication.home.cache / "mkdocs"
    built = build_pages([page for _, page in waiting if isinstance(page, Page)], publication.url, workspace)
    for part, product in waiting:
        for file in built.glob(product.path if isinstance(product, Page) else "assets/stylesheets/main.*.css"):
            shelf.put(part, file.relative_to(built).as_posix(), file.read_bytes())
    shutil.rmtree(workspace)
    shelf.save()

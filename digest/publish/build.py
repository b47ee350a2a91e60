"""Brings `public/` up to date with the archive."""

import logging
from pathlib import Path

from digest.archive.store import Archive
from digest.config.home import Home
from digest.model import Built
from digest.publish.budget import last_slim_day
from digest.publish.incremental.file_cache import FileCache, MadeTwiceError, States
from digest.publish.pages import all_targets, own
from digest.publish.publication import Publication
from digest.publish.swap import publish, refuse_foreign_files, staging
from digest.runtime.cores import spread, usable_cores
from digest.runtime.progress import track

# Below this, starting workers costs more than they save.
PARALLEL_FROM_TARGETS = 10

_TOO_LARGE = (
    "The site has %d MB, which is over [site] max_mb. GitHub Pages stops at 1 GB: set full_days to slim more editions, "
    "serve public/ elsewhere and set max_mb = 0, or start a new home."
)

logger = logging.getLogger(__name__)


def build_site(home: Home, archive: Archive) -> Built:
    refuse_foreign_files(home.public)
    publication = Publication(home, archive)
    publication.last_slim_day = last_slim_day(publication)
    with staging(home.public) as staged:
        cache = FileCache(home.cache, home.public, staged)
        states = _staged(publication, cache)
        sizes = {path: size for files in states.values() for path, (size, *_) in files.items()}
        publish(staged, sizes, home.public)
    cache.note_published(states)
    built = Built(len(sizes), sum(sizes.values()))
    if 0 < home.config.site.max_mb * 10**6 < built.size:
        logger.warning(_TOO_LARGE, built.size / 10**6)
    return built


def write_changes(home: Home, archive: Archive, folder: Path) -> None:
    """Writes the files that `public/` lacks or has otherwise, and leaves it as it is."""
    publication, cache = Publication(home, archive), FileCache(home.cache, home.public, folder)
    publication.last_slim_day = last_slim_day(publication)
    for target in all_targets(publication):
        if not cache.has(publication.key_of(target)):
            for file in target.files():
                (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
                (folder / file.path).write_bytes(file.data)


def _staged(publication: Publication, cache: FileCache) -> dict[str, States]:
    """Makes the whole site. What is kept is carried over while the rest is rendered."""
    targets = {publication.key_of(target): target for target in all_targets(publication)}
    kept = set(filter(cache.has, targets))
    stale = [key for key in targets if key not in kept]

    def make(key: str) -> States:
        return cache.put(targets[key].files())

    logger.debug("Rendering: %s", [targets[key].name for key in stale])
    cores = usable_cores(publication.archive.size()) if len(stale) >= PARALLEL_FROM_TARGETS else 1
    if cores > 1:
        _ = publication.frames  # once, not in each worker
    try:
        with spread(make, cores, publication.archive.reconnect) as make_all:
            made = make_all(stale)
            states = {key: cache.carry_over(key) for key in kept}
            return states | dict(zip(track(stale, "Rendering"), made, strict=True))
    except MadeTwiceError as error:
        raise own.hiding(publication, str(error)) from None

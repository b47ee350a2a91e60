"""Brings `public/` up to date with the archive."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from digest.archive.store import Archive
from digest.config.home import Home
from digest.publish.incremental.file_cache import FileCache
from digest.publish.incremental.keys import hashed
from digest.publish.incremental.targets import File, Target
from digest.publish.pages import all_targets, own
from digest.publish.publication import Publication
from digest.publish.swap import publish, refuse_foreign_files
from digest.results import Built
from digest.runtime.cores import usable_cores, workers
from digest.runtime.progress import track

# GitHub Pages allows 1 GB, and deployments are reported to time out from about 700 MB.
WARN_BYTES = 600 * 10**6
WARN_FILES = 25_000
# Below this, starting workers costs more than they save.
PARALLEL_FROM_TARGETS = 10

logger = logging.getLogger(__name__)
_workers_targets: list[Target] = []


def build_site(home: Home, archive: Archive) -> Built:
    refuse_foreign_files(home.public)
    publication, cache = Publication(home, archive), FileCache(home.cache)
    targets = {
        hashed(publication.cache.build_key, target.name, target.key): target for target in all_targets(publication)
    }
    stale = [(key, target) for key, target in targets.items() if not cache.holds(target.name, key)]
    cache.keep_only({target.name for target in targets.values()} - {target.name for _, target in stale})
    _make(stale, publication, cache)
    if hidden := cache.made_twice():
        cache.forget(hidden)
        raise own.hiding(publication, hidden)
    cache.sweep()
    sizes = cache.sizes()
    publish(cache.folder, sizes, home.public)
    built = Built(len(sizes), sum(sizes.values()))
    if built.size > WARN_BYTES or built.files > WARN_FILES:
        logger.warning(
            "The site has grown to %d MB in %d files, and GitHub Pages stops at 1 GB. To slim old editions without "
            "breaking a link, set [site] full_days = 180 (or fewer) in digest.toml.",
            *(built.size / 10**6, built.files),
        )
    return built


def _make(stale: Sequence[tuple[str, Target]], publication: Publication, cache: FileCache) -> None:
    cores = usable_cores(publication.archive.size()) if len(stale) >= PARALLEL_FROM_TARGETS else 1
    with _rendering([target for _, target in stale], publication, cores) as made:
        for (key, target), files in zip(track(stale, "Rendering"), made, strict=True):
            cache.put(target.name, key, files)
    cache.save()


@contextmanager
def _rendering(targets: list[Target], publication: Publication, cores: int) -> Iterator[Iterator[list[File]]]:
    if cores < 2:
        yield (list(target.make()) for target in targets)
        return
    _ = publication.frames  # once, not in each worker
    # Workers inherit the targets by being forked. So none has to list them again.
    with workers(cores, partial(_take_over, targets, publication.archive)) as pool:
        yield pool.map(_render, range(len(targets)), chunksize=len(targets) // 400 + 1)


def _take_over(targets: list[Target], archive: Archive) -> None:
    _workers_targets[:] = targets
    archive.reconnect()


def _render(number: int) -> list[File]:
    return list(_workers_targets[number].make())

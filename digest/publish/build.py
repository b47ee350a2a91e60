"""Brings `public/` up to date with the archive."""

import logging
from collections.abc import Iterator, Mapping

from digest.archive.store import Archive
from digest.config.home import Home
from digest.model import Built
from digest.publish.incremental.compiled_templates import CompiledTemplates
from digest.publish.incremental.file_cache import FileCache, MadeTwiceError, States
from digest.publish.incremental.keys import hashed
from digest.publish.incremental.targets import Target
from digest.publish.pages import all_targets, own
from digest.publish.publication import Publication
from digest.publish.swap import publish, refuse_foreign_files, staging
from digest.runtime.cores import spread, usable_cores
from digest.runtime.progress import track

# GitHub Pages allows 1 GB, and deployments are reported to time out from about 700 MB.
WARN_BYTES = 600 * 10**6
WARN_FILES = 25_000
# Below this, starting workers costs more than they save.
PARALLEL_FROM_TARGETS = 10

logger = logging.getLogger(__name__)


def build_site(home: Home, archive: Archive) -> Built:
    refuse_foreign_files(home.public)
    publication = Publication(home, archive)
    publication.templates.keep_compiled(CompiledTemplates(publication.cache))
    targets = {
        hashed(publication.cache.build_key, target.name, target.key): target for target in all_targets(publication)
    }
    with staging(home.public) as staged:
        cache = FileCache(home.cache, home.public, staged)
        try:
            states = dict(_staged(targets, publication, cache))
        except MadeTwiceError as error:
            raise own.hiding(publication, str(error)) from None
        sizes = {path: size for files in states.values() for path, (size, _) in files.items()}
        publish(staged, sizes, home.public)
        cache.note_published(states)
    built = Built(len(sizes), sum(sizes.values()))
    if built.size > WARN_BYTES or built.files > WARN_FILES:
        logger.warning(
            "The site has grown to %d MB in %d files, and GitHub Pages stops at 1 GB. To slim old editions without "
            "breaking a link, set [site] full_days = 180 (or fewer) in digest.toml.",
            *(built.size / 10**6, built.files),
        )
    return built


def _staged(targets: Mapping[str, Target], publication: Publication, cache: FileCache) -> Iterator[tuple[str, States]]:
    """What is kept goes into the site while the rest is rendered."""

    def make(key: str) -> States:
        return cache.put(key, targets[key].make())

    kept = cache.keep_only(targets)
    stale = [key for key in targets if key not in kept]
    cores = usable_cores(publication.archive.size()) if len(stale) >= PARALLEL_FROM_TARGETS else 1
    if cores > 1:
        _ = publication.frames  # once, not in each worker
    with spread(make, cores, publication.archive.reconnect) as make_all:
        made = make_all(stale)
        yield from ((key, cache.restore(key) or make(key)) for key in kept)
        yield from zip(track(stale, "Rendering"), made, strict=True)

"""The real data in `../shared/data`, and scratch homes to run it in."""

import csv
import json
import os
import tarfile
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from digest.archive.store import Archive, reading, writing
from digest.config.home import Home
from digest.config.settings import Config, Fields, Lookup
from digest.enrich.lookup import Lookups
from digest.ingest.formats import read_dump
from digest.model import Dump, Paper, Record, content_hash
from digest.run.edition import make_edition
from digest.run.placing import Placer

T = TypeVar("T")

DATA = Path(os.environ.get("DIGEST_DATA", Path(__file__).parents[2] / "shared/data"))
A_DAY = 185
CONFERENCES = ("acl2020", "ijcai2022")
TITLED = ("acl-titles", "arxiv-titles", "colm-keywords", "ecology-keywords")
FIELDS = ("biorxiv", "medrxiv", "physics-and-maths", "socarxiv")
# So many of each field's last papers are never fitted on.
HELD_OUT = 100


def records(path: Path) -> list[Record]:
    return [entry for entry in read_dump(path.read_bytes(), path.name, Fields())[0] if isinstance(entry, Record)]


def hf_weekly() -> list[Record]:
    """Each paper once."""
    return list({r.arxiv: r for path in sorted((DATA / "hf-weekly").iterdir()) for r in records(path)}.values())


def conference(name: str) -> tuple[list[str], list[str]]:
    """Abstracts and their tracks."""
    with (DATA / f"labelled/{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [" ".join(row["abstract"].split()) for row in rows], [row["track"] for row in rows]


@contextmanager
def arxiv_year() -> Iterator[list[Path]]:
    with tempfile.TemporaryDirectory() as folder, tarfile.open(DATA / "arxiv-year.tar.xz") as packed:
        packed.extractall(folder, filter="data")
        yield sorted(Path(folder).rglob("*.jsonl"))


def in_scratch_home(action: Callable[[Home, Archive], T], config: Config | None = None) -> T:
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder), config or Config())
        with writing(home) as archive:
            return action(home, archive)


def ask(root: Path, question: Callable[[Archive], T]) -> T:
    with reading(Home(root, Config())) as archive:
        return question(archive)


def dump_of(day: str, entries: Sequence[Record]) -> Dump:
    return Dump(day, content_hash(day.encode()), day, tuple(entries))


def publish(home: Home, archive: Archive, day: str, abstracts: Sequence[str]) -> list[Paper]:
    dump = dump_of(day, [Record(abstract=text) for text in abstracts])
    with Placer(archive, home) as placer:
        edition = make_edition(day, [dump], archive, home, placer, Lookups(archive, Lookup(arxiv=False), day))
    archive.commit("editions", edition.events, datetime.now(UTC), day)
    return list(archive.listed(day, day))


def titled(name: str) -> list[tuple[str, list[str]]]:
    """Abstracts, each with the title and keywords that its authors gave it."""
    rows = map(json.loads, (DATA / f"labelled/{name}.jsonl").read_bytes().splitlines())
    return [(row["abstract"], row["labels"]) for row in rows]


def field(name: str) -> list[tuple[str, str]]:
    """Abstracts, as Digest cleans them, each with its title."""
    return [(r.abstract, r.title) for r in records(DATA / f"fields/{name}.jsonl") if r.abstract and r.title]


def ordinary_day(path: Path, year: Path, place: int = 0) -> Path:
    """Writes a day's worth of Hugging Face papers that the home `year` lacks."""
    known = ask(year, lambda archive: {paper.arxiv for paper in archive.listed()})
    new = [record for record in hf_weekly() if record.arxiv not in known][place * A_DAY :][:A_DAY]
    rows = ({"id": r.arxiv, "title": r.title, "authors": r.authors, "summary": r.abstract} for r in new)
    path.write_text("\n".join(map(json.dumps, rows)))
    return path

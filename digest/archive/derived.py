"""What dedupe and themes work out from each paper, kept so that they do it once. A build alone never pays for it."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from digest.archive.database import unpacked
from digest.archive.papers import PaperQueries
from digest.model import Paper, Work, content_hash
from digest.runtime.cores import spread, usable_cores
from digest.runtime.progress import track

T = TypeVar("T")
R = TypeVar("R")

# So many papers are in memory at a time. More than that is no ordinary day, but a lost cache.
BATCH = 2500

_LATEST = "SELECT n, edition FROM papers WHERE +state = 'listed' ORDER BY n DESC LIMIT ?"


def _worked_out(
    work: Callable[[T], R], numbers: Sequence[int], load: Callable[[Sequence[int]], dict[int, T]], what: str
) -> Iterator[tuple[int, R]]:
    with spread(work, usable_cores(len(numbers)) if len(numbers) > BATCH else 1) as work_out:
        for start in track(range(0, len(numbers), BATCH), f"Indexing {what}"):
            loaded = load(numbers[start : start + BATCH])
            yield from zip(loaded, work_out(list(loaded.values())), strict=True)


class DerivedQueries(PaperQueries):
    def index_keys(self, keys_of: Callable[[Work], Iterable[int]]) -> None:
        """Files each version that is not filed yet under its keys."""

        def versions(numbers: Sequence[int]) -> dict[int, bytes]:
            return dict(self._rows("SELECT n, data FROM versions WHERE n BETWEEN ? AND ?", numbers[0], numbers[-1]))

        (done,) = self._column("SELECT value FROM meta WHERE key = 'keyed'") or [0]
        missing = self._column("SELECT n FROM versions WHERE n > ?", done)
        filed = _worked_out(lambda data: keys_of(Work.from_json(unpacked(data))), missing, versions, "texts")
        rows = ((key, version) for version, keys in filed for key in keys)
        self._db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", rows)
        self._db.execute("INSERT OR REPLACE INTO meta VALUES ('keyed', ?)", (max(missing, default=done),))

    def holders(self, key: int, limit: int) -> list[str]:
        """The latest papers with a version under this key."""
        query = "SELECT paper FROM keys JOIN versions ON n = version WHERE key = ? ORDER BY version DESC LIMIT ?"
        return self._column(query, key, limit)

    def index_terms(self, terms_of: Callable[[Paper], bytes]) -> None:
        self._fill("terms", terms_of, "INSERT INTO terms SELECT n, edition, ?2 FROM papers WHERE n = ?1")

    def _fill(
        self, table: Literal["terms", "phrases"], row_of: Callable[[Paper], bytes], insert: str, latest: int = -1
    ) -> None:
        def papers(numbers: Sequence[int]) -> dict[int, Paper]:
            return {number: next(self._select("p.n = ?", number)) for number in numbers}

        missing = self._column(f"SELECT n FROM ({_LATEST}) WHERE n NOT IN (SELECT paper FROM {table})", latest)
        self._db.executemany(insert, _worked_out(row_of, sorted(missing), papers, table))

    def phrase_rows(self, row_of: Callable[[Paper], bytes], limit: int) -> tuple[list[int], list[str], list[bytes]]:
        """The numbers, editions and phrases of the latest papers, oldest first."""
        self._fill("phrases", row_of, "INSERT INTO phrases VALUES (?, ?)", limit)
        self._db.execute(f"DELETE FROM phrases WHERE paper < (SELECT min(n) FROM ({_LATEST}))", (limit,))
        rows = self._rows(f"SELECT n, edition, data FROM ({_LATEST}) JOIN phrases ON paper = n ORDER BY n", limit)
        return [row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows]

    def phrase_rows_of(self, ids: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT id, data FROM papers JOIN phrases ON paper = n WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._rows(query, json.dumps(list(ids))))

    def definitions(self) -> list[tuple[str, str, int]]:
        """Each abbreviation and long form, with the number of papers that pair them."""
        return self._rows("SELECT short, long, papers FROM abbreviations WHERE papers")

    def terms_before(self, day: str, limit: int) -> list[tuple[int, bytes]]:
        """The latest papers of earlier editions, each by its number."""
        return self._rows("SELECT paper, data FROM terms WHERE edition < ? ORDER BY paper DESC LIMIT ?", day, limit)

    def kept_for_pool(
        self, kind: str, texts: Iterable[str], work_out: Callable[[str], bytes], how: str = ""
    ) -> dict[str, bytes]:
        """By text. Tomorrow's pool is mostly today's, so the latest is kept. `how` is all else that they depend on."""
        by_key = {content_hash(f"{how}{text}".encode()): text for text in texts}
        kept = dict(self._rows("SELECT key, data FROM pool WHERE kind = ?", kind))
        added = {key: work_out(text) for key, text in by_key.items() if key not in kept}
        gone = [(kind, key) for key in kept.keys() - by_key.keys()]
        self._db.executemany("DELETE FROM pool WHERE kind = ? AND key = ?", gone)
        self._db.executemany("INSERT INTO pool VALUES (?, ?, ?)", [(kind, *row) for row in added.items()])
        kept |= added
        return {text: kept[key] for key, text in by_key.items()}

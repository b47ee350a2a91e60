"""What dedupe and themes work out from each paper, kept so that they do it once. A build alone never pays for it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from digest.archive.database import unpacked
from digest.archive.papers import PaperQueries
from digest.model import Work
from digest.runtime.cores import spread, usable_cores
from digest.runtime.progress import track

T = TypeVar("T")
R = TypeVar("R")

# So many papers are in memory at a time. More than that is no ordinary day, but a lost cache.
BATCH = 2500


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

    def latest(self, limit: int, before: str = "9") -> list[tuple[int, str, int]]:
        """The number, edition and text key of the latest papers before a day, the oldest first."""
        query = (
            "SELECT n, edition, text_key FROM papers WHERE +state = 'listed' AND +edition < ? ORDER BY n DESC LIMIT ?"
        )
        return self._rows(query, before, limit)[::-1]

    def analysed(self, part: str, keys: Iterable[int]) -> dict[int, bytes]:
        """One part of each of these texts' analyses, where it is stored."""
        query = (
            f"SELECT text_key, {part} FROM json_each(?) CROSS JOIN analyses ON text_key = value WHERE {part} NOT NULL"
        )
        return dict(self._rows(query, list(keys)))

    def analysed_papers(self, part: str, keys: Mapping[int, int], analyse: Callable[[Work], bytes]) -> list[bytes]:
        """The same for papers, given as their text keys by their numbers. What is missing is worked out."""
        found = self.analysed(part, keys.values())

        def papers(numbers: Sequence[int]) -> dict[int, Work]:
            return {paper.text_key: paper for paper in self.by_number(numbers)}

        for key, data in _worked_out(analyse, [n for n, key in keys.items() if key not in found], papers, "papers"):
            self.keep_analysis(key, {part: data})
            found[key] = data
        return [found[key] for key in keys.values()]

    def keep_analysis(self, key: int, parts: Mapping[str, bytes]) -> None:
        self._db.execute("INSERT OR IGNORE INTO analyses (text_key) VALUES (?)", (key,))
        columns = ", ".join(f"{part} = :{part}" for part in parts)
        self._db.execute(f"UPDATE analyses SET {columns} WHERE text_key = :key", {**parts, "key": key})

    def forget_analyses(self, part: str, but_latest: int) -> None:
        """Of all but so many of the latest papers."""
        latest = "SELECT text_key FROM papers WHERE text_key NOT NULL ORDER BY n DESC LIMIT ?"
        older = f"{part} NOT NULL AND text_key NOT IN ({latest})"
        # Setting the rowid makes SQLite store the row anew. Else the room that it frees would stay unused.
        self._db.execute(f"UPDATE analyses SET {part} = NULL, rowid = rowid WHERE {older}", (but_latest,))

    def definitions(self) -> list[tuple[str, str, int]]:
        """Each abbreviation and long form, with the number of papers that pair them."""
        return self._rows("SELECT short, long, count(*) FROM definitions GROUP BY 1, 2")

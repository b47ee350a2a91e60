"""Dedupe against the ids that were hidden from it, beside exact-text matching."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from benchmarks.data import DATA, arxiv_year, dump_of, hf_weekly, in_scratch_home, records
from digest.archive.events import PaperAdded
from digest.archive.store import Archive
from digest.ingest.dedupe.sorter import Sorter
from digest.model import Outcome, Record
from digest.run.edition import update_event


def sort_out(archive: Archive, day: str, entries: Sequence[Record]) -> list[Outcome]:
    """The dedupe stage alone."""
    sorter = Sorter(archive)
    outcomes = list(sorter.sort_out(dump_of(day, entries)))
    events = [PaperAdded(paper) for paper in sorter.new.values()]
    archive.commit("editions", events + [update_event(u, day) for u in sorter.updates], datetime.now(UTC), day)
    return outcomes


def across_sources(archive: Archive, year: dict[str, list[Record]]) -> None:
    for day, entries in year.items():
        sort_out(archive, day, entries)
    ids = {record.arxiv for entries in year.values() for record in entries}
    texts = {record.abstract for entries in year.values() for record in entries}
    weekly = hf_weekly()
    outcomes = sort_out(archive, "2026-04-01", [Record(abstract=record.abstract) for record in weekly])
    published = sum(counts.total() for day, counts in archive.counts().items() if day in year)
    print(f"The year with its ids: {len(ids):,} distinct, {published:,} published")
    for label, in_both in (("in both, not new", True), ("in hf-weekly alone, new", False)):
        pairs = [(r, o) for r, o in zip(weekly, outcomes, strict=True) if (r.arxiv in ids) == in_both]
        right = sum((outcome.verdict != "new") == in_both for _, outcome in pairs)
        exact = sum((record.abstract in texts) == in_both for record, _ in pairs)
        print(f"{len(pairs):,} {label}: {right / len(pairs):.2%} (exact text {exact / len(pairs):.2%})")


def without_ids(archive: Archive, year: dict[str, list[Record]], hide_titles: bool) -> None:
    first: dict[str | None, Record] = {}
    by_text: dict[str | None, str | None] = {}
    merged, exact = {}, set()
    for day, entries in year.items():
        hidden = [replace(r, arxiv=None, links=(), title=None if hide_titles else r.title) for r in entries]
        for record, outcome in zip(entries, sort_out(archive, day, hidden), strict=True):
            twin = first.setdefault(outcome.paper, record)
            if twin.arxiv != record.arxiv:
                merged[record.arxiv] = f"  {outcome.reason}: {twin.title} | {record.title}"
            if by_text.setdefault(record.abstract, record.arxiv) != record.arxiv:
                exact.add(record.arxiv)
    total = len({record.arxiv for entries in year.values() for record in entries})
    hidden_fields = "ids and titles" if hide_titles else "ids"
    print(
        f"The year with {hidden_fields} hidden: {len(merged)} merged, 1 in {total // max(1, len(merged)):,} "
        f"(exact text {len(exact)})"
    )
    if "--pairs" in sys.argv:
        print("\n".join(merged.values()))


def main() -> None:
    with arxiv_year() as paths:
        year = {path.stem: records(path) for path in paths}
    in_scratch_home(lambda _, archive: across_sources(archive, year))
    in_scratch_home(lambda _, archive: without_ids(archive, year, hide_titles=False))
    in_scratch_home(lambda _, archive: without_ids(archive, year, hide_titles=True))
    dumps = [record for path in sorted((DATA / "dumps").iterdir()) for record in records(path)]
    outcomes = in_scratch_home(lambda _, archive: sort_out(archive, "2026-01-05", dumps))
    print(
        f"The two dumps: {sum(o.verdict == 'new' for o in outcomes)} papers (exact text "
        f"{len({r.abstract for r in dumps})})"
    )


if __name__ == "__main__":
    main()

"""Makes one date's dumps into one commit: dedupe, themes, summaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from digest.archive.events import DumpRead, EditionHeld, Event, PaperAdded, PaperLookedUp, PaperUpdated, SourceRead
from digest.archive.index import DumpRow, Index
from digest.config.home import Home
from digest.enrich.lookup import Lookups
from digest.enrich.summaries import SUMMARY_FIELDS, summarise
from digest.ingest.dedupe.sorter import Sorter, Update
from digest.model import Dump, Json, Outcome, SourceReport
from digest.run.placing import Placer

NOTES_A_SOURCE = 10


@dataclass(frozen=True)
class Edition:
    day: str
    events: list[Event]
    reports: list[SourceReport]
    is_held: bool

    @property
    def has_news(self) -> bool:
        return any(report.new or report.revised for report in self.reports)


def make_edition(
    day: str, dumps: Sequence[Dump], index: Index, home: Home, placer: Placer, lookups: Lookups
) -> Edition:
    """With review on, the dumps join the draft that is open, whatever their own date."""
    open_draft = next(iter(index.drafts()), None) if home.config.editor.review else None
    day = open_draft or day
    dumps = [replace(dump, day=day) for dump in dumps]
    sorter = Sorter(index)
    read, reports = _sort_out(dumps, sorter, index)
    new = {paper.id: paper for paper in sorter.new.values() if not paper.replacement}
    # Titles come first, so that they count in grouping. A repeat in these dumps may have brought one already.
    completed = [sorter.memory.paper(paper.id) or paper for paper in new.values()]
    looked_up = list(lookups.titles(completed, sorter.seen_before()))
    for paper, facts in looked_up:
        if paper.id in new:
            new[paper.id] = replace(new[paper.id], **facts)
        elif facts:
            sorter.updates.append(Update(paper, facts, "lookup", revised=False))
    placed = placer.place(list(new.values()), day)
    # A paper that is first met as a revision gets a summary, but no theme.
    revisions = [PaperAdded(summarise(paper)) for paper in sorter.new.values() if paper.replacement]
    updates = [update_event(update, day) for update in sorter.updates]
    is_held = home.config.editor.review and bool(
        placed or revisions or any(u.changes.get("abstract") for u in sorter.updates)
    )
    hold = [EditionHeld(day)] if is_held else []
    misses = [PaperLookedUp(paper.id) for paper, facts in looked_up if not facts]
    return Edition(day, [*hold, *read, *placed, *revisions, *updates, *misses], reports, is_held)


def _sort_out(dumps: Sequence[Dump], sorter: Sorter, index: Index) -> tuple[list[Event], list[SourceReport]]:
    """What was read, for the archive and for the operator. The sorter is left with the new papers and the updates."""
    known = index.dumps()
    read: list[Event] = []
    reports = []
    for dump in dumps:
        before = known.get(dump.hash)
        earlier = next((row for row in reversed(known.values()) if row.name == dump.name), None)
        outcomes = sorter.sort_out(dump, earlier)
        reports.append(_report(dump, outcomes))
        brought_news = reports[-1].new or reports[-1].revised
        if (outcomes or not (dump.error or dump.cursor)) and (not before or before.state == "reread" or brought_news):
            read.append(_dump_event(dump, outcomes, sorter, known))
        if dump.cursor and dump.cursor != index.cursor(dump.name):
            read.append(SourceRead(dump.name, dump.cursor))
    return read, reports


def update_event(update: Update, day: str) -> PaperUpdated:
    changes = dict(update.changes)
    if "abstract" in changes and update.before.writer_asked:
        changes |= {"writer_asked": False, "written_headline": None, "written_summary": None}
    if changes.get("abstract") or changes.get("title"):
        after = summarise(replace(update.before, **changes))
        # Only what differs, since a new headline remakes each edition that links to the paper.
        changes |= {
            name: vars(after)[name] for name in SUMMARY_FIELDS if vars(after)[name] != vars(update.before)[name]
        }
    revised_on = day if update.revised and day > update.before.edition else None
    return PaperUpdated(update.before.id, update.source, changes, revised_on)


def _dump_event(dump: Dump, outcomes: list[Outcome], sorter: Sorter, known: dict[str, DumpRow]) -> DumpRead:
    seen = [outcome.paper for outcome in outcomes if outcome.verdict == "seen" and outcome.paper]
    if dump.cursor:  # a live source is asked for its recent days again, which is no repeat to a reader
        own = {row.hash for row in known.values() if row.name == dump.name}
        seen = [paper for paper in seen if getattr(sorter.memory.paper(paper), "source", "") not in own]
    last = [(outcome.paper, position) for position, outcome in enumerate(outcomes) if outcome.paper][-1:]
    dropped = tuple(outcome for outcome in outcomes if outcome.verdict != "new")
    return DumpRead(dump.name, dump.hash, dump.day, len(seen), last[0] if last else (None, 0), dropped)


def _report(dump: Dump, outcomes: list[Outcome]) -> SourceReport:
    skipped = [outcome for outcome in outcomes if outcome.verdict == "skipped"]
    reasons = Counter(outcome.reason for outcome in skipped)
    first_place = {outcome.reason: outcome.place for outcome in reversed(skipped)}
    notes = [
        f"{first_place[reason]}{f' and {count - 1} more' if count > 1 else ''}: skipped, {reason}"
        for reason, count in reasons.most_common(NOTES_A_SOURCE)
    ]
    counts: Json = dict(Counter(outcome.verdict for outcome in outcomes).items())
    return SourceReport(name=dump.name, notes=(*dump.notes, *notes), error=dump.error, cause=dump.cause, **counts)

"""Makes one date's dumps into one commit: dedupe, themes, summaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from digest.archive.events import DumpRead, Event, PaperAdded, PaperUpdated, SourceRead, changing
from digest.archive.index import DumpRow, Index
from digest.config.home import Home
from digest.enrich.summaries import SUMMARY_FIELDS, summarise
from digest.ingest.dedupe.sorter import Sorter, Update
from digest.model import Dump, Json, Outcome, Paper, SourceReport

NOTES_A_SOURCE = 10


@dataclass(frozen=True)
class Edition:
    events: list[Event]
    reports: list[SourceReport]

    @property
    def has_news(self) -> bool:
        return any(report.new or report.revised for report in self.reports)


def make_edition(day: str, dumps: Sequence[Dump], index: Index, home: Home) -> Edition:
    known = index.dumps()
    sorter = Sorter(index)
    read: list[Event] = []
    reports = []
    for dump in dumps:
        before = known.get(dump.hash)
        earlier = next((row for row in reversed(known.values()) if row.name == dump.name), None)
        outcomes = list(sorter.sort_out(dump, earlier))
        reports.append(_report(dump, outcomes))
        brought_news = reports[-1].new or reports[-1].revised
        if (outcomes or not (dump.error or dump.cursor)) and (not before or before.state == "reread" or brought_news):
            read.append(_dump_event(dump, outcomes, sorter, known))
        if dump.cursor and dump.cursor != index.cursor(dump.name):
            read.append(SourceRead(dump.name, dump.cursor))
    updates = [update_event(update, day) for update in sorter.updates]
    papers = _paper_events(day, list(sorter.new.values()), index, home)
    return Edition([*read, *papers, *updates], reports)


def _paper_events(day: str, papers: list[Paper], index: Index, home: Home) -> list[Event]:
    """A paper that is first met as a revision gets a summary, but no theme."""
    events: list[Event] = []
    if new := [paper for paper in papers if not paper.replacement]:
        events += _placed(new, day, index, home)
    return [*events, *(PaperAdded(summarise(paper)) for paper in papers if paper.replacement)]


def _placed(new: Sequence[Paper], day: str, index: Index, home: Home) -> list[Event]:
    """The themes that the papers found, and the papers with their themes, related papers and summaries."""
    # Imported here, since scikit-learn takes a second to load and a quiet run does not need it.
    from digest.themes.assign import assign_themes
    from digest.themes.features import features_of
    from digest.themes.related import add_related

    context, themes = index.context(), index.themes()
    features = features_of(new, context, index, home)
    grouping = assign_themes(new, context, themes, features, day)
    papers = map(summarise, add_related(grouping.papers, index, day, features.weights))
    return [*changing(themes, grouping.themes), *map(PaperAdded, papers)]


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
    return SourceReport(name=dump.name, notes=(*dump.notes, *notes), error=dump.error, **counts)

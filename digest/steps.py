"""What a run does once its papers are in the archive. Each loads its code only if it has work to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from digest.archive.events import Event, PaperLookedUp
from digest.archive.store import Archive
from digest.config.home import Home
from digest.edition import update_event
from digest.errors import DigestError, describe
from digest.ingest.dedupe.sorter import Update, missing_facts
from digest.runtime.cores import SecondCore


@dataclass(frozen=True)
class Context:
    home: Home
    archive: Archive
    now: datetime
    notes: list[str] = field(default_factory=list)

    def attempt(self, step: Callable[["Context"], list[str]]) -> list[str]:
        """What went wrong. A step that fails costs nothing that is already in the archive."""
        try:
            return step(self)
        except (DigestError, OSError) as error:
            return [describe(error, self.home.root)]

    def commit(self, events: Sequence[Event]) -> None:
        if events:
            self.archive.commit("changes", events, self.now)


def look_up(run: Context) -> list[str]:
    settings, today = run.home.config.lookup, run.home.today(run.now)
    if not (settings.arxiv or settings.by_doi):
        return []
    from digest.enrich.lookup import look_up

    events: list[Event] = []
    problems: list[str] = []
    for paper, found in look_up(run.archive, settings, today, problems):
        events.append(PaperLookedUp(paper.id))
        if found and (facts := missing_facts(found, paper)):
            events.append(update_event(Update(paper, facts, "lookup", revised=False), today))
    run.commit(events)
    return problems


def pick(run: Context, second_core: SecondCore) -> list[str]:
    if not run.home.config.readers:
        return []
    from digest.enrich.readers.picks import pick_for_readers

    picking = pick_for_readers(run.home, run.archive, second_core)
    run.commit(picking.events)
    run.notes.extend(picking.notes)
    return picking.failures


def write(run: Context) -> list[str]:
    if not run.home.config.writer.url:
        return []
    from digest.enrich.writer import write

    events, problems = write(run.archive, run.home.config)
    run.commit(events)
    return problems


def build(run: Context) -> list[str]:
    from digest.publish.build import build_site

    build_site(run.home, run.archive)
    return []


def send(run: Context) -> list[str]:
    if not (run.home.config.mail.host or run.home.config.chats):
        return []
    from digest.deliver.send import send_due

    return send_due(run.home, run.archive, run.now).failures

"""What a run does once its papers are in the archive. Each step loads its code only if it has work to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from digest.archive.events import Event, PaperLookedUp, PapersChecked, PaperUpdated
from digest.archive.store import Archive
from digest.config.home import Home
from digest.enrich.lookup import Lookups
from digest.errors import DigestError, describe
from digest.ingest.dedupe.sorter import Update
from digest.model import Failure, FailureKind
from digest.run.edition import update_event


@dataclass(frozen=True)
class Steps:
    """Each step returns a line for each thing that went wrong."""

    home: Home
    archive: Archive
    now: datetime
    notes: list[str] = field(default_factory=list)
    sent: list[str] = field(default_factory=list)

    def attempt(self, step: Callable[[], list[str] | None]) -> list[str]:
        """A step that fails costs nothing that is already in the archive."""
        try:
            return step() or []
        except (DigestError, OSError) as error:
            return [describe(error, self.home.root)]

    def failures(self, kind: FailureKind, step: Callable[[], list[str] | None]) -> list[Failure]:
        return [Failure(kind, message) for message in self.attempt(step)]

    def look_up(self, lookups: Lookups) -> None:
        events: list[Event] = []
        for paper, facts in lookups.for_earlier_papers():
            events.append(PaperLookedUp(paper.id))
            if facts:
                events.append(update_event(Update(paper, facts, "lookup", revised=False), paper.edition))
        if checked := list(lookups.notices()):
            events.append(PapersChecked(tuple(paper.id for paper, _ in checked)))
            events += [PaperUpdated(p.id, "lookup", {"notice": new}) for p, new in checked if new and new != p.notice]
        self._commit(events)

    def pick(self) -> list[str]:
        if not self.home.config.readers:
            return []
        from digest.enrich.readers.picks import pick_for_readers

        picking = pick_for_readers(self.home, self.archive)
        self._commit(picking.events)
        self.notes.extend(picking.notes)
        return picking.failures

    def write(self) -> list[str]:
        if not self.home.config.writer.url:
            return []
        from digest.enrich.writer import write

        events, problems = write(self.archive, self.home.config)
        self._commit(events)
        return problems

    def build(self) -> None:
        from digest.publish.build import build_site

        build_site(self.home, self.archive)

    def send(self) -> list[str]:
        if not (self.home.config.mail.host or self.home.config.chats):
            return []
        from digest.deliver.send import send_due

        delivered = send_due(self.home, self.archive, self.now)
        self.sent.extend(delivered.sent)
        return delivered.failures

    def _commit(self, events: Sequence[Event]) -> None:
        if events:
            self.archive.commit("changes", events, self.now)

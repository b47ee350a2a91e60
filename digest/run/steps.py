"""The steps that a run and the other commands share. Each loads its code only if it has work to do."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from digest.archive.events import Event, PaperLookedUp, PapersChecked, PaperUpdated, RunEnded, StepFailed
from digest.archive.store import Archive
from digest.config.home import Home
from digest.curate.drafts import Drafts
from digest.enrich.lookup import Lookups
from digest.errors import DigestError, InputError, describe
from digest.ingest.dedupe.sorter import Update
from digest.model import Built, Failure, FailureKind, Run
from digest.ranking.interests import Matcher
from digest.ranking.likes import Likes
from digest.ranking.picks import pick_for_readers
from digest.ranking.ranker import Profile
from digest.ranking.top import choose_top, outdated_top
from digest.run.edition import update_event
from digest.run.upgrade import upgrades
from digest.runtime.github import without_quotes
from digest.themes.review import review


@dataclass(frozen=True)
class Steps:
    """Each step returns a line for each thing that went wrong."""

    home: Home
    archive: Archive
    now: datetime
    notes: list[str] = field(default_factory=list)
    sent: list[str] = field(default_factory=list)

    @cached_property
    def drafts(self) -> Drafts:
        return Drafts(self.home, self.archive, self.now)

    def commit(self, events: Sequence[Event], kind: str = "changes", day: str | None = None) -> None:
        """Then commits what is left to do about topics, trends and top papers, and what an upgrade asks for."""
        archive, home = self.archive, self.home
        if events:
            archive.commit(kind, events, self.now, day)
        while events := upgrades(archive, home) or review(archive, home) or self._top_papers(archive.lacking_top()):
            archive.commit("changes", events, self.now)

    def _top_papers(self, days: Sequence[str]) -> Sequence[Event]:
        return choose_top(self.archive, self.home, self._interests[0], days) if days else []

    @cached_property
    def _likes(self) -> Likes:
        return Likes(self.home, self.archive)

    @cached_property
    def _interests(self) -> tuple[Profile, list[str]]:
        """The digest's own, and any failure to read its likes. Such a failure holds up no edition."""
        interests = self.home.config.interests
        try:
            return Profile(interests, self._likes.of(interests.likes), self._likes.of(interests.dislikes)), []
        except (InputError, OSError) as error:
            return Profile(interests), [f"[interests] in digest.toml: {describe(error, self.home.root)}"]

    def record_failures(self, failures: Sequence[Failure]) -> None:
        """Adds them to the record of the last run, so that no status stays green."""
        if failures and self.archive.runs(1):
            self.archive.commit("runs", [StepFailed(without_quotes(line), kind) for kind, line in failures], self.now)

    def record_stop(self, kind: FailureKind, error: Exception) -> None:
        """Records a run that could not go on. A home that has never run stays empty."""
        failure = Failure(kind, describe(error, self.home.root))
        run = Run(self.now.isoformat(timespec="seconds")).with_failures([failure])
        with suppress(DigestError, OSError):
            if not self.archive.dry_run and self.archive.log.commits():
                self.archive.commit("runs", [RunEnded(run)], self.now)
                self.show_failure()

    def show_failure(self) -> None:
        """Puts the last run on the status page, without a build."""
        from digest.publish.pages import status

        for last in self.archive.runs(1):
            status.show_failure(self.home.public, last, self.home.config.timezone)

    def attempt(self, step: Callable[[], object]) -> list[str]:
        """A step that fails costs nothing that is already in the archive."""
        try:
            lines = step()
            return lines if isinstance(lines, list) else []
        except (DigestError, OSError) as error:
            return [describe(error, self.home.root)]

    def failures(self, kind: FailureKind, step: Callable[[], object]) -> list[Failure]:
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
        self.commit(events)

    def pick(self) -> list[str]:
        """Makes the readers' picks, and chooses the latest top papers again if the digest's interests have changed."""
        profile, failures = self._interests
        if not failures:
            self.commit(self._top_papers(outdated_top(self.archive, profile)))
        picking = pick_for_readers(self.home, self.archive, self._likes)
        self.commit(picking.events)
        matcher = Matcher(profile.interests, self.archive.themes() | self.archive.topics())
        self.notes.extend(f"[interests] {line}" for line in matcher.unknown_subjects())
        self.notes.extend([*self._likes.notes, *picking.notes])
        return [*failures, *picking.failures]

    def write(self) -> list[str]:
        if not self.home.config.writer.url:
            return []
        from digest.enrich.writer import write

        events, problems = write(self.archive, self.home.config)
        self.commit(events)
        return problems

    def build(self) -> Built:
        from digest.publish.build import build_site

        return build_site(self.home, self.archive)

    def send(self) -> list[str]:
        if not (self.home.config.mail.host or self.home.config.chats):
            return []
        from digest.deliver.send import send_due

        delivered = send_due(self.home, self.archive, self.now)
        self.sent.extend(delivered.sent)
        return delivered.failures

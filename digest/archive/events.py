"""Every kind of event, defined once. `replay.py` says what each does, and docs/archive.md how it is stored."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self, dataclass_transform

from digest.errors import DigestError
from digest.model import FailureKind, Json, Movement, Outcome, Paper, Pick, Run, Stored, Theme, content_hash
from digest.runtime.github import without_quotes

DeliveryOutcome = Literal["sending", "sent", "unsure", "deferred", "refused", "skipped"]
# The source of an update that no reader should be told of.
UPGRADE = "upgrade"

_KINDS: dict[str, type["Event"]] = {}


@dataclass_transform(frozen_default=True)
class Event(Stored):
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, _KINDS[kind] = kind, dataclass(frozen=True)(cls)


def to_line(event: Event) -> Json:
    return {"event": event.kind, **event.to_json()}


def from_line(line: Json) -> Event:
    if line["event"] not in _KINDS:
        raise DigestError(f'The archive holds a "{line["event"]}" event from a newer version. Upgrade Digest.')
    return _KINDS[line["event"]].from_json(line)


class Committed(Event, kind="commit"):
    at: str


class DumpRead(Event, kind="dump"):
    name: str
    hash: str
    day: str
    repeats: int
    last: tuple[str | None, int]  # the last record's paper and position
    dropped: tuple[Outcome, ...]


class DumpUndone(Event, kind="undo"):
    hash: str


class LossAccepted(Event, kind="loss"):
    numbers: tuple[int, ...]  # of the commits that are gone


class SourceRead(Event, kind="cursor"):
    source: str
    cursor: str


class ThemeSet(Event, kind="theme"):
    """Founds a theme, or is laid over it."""

    id: str
    fields: Json  # those of `Theme` that change

    def to_json(self) -> Json:
        return {"id": self.id, **self.fields}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["id"], {name: value for name, value in data.items() if name not in ("event", "id")})


class TopicSet(ThemeSet, kind="topic"):
    """Founds a topic, or is laid over it."""


def changing(before: Mapping[str, Theme], after: Iterable[Theme]) -> Iterator[ThemeSet]:
    """The events that make themes or topics as they are to be."""
    for subject in after:
        old = before.get(subject.id)
        changes = {k: v for k, v in vars(subject).items() if v != getattr(old, k)} if old else subject.to_json()
        if changes:
            yield (TopicSet if subject.noun == "topic" else ThemeSet).from_json(changes | {"id": subject.id})


class TopicFilled(Event, kind="topic_papers"):
    """A paper keeps its three strongest topics."""

    id: str
    papers: dict[str, float]  # by id, how strongly each belongs


class TrendsMarked(Event, kind="trends"):
    day: str  # or a week, such as 2026-W02
    marks: dict[str, Movement]  # by theme or topic; the others are steady


class Reviewed(Event, kind="reviewed"):
    """The papers that came before have been given their topics."""


class PaperAdded(Event, kind="paper"):
    paper: Paper

    def to_json(self) -> Json:
        return self.paper.to_json()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(Paper.from_json(data))


class PaperUpdated(Event, kind="update"):
    id: str
    source: str
    set: Json  # the fields of `Paper` that changed
    revised_on: str | None = None


class PaperEdited(Event, kind="edit"):
    id: str
    texts: dict[str, str]  # any of headline, takeaway, title and link; an empty one takes an edit back


class OpeningWritten(Event, kind="opening"):
    day: str
    text: str  # empty where the model's was dropped
    papers: tuple[str, ...]  # that it was written from
    theme: str = ""  # for the sentence on one theme


class PaperMoved(Event, kind="move"):
    id: str
    theme: str | None = None  # with none, to "Other"
    quietly: bool = False  # the themes' feeds stay as they are


class PapersRegrouped(Event, kind="regroup"):
    """Unlike a move, it leaves the themes' feeds as they are, so that nobody gets a backlog."""

    themes: dict[str, str | None]  # by paper, its heading
    members: dict[str, list[str]] | None = None  # by paper, all of its themes; else its heading and the one above


class PaperWithdrawn(Event, kind="withdraw"):
    id: str


class EditionHeld(Event, kind="hold"):
    """The papers and themes that the rest of this commit brings wait for the editor."""

    day: str


class EditionApproved(Event, kind="approve"):
    """The papers that still wait are published."""

    day: str
    unrevised: tuple[str, ...] = ()  # the papers whose new abstracts the editor turned down


class Line(NamedTuple):
    """A paper, as a draft showed it."""

    heading: str | None  # a theme's id, "revised" or "cut"; None for "Other"
    headline: str
    remark: str
    takeaway: str
    is_top: bool


class DraftWritten(Event, kind="draft"):
    """What a draft's file said before the editor had it. Only the difference from this is ever applied."""

    day: str  # or a week
    title: str
    note: str
    names: dict[str, str]  # of its themes
    lines: dict[str, Line]  # by paper, in the file's order
    subjects: str  # a hash of the `subjects.toml` that its papers were grouped by

    @property
    def version(self) -> str:
        return content_hash(json.dumps(self.to_json()).encode())[:8]


class PapersCut(Event, kind="cut"):
    """They stay seen, and are shown nowhere."""

    ids: tuple[str, ...]


class PapersPutBack(Event, kind="put_back"):
    ids: tuple[str, ...]


class EditionArranged(Event, kind="arrange"):
    day: str
    note: str = ""  # the editor's, in Markdown
    order: tuple[str, ...] = ()  # of its papers; a theme stands where its first one does
    title: str = ""  # the editor's


class TopChosen(Event, kind="top"):
    day: str  # or a week
    papers: dict[str, str]  # the reason for each, the best first; empty for one that only stands for its subject
    others: tuple[str, ...] = ()  # the further papers that something speaks for, the best first
    interests: str = ""  # a hash of those that it was chosen by


class PaperLookedUp(Event, kind="lookup"):
    id: str


class PapersChecked(Event, kind="checked"):
    """Their sources were asked whether they are retracted."""

    ids: tuple[str, ...]


class Picked(Event, kind="picks"):
    reader: str
    day: str
    picks: tuple[Pick, ...]
    interests: str = ""  # a hash; picks for other interests in the same edition give way to these


class LikeFetched(Event, kind="like"):
    """A liked paper that the archive lacks. Likes are private, so these now go to the cache alone."""

    id: str
    title: str | None = None
    abstract: str | None = None


class PaperFeatured(Event, kind="feature"):
    id: str
    day: str | None  # the edition that it leads; with none, it leads none any more
    note: str = ""


class RunEnded(Event, kind="run"):
    run: Run

    def to_json(self) -> Json:
        run = self.run
        sources = [replace(source, error=source.error and without_quotes(source.error)) for source in run.sources]
        failures, notes = ([without_quotes(line) for line in lines] for lines in (run.failures, run.notes))
        return replace(run, sources=sources, failures=failures, notes=notes).to_json()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(Run.from_json(data))


class StepFailed(Event, kind="failure"):
    """A failure that is added to the record of the last run."""

    message: str
    failure_kind: FailureKind = "other"


class DeliveryTried(Event, kind="delivery"):
    to: str  # a hash, never an address
    issue: str
    outcome: DeliveryOutcome


class RecipientsListed(Event, kind="recipients"):
    """The ledger's keys for all who get mail."""

    secret: str  # a fingerprint
    keys: tuple[str, ...]
    renamed: dict[str, str] | None = None  # the new key for each old one, where both secrets were at hand
    maybe_owed: tuple[str, ...] = ()  # where the old one was lost, until the operator has been told

"""Every kind of event, defined once. `replay.py` says what each does, and docs/archive.md how it is stored."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from digest.errors import DigestError
from digest.model import FailureKind, FormerName, Json, Mark, Outcome, Paper, Pick, Run, Stored, Theme, content_hash
from digest.runtime.quoting import without_quotes

DeliveryOutcome = Literal["sending", "sent", "unsure", "deferred", "refused", "skipped"]
# The source of an update that no reader should be told of.
UPGRADE = "upgrade"

_KINDS: dict[str, type["Event"]] = {}


class Event(Stored):
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, _KINDS[kind] = kind, cls


def to_line(event: Event) -> Json:
    return {"event": event.kind, **event.to_json()}


def from_line(line: Json) -> Event:
    if line["event"] not in _KINDS:
        raise DigestError(f'The archive holds a "{line["event"]}" event from a newer version. Upgrade Digest.')
    return _KINDS[line["event"]].from_json(line)


@dataclass(frozen=True)
class Committed(Event, kind="commit"):
    at: str


@dataclass(frozen=True)
class DumpRead(Event, kind="dump"):
    name: str
    hash: str
    day: str
    repeats: int
    last: tuple[str | None, int]  # the last record's paper and position
    dropped: tuple[Outcome, ...]

    def to_json(self) -> Json:
        return super().to_json() | {"dropped": [astuple(outcome) for outcome in self.dropped]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return super().from_json({**data, "dropped": [Outcome(*outcome) for outcome in data["dropped"]]})


@dataclass(frozen=True)
class DumpUndone(Event, kind="undo"):
    hash: str


@dataclass(frozen=True)
class LossAccepted(Event, kind="loss"):
    numbers: tuple[int, ...]  # of the commits that are gone


@dataclass(frozen=True)
class SourceRead(Event, kind="cursor"):
    source: str
    cursor: str


@dataclass(frozen=True)
class ThemeSet(Event, kind="theme"):
    """Founds a theme, or is laid over it. None leaves a field as it was."""

    id: str
    name: str | None = None
    subject: str | None = None
    keywords: tuple[str, ...] | None = None
    phrases: tuple[str, ...] | None = None
    field: str | None = None
    about: str | None = None
    within: str | None = None
    dissolved: bool | None = None
    shown_as: str | None = None
    pinned: tuple[str, ...] | None = None
    muted: bool | None = None
    merged_into: str | None = None
    fixed: bool | None = None
    founded_on: str | None = None
    former: tuple[FormerName, ...] | None = None
    split_from: str | None = None


@dataclass(frozen=True)
class TopicSet(ThemeSet, kind="topic"):
    """Founds a topic, or is laid over it."""


def changing(before: Mapping[str, Theme], after: Iterable[Theme]) -> Iterator[ThemeSet]:
    """The events that make themes or topics as they are to be."""
    for subject in after:
        old = before.get(subject.id)
        changes = {k: v for k, v in vars(subject).items() if v != getattr(old, k)} if old else subject.to_json()
        if changes:
            yield (TopicSet if subject.noun == "topic" else ThemeSet).from_json(changes | {"id": subject.id})


@dataclass(frozen=True)
class TopicFilled(Event, kind="topic_papers"):
    """A paper keeps its three strongest topics."""

    id: str
    papers: dict[str, float]  # by id, how strongly each belongs


@dataclass(frozen=True)
class TrendsMarked(Event, kind="trends"):
    day: str  # or a week, such as 2026-W02
    marks: dict[str, Mark]  # by theme or topic; the others are steady

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["day"], {subject: Mark(*mark) for subject, mark in data["marks"].items()})


@dataclass(frozen=True)
class Reviewed(Event, kind="reviewed"):
    """The papers that came before have been given their topics."""


@dataclass(frozen=True)
class PaperAdded(Event, kind="paper"):
    paper: Paper

    def to_json(self) -> Json:
        return self.paper.to_json()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(Paper.from_json(data))


@dataclass(frozen=True)
class PaperUpdated(Event, kind="update"):
    id: str
    source: str
    set: Json  # the fields of `Paper` that changed
    revised_on: str | None = None


@dataclass(frozen=True)
class PaperEdited(Event, kind="edit"):
    id: str
    texts: dict[str, str]  # any of headline, takeaway, title and link; an empty one takes an edit back


@dataclass(frozen=True)
class OpeningWritten(Event, kind="opening"):
    day: str
    text: str  # empty where the model's was dropped
    papers: tuple[str, ...]  # that it was written from
    theme: str = ""  # for the sentence on one theme


@dataclass(frozen=True)
class PaperMoved(Event, kind="move"):
    id: str
    theme: str | None = None  # with none, to "Other"
    quietly: bool = False  # the themes' feeds stay as they are


@dataclass(frozen=True)
class PapersRegrouped(Event, kind="regroup"):
    """Unlike a move, it leaves the themes' feeds as they are, so that nobody gets a backlog."""

    themes: dict[str, str | None]  # by paper, its heading
    members: dict[str, list[str]] | None = None  # by paper, all of its themes; else its heading and the one above


@dataclass(frozen=True)
class PaperWithdrawn(Event, kind="withdraw"):
    id: str


@dataclass(frozen=True)
class EditionHeld(Event, kind="hold"):
    """The papers and themes that the rest of this commit brings wait for the editor."""

    day: str


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return super().from_json({**data, "lines": {paper: Line(*line) for paper, line in data["lines"].items()}})


@dataclass(frozen=True)
class PapersCut(Event, kind="cut"):
    """They stay seen, and are shown nowhere."""

    ids: tuple[str, ...]


@dataclass(frozen=True)
class PapersPutBack(Event, kind="put_back"):
    ids: tuple[str, ...]


@dataclass(frozen=True)
class EditionArranged(Event, kind="arrange"):
    day: str
    note: str = ""  # the editor's, in Markdown
    order: tuple[str, ...] = ()  # of its papers; a theme stands where its first one does
    title: str = ""  # the editor's


@dataclass(frozen=True)
class TopChosen(Event, kind="top"):
    day: str  # or a week
    papers: dict[str, str]  # the reason for each, the best first


@dataclass(frozen=True)
class PaperLookedUp(Event, kind="lookup"):
    id: str


@dataclass(frozen=True)
class PapersChecked(Event, kind="checked"):
    """Their sources were asked whether they are retracted."""

    ids: tuple[str, ...]


@dataclass(frozen=True)
class Picked(Event, kind="picks"):
    reader: str
    day: str
    picks: tuple[Pick, ...]
    interests: str = ""  # a hash; picks for other interests in the same edition give way to these

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return super().from_json({**data, "picks": [Pick(*pick) for pick in data["picks"]]})


@dataclass(frozen=True)
class LikeFetched(Event, kind="like"):
    """A paper that a reader lists by its id, and that the archive lacks."""

    id: str
    title: str | None = None
    abstract: str | None = None


@dataclass(frozen=True)
class PaperFeatured(Event, kind="feature"):
    id: str
    day: str | None  # the edition that it leads; with none, it leads none any more
    note: str = ""


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class StepFailed(Event, kind="failure"):
    """A failure that is added to the record of the last run."""

    message: str
    failure_kind: FailureKind = "other"


@dataclass(frozen=True)
class DeliveryTried(Event, kind="delivery"):
    to: str  # a hash, never an address
    issue: str
    outcome: DeliveryOutcome


@dataclass(frozen=True)
class RecipientsListed(Event, kind="recipients"):
    """The ledger's keys for all who get mail. When the secret behind them changes, the new keys take over."""

    secret: str  # a fingerprint
    keys: tuple[str, ...]

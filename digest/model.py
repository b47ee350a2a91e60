"""What the stages hand to each other. Days are ISO dates as text, which sort and store as they are."""

import hashlib
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from pydantic import TypeAdapter

from digest.errors import Cause

Json = dict[str, Any]
Verdict = Literal["new", "seen", "revised", "skipped"]
Level = Literal["theme", "topic"]
IdKind = Literal["arxiv", "doi", "pmid"]
Notice = Literal["concern", "withdrawn", "retracted"]
State = Literal["merged", "muted", "pinned", "active", "dormant"]
FailureKind = Literal["source", "settings", "draft", "build", "delivery", "readers", "repository", "other"]
Trend = Literal["new", "back", "rising", "falling", "steady"]
# Whether a run may look up its untitled papers; or a function that is given their number, and says so.
Consent = bool | Callable[[int], bool]
# How strongly a paper belongs to a topic that it was pinned to: more than any phrase can give.
PINNED = 20.0
# What an exported citation says of a paper whose title is a derived headline.
DERIVED_NOTE = "Title derived from the abstract"
VERDICTS: tuple[Verdict, ...] = ("new", "seen", "revised", "skipped")
_PREFIXES = {"theme": "t", "topic": "k"}


@dataclass(frozen=True, kw_only=True)
class Stored:
    """Goes to JSON without its default values."""

    def to_json(self) -> Json:
        return {name: value for name, value in vars(self).items() if value != getattr(type(self), name, MISSING)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cast(Self, _adapter(cast(type, cls)).validate_python(data))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@dataclass(frozen=True, kw_only=True)
class Work(Stored):
    """What a source says about a paper."""

    title: str | None = None
    abstract: str | None = None
    authors: tuple[str, ...] = ()
    date: str | None = None
    arxiv: str | None = None
    doi: str | None = None
    other_dois: tuple[str, ...] = ()  # of its preprint, or of its journal version
    categories: tuple[str, ...] = ()
    upvotes: int | None = None
    links: tuple[str, ...] = ()
    venue: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    pmid: str | None = None
    kinds: tuple[str, ...] = ()  # among those of `text/kinds.py`
    guessed_kinds: tuple[str, ...] = ()  # those of its kinds that only its title tells
    notice: Notice | None = None

    @property
    def stated_kinds(self) -> list[str]:
        """Those that a source gave it."""
        return [kind for kind in self.kinds if kind not in self.guessed_kinds]

    @property
    def text(self) -> str:
        return f"{self.title}. {self.abstract}" if self.title and self.abstract else self.abstract or self.title or ""

    @property
    def text_key(self) -> int:
        """The same for two works that are analysed alike."""
        return int(content_hash(f"{self.title}\n{self.abstract}\n{self.categories}".encode())[:15], 16)


class Announcement(NamedTuple):
    """What a record says about another paper, which it names by ids or by its title."""

    notice: Notice | None  # None for an erratum
    title: str
    ids: tuple[str, ...] = ()  # DOIs and PubMed ids
    is_sure: bool = True  # else the record is a paper of its own, unless that other one is known


@dataclass(frozen=True, kw_only=True)
class Record(Work):
    place: str = ""
    replacement: bool = False  # arXiv announced it as a new version of an older paper
    in_doubt: bool = False  # nothing but its wording shows that it is a paper
    announces: Announcement | None = None


@dataclass(frozen=True)
class Skip:
    place: str
    reason: str


@dataclass(frozen=True)
class Reference:
    """Names a paper that is still to be fetched."""

    place: str
    kind: IdKind
    id: str


Entry = Record | Skip | Reference


@dataclass(frozen=True, kw_only=True)
class Paper(Work):
    id: str
    edition: str
    source: str  # the hash of the dump that brought it
    replacement: bool = False  # first met as a revision, so it is never shown as new
    derived_headline: str | None = None
    key_phrase: str | None = None  # of the derived headline; None where an earlier release derived it
    clarity: float = 1.0  # of the derived headline; 0 where it may not stand by itself
    takeaway: str | None = None
    result: str | None = None
    theme: str | None = None  # the heading that it stands under
    themes: tuple[str, ...] = ()  # all that it belongs to, the best first
    is_nested: bool = False  # its edition has narrow themes within broad ones; an earlier release made those flat
    fit: float = 0.0
    novelty: float = 0.0
    related: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()  # as they are now, the best first; they have events of their own
    writer_asked: bool = False
    written_headline: str | None = None  # by a language model, like the next
    written_summary: str | None = None
    editors_headline: str | None = None
    edited: tuple[str, ...] = ()  # which of headline, takeaway, title and link the operator corrected

    @property
    def headline(self) -> str:
        return self.editors_headline or self.title or self.derived_headline or ""

    @property
    def is_derived(self) -> bool:
        return not (self.editors_headline or self.title)

    @property
    def headline_clarity(self) -> float:
        return self.clarity if self.is_derived and not self.written_headline else 1.0

    @property
    def may_lead(self) -> bool:
        return bool(self.headline_clarity) and not self.notice

    def corrected(self, texts: Mapping[str, str]) -> Self:
        """The operator's words also displace a model's."""
        texts = {field: text for field, text in texts.items() if text}
        return replace(
            self,
            edited=tuple(texts),
            editors_headline=texts.get("headline"),
            title=texts.get("title", self.title),
            takeaway=texts.get("takeaway", self.takeaway),
            links=(texts["link"],) if "link" in texts else self.links,
            written_headline=None if texts.keys() & {"headline", "title"} else self.written_headline,
            written_summary=None if "takeaway" in texts else self.written_summary,
        )


class FormerName(NamedTuple):
    name: str
    keywords: tuple[str, ...]
    until: str  # editions before this day go on showing it; empty where none does


@dataclass(frozen=True, kw_only=True)
class Theme(Stored):
    noun: ClassVar[Level] = "theme"

    id: str
    name: str
    subject: str = ""  # the name that Digest gave it, which outlasts the operator's
    phrases: tuple[str, ...] = ()  # the keys by which it draws papers, unless the outline has its subject
    field: str = ""  # such as "Biology"; empty for a theme from before the outline
    about: str = ""  # the outline's line on what it covers
    within: str = ""  # the id of the broad theme above it
    keywords: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()
    muted: bool = False
    merged_into: str | None = None
    dissolved: bool = False  # merged into "Other"
    shown_as: str = ""  # for a topic, the theme that has its name
    fixed: bool = False  # the operator chose its name
    founded_on: str = ""
    former: tuple[FormerName, ...] = ()  # oldest first
    split_from: str | None = None

    @property
    def path(self) -> str:
        return f"{self.noun}s/{self.id}/"

    @property
    def has_operators_name(self) -> bool:
        return self.fixed or self.name != self.subject  # format 1 had no `fixed`

    @property
    def is_shown(self) -> bool:
        """Whether readers are offered it, rather than the one that it gave way to."""
        return not (self.merged_into or self.dissolved or self.shown_as)

    @property
    def is_edited(self) -> bool:
        return bool(self.has_operators_name or self.pinned or self.muted or self.dissolved or self.merged_into)

    @property
    def known_as(self) -> set[str]:
        """Its id and every name that it has had, in lower case."""
        return {self.id, *(name.lower() for name in (self.name, self.subject, *(f.name for f in self.former)) if name)}

    def as_on(self, day: str) -> Self:
        """With the name that the edition of this day shows."""
        then = next((former for former in self.former if day < former.until), None)
        if not then:
            return self
        return replace(self, name=self.name if self.fixed else then.name, keywords=then.keywords)


@dataclass(frozen=True, kw_only=True)
class Topic(Theme):
    noun: ClassVar[Level] = "topic"


class Movement(NamedTuple):
    """How a theme or topic moved: its papers among all since a day, and the same before that day."""

    trend: Trend
    since: str
    papers: int
    total: int
    papers_before: int
    total_before: int

    @property
    def share(self) -> float:
        return self.papers / (self.total or 1)

    @property
    def share_before(self) -> float:
        return self.papers_before / (self.total_before or 1)


class Pick(NamedTuple):
    paper: str
    score: float
    why: str


@dataclass(frozen=True)
class Dump:
    """The records of one file, or of one source's replies in a run."""

    name: str
    hash: str
    day: str
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()
    cursor: str | None = None  # how far a live source has been read
    error: str | None = None  # why it could not be read, or not to its end
    cause: Cause | None = None


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def dump_hash(data: bytes, known: Container[str]) -> str:
    """What a dump is known by, whatever its name and its line ends. Format 1 hashed the line ends too."""
    plain = data.replace(b"\r\n", b"\n")
    usual = content_hash(plain)
    if usual in known:
        return usual
    return next((form for form in map(content_hash, (data, plain.replace(b"\n", b"\r\n"))) if form in known), usual)


class Outcome(NamedTuple):
    """What became of one record."""

    place: str
    verdict: Verdict
    reason: str = ""
    paper: str | None = None


@dataclass(frozen=True, kw_only=True)
class SourceReport(Stored):
    name: str
    new: int = 0
    seen: int = 0
    revised: int = 0
    skipped: int = 0
    notes: tuple[str, ...] = ()
    error: str | None = None
    cause: Cause | None = None

    @property
    def read(self) -> int:
        return self.new + self.seen + self.revised + self.skipped


class Failure(NamedTuple):
    kind: FailureKind  # all that the site shows of it
    message: str


@dataclass(frozen=True)
class Run(Stored):
    """What `run --json` prints."""

    at: str
    sources: list[SourceReport] = field(default_factory=list)
    editions: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # of the steps after reading: picks, build, mail
    notes: list[str] = field(default_factory=list)  # worth knowing, but no failure
    sent: list[str] = field(default_factory=list)  # a line for each message, with no address
    is_built: bool = False  # whether the site was brought up to date
    held: str | None = None  # the date of the draft that its papers went into
    failure_kinds: list[FailureKind] = field(default_factory=list)
    silent: list[str] = field(default_factory=list)  # the sources that have brought nothing for unusually long

    def with_failures(self, failures: Sequence[Failure]) -> Self:
        return replace(
            self,
            failures=[*self.failures, *(failure.message for failure in failures)],
            failure_kinds=[*self.failure_kinds, *(failure.kind for failure in failures)],
        )

    @property
    def errors(self) -> list[str]:
        return [source.error for source in self.sources if source.error] + list(self.failures)

    @property
    def status(self) -> str:
        if self.errors:
            return "partial" if self.editions or self.held else "failed"
        if self.editions:
            return "published"
        return "held" if self.held else "quiet"

    @property
    def read(self) -> int:
        return self.totals["read"]

    @property
    def new(self) -> int:
        return self.totals["new"]

    @property
    def seen(self) -> int:
        return self.totals["seen"]

    @property
    def revised(self) -> int:
        return self.totals["revised"]

    @property
    def skipped(self) -> int:
        return self.totals["skipped"]

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(getattr(source, name) for source in self.sources) for name in ("read", *VERDICTS)}

    def to_json(self) -> Json:
        stored = {name: value for name, value in vars(self).items() if name != "is_built"}
        sources = [source.to_json() for source in self.sources]
        return {"status": self.status, "editions": self.editions, **self.totals, **stored, "sources": sources}


@dataclass(frozen=True)
class Subject:
    """A line of `digest themes`."""

    id: str
    name: str
    papers: int
    state: State
    keywords: list[str]
    last_edition: str | None
    merged_into: str | None


@dataclass(frozen=True)
class Built:
    files: int
    size: int  # in bytes


@dataclass(frozen=True)
class Delivered:
    """A line for each message that went, and for each failure."""

    sent: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Approved:
    """What became of a draft: a line for each change, for each message that went, and for each failure."""

    date: str
    changes: list[str]
    sent: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def new_id(level: Level, seed: str, taken: Container[str]) -> str:
    found = _PREFIXES[level] + hashlib.sha256(seed.encode()).hexdigest()[:7]
    return new_id(level, found, taken) if found in taken else found

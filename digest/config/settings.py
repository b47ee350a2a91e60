"""The settings. Every key has a default; docs/config.md lists them."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)

from digest.text.kinds import KINDS
from digest.text.people import split_names
from digest.text.words import clean

ARXIV_API = "https://export.arxiv.org/api/query"
HUGGINGFACE_SEARCH = "https://huggingface.co/api/papers/search"
PUBMED_API = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
CROSSREF_API = "https://api.crossref.org"
OPENALEX_API = "https://api.openalex.org"


def _matching(pattern: str, expected: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"should be {expected}")
        return value

    return AfterValidator(check)


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError('should be a time zone such as "Europe/Berlin"') from None
    return name


def split_phrases(text: str) -> list[str]:
    """People type a list as "coral, soil carbon" or "coral OR kelp". "1,2-dichloroethane" is one phrase."""
    return [part.strip() for part in re.split(r";|,(?!\d)| OR ", text) if part.strip()]


def _phrases(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(phrase for text in texts for phrase in split_phrases(text))


def _people(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.strip() for text in texts for name in split_names(text.replace(" OR ", ";")) if name.strip())


Text = Annotated[str, AfterValidator(clean)]
OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Texts = Annotated[tuple[Text, ...], OneOrMany]
Phrases = Annotated[Texts, AfterValidator(_phrases)]
Lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Url = Annotated[str, _matching(r"(https?://[^\s/<>\"]+[^\s<>\"]*)?", "a URL that starts with https://")]
ListUrl = Annotated[str, _matching(r"((https?://|mailto:)[!#-;=?-~]+)?", "a URL that starts with https:// or mailto:")]
LinkPattern = Annotated[
    str,
    _matching(
        r"(https?://([^\s<>\"{}]*\{(url|doi|pmid)\})+[^\s<>\"{}]*)?",
        'a URL with {url}, {doi} or {pmid} in it, such as "https://proxy.example.org/login?url={url}"',
    ),
]
Name = Annotated[str, Lower, _matching(r"[a-z0-9][a-z0-9_-]{0,39}", "letters, digits and hyphens: it is part of a URL")]
Kinds = Annotated[
    tuple[Annotated[str, Lower, _matching("|".join(KINDS), f"among: {', '.join(KINDS)}")], ...], OneOrMany
]
Rhythm = Annotated[Literal["daily", "weekly"], Lower]
Time = Annotated[str, _matching(r"([01]?\d|2[0-3]):[0-5]\d", 'a time such as "07:00"')]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Site(Settings):
    title: Annotated[Text, Field(min_length=1)] = "Digest"
    description: Text = "New research, grouped by theme."
    url: Url = ""
    color: Annotated[str, _matching(r"#[0-9a-fA-F]{6}", 'a colour such as "#a63d1f"')] = "#a63d1f"
    color_dark: Annotated[str, _matching(r"#[0-9a-fA-F]{6}", 'a colour such as "#f0a07f"')] = "#f0a07f"
    logo: str = ""
    builder: Annotated[Literal["mkdocs", "zensical"], Lower] = "mkdocs"
    repository: Annotated[str, _matching(r"([\w.-]+/[\w.-]+)?", 'a repository on GitHub, such as "you/digest"')] = ""
    full_text: LinkPattern = ""
    max_mb: float = Field(default=650, ge=0)  # GitHub Pages allows 1 GB, but deployments time out from about 700 MB
    full_days: int = Field(default=0, ge=0)
    stale_after_hours: int = Field(default=50, ge=0)


class Editor(Settings):
    review: bool = False
    approve_after_hours: float = Field(default=0, ge=0)  # with 0, a draft waits for good


class Themes(Settings):
    method: Annotated[Literal["tfidf", "semantic"], Lower] = "tfidf"
    model: str = "Xenova/all-MiniLM-L6-v2"


class Fields(Settings):
    title: str = ""
    abstract: str = ""
    authors: str = ""
    date: str = ""
    arxiv: str = ""
    doi: str = ""
    categories: str = ""
    upvotes: str = ""
    links: str = ""
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    pmid: str = ""
    kinds: str = ""
    date_order: Annotated[Literal["", "dmy", "mdy"], Lower] = ""


class Rules(Settings):
    include: Phrases = ()
    exclude: Phrases = ()
    include_categories: Texts = ()
    exclude_categories: Texts = ()
    include_venues: Texts = ()
    exclude_venues: Texts = ()
    include_kinds: Kinds = ()
    exclude_kinds: Kinds = ()
    min_upvotes: int = Field(default=0, ge=0)


class Source(Rules):
    """What all kinds of source have. Each kind adds its own keys, in its module under `ingest/sources/`."""

    type: Annotated[str, Lower]
    name: Text = ""
    url: Url = ""
    timeout: float = Field(default=60, gt=0)
    pause: float = Field(default=3, ge=0)

    @property
    def label(self) -> str:
        """Shown in public, so it holds no more of a URL than its host."""
        return self.name or self.default_name

    @property
    def default_name(self) -> str:
        return re.split(r"[/?#]", self.url.partition("://")[2])[0].rpartition("@")[2]


SourceKinds = Mapping[str, type[Source]]


def _of_its_kind(table: object, info: ValidationInfo) -> Source:
    kinds: SourceKinds = info.context or {}
    kind = str(table.get("type", "")).lower() if isinstance(table, dict) else ""
    if kind not in kinds:
        raise ValueError(f"needs a type, one of {', '.join(kinds)}")
    return kinds[kind].model_validate(table)


class Lookup(Settings):
    arxiv: bool | None = None  # unset, a run asks; or it says how to allow the look-up
    ids: bool | None = None  # as `arxiv`, unless it is set
    doi: bool | None = None  # as `ids`, unless it is set
    per_run: int = Field(default=300, ge=1)
    url: Url = ARXIV_API
    pause: float = Field(default=3, ge=0)
    huggingface_url: Url = HUGGINGFACE_SEARCH
    pubmed_url: Url = PUBMED_API
    crossref_url: Url = CROSSREF_API
    openalex_url: Url = OPENALEX_API

    @property
    def by_id(self) -> bool:
        return bool(self.arxiv) if self.ids is None else self.ids

    @property
    def by_doi(self) -> bool:
        return self.by_id if self.doi is None else self.doi


class Writer(Settings):
    url: Url = ""
    model: Text = ""
    language: Annotated[Text, Field(min_length=1)] = "English"
    per_run: int = Field(default=20, ge=0)
    timeout: float = Field(default=120, gt=0)

    @model_validator(mode="after")
    def _has_both(self) -> Self:
        if bool(self.url) != bool(self.model):
            raise ValueError("needs both a url and a model")
        return self


class Mail(Settings):
    host: str = ""
    port: int = Field(default=0, ge=0, le=65535)
    security: Annotated[Literal["", "starttls", "tls", "none"], Lower] = ""
    username: str = ""
    sender: Text = ""
    to: Texts = ()
    weekly_to: Texts = ()
    subscribe_url: ListUrl = ""
    unsubscribe_url: ListUrl = ""
    length: Annotated[Literal["short", "full"], Lower] = "short"
    token_command: Texts = ()
    timeout: float = Field(default=30, gt=0)


class Interests(Settings):
    keywords: Phrases = ()
    authors: Annotated[Texts, AfterValidator(_people)] = ()
    themes: Texts = ()
    topics: Texts = ()
    venues: Texts = ()
    kinds: Kinds = ()
    likes: Texts = ()
    dislikes: Texts = ()
    mute: Texts = ()

    @property
    def has_interests(self) -> bool:
        return any((self.keywords, self.authors, self.themes, self.topics, self.venues, self.kinds, self.likes))


class Reader(Interests):
    name: Name
    email: Text = ""
    rhythm: Rhythm = "daily"
    public: bool = False
    picks: int = Field(default=10, ge=1, le=50)
    whole_edition: bool = False
    only_with_picks: bool = False


class Chat(Settings):
    type: Annotated[Literal["slack", "discord", "teams", "telegram", "matrix", "webhook"], Lower]
    name: Name | None = None
    reader: Annotated[str, Lower] = ""
    rhythm: Rhythm = "daily"
    timeout: float = Field(default=30, gt=0)

    @property
    def label(self) -> str:
        return self.name or self.type


class Watch(Settings):
    at: Annotated[tuple[Time, ...], OneOrMany, Field(min_length=1)] = ("07:00",)
    every_minutes: float = Field(default=0, ge=0)


class Config(Settings):
    timezone: Annotated[str, AfterValidator(_zone)] = "UTC"
    site: Site = Site()
    interests: Interests = Interests()
    editor: Editor = Editor()
    themes: Themes = Themes()
    fields: Fields = Fields()
    inbox: Rules = Rules()
    sources: tuple[Annotated[Source, PlainValidator(_of_its_kind)], ...] = ()
    lookup: Lookup = Lookup()
    writer: Writer = Writer()
    mail: Mail = Mail()
    readers: tuple[Reader, ...] = ()
    chats: tuple[Chat, ...] = ()
    watch: Watch = Watch()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        listed = {
            "sources": [source.label for source in self.sources],
            "readers": [reader.name for reader in self.readers],
            "chats": [chat.label for chat in self.chats],
        }
        for kind, names in listed.items():
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise ValueError(f'two [[{kind}]] are called "{twice}"; give each its own name')
        return self

    @property
    def site_url(self) -> str:
        """With a closing slash, or empty where it is not known."""
        url = self.site.url or os.environ.get("DIGEST_SITE_URL", "")
        owner, _, repository = os.environ.get("GITHUB_REPOSITORY", "").partition("/")
        if not url and repository:
            host = f"{owner.lower()}.github.io"
            url = f"https://{host}" + ("" if repository.lower() == host else f"/{repository}")
        return url.rstrip("/") + "/" if url else ""

"""The archive as the renderers see it."""

import uuid
import zlib
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property

from digest.archive.periods import Period, Week, recent_start, week_of
from digest.archive.store import Archive
from digest.config.home import Home
from digest.model import Json, Level, Movement, Paper, Theme
from digest.publish.builders import Frames, build_frames, operators_settings
from digest.publish.incremental.targets import Target, build_key, hashed
from digest.publish.inputs import Inputs
from digest.publish.issue import Issue
from digest.publish.own_docs import build_pages, is_page, navigation, read_docs
from digest.publish.templating import Templates
from digest.publish.views import SIGNS
from digest.text.links import full_text_link

# Where `digest serve` listens. Feeds need absolute links, also before the site has an address.
LOCAL_URL = "http://127.0.0.1:8000/"

_FRAMES: dict[str, Frames] = {}


def _public_subjects(archive: Archive) -> dict[str, Theme]:
    """One whose papers were all removed loses the words that it took from them."""
    subjects, emptied = archive.themes() | archive.topics(), archive.emptied()
    for subject in subjects.values():
        if subject.id in emptied and subject.merged_into in (None, *emptied):
            name = subject.name if subject.has_operators_name else f"A {subject.noun} with no papers"
            subjects[subject.id] = replace(subject, name=name, subject=name, about="", keywords=(), former=())
    return subjects


class Publication:
    def __init__(self, home: Home, archive: Archive) -> None:
        self.home, self.archive, self.site = home, archive, home.config.site
        self.url = home.config.site_url or LOCAL_URL
        self.editions = archive.editions()
        self.counts = archive.counts()
        self.last_slim_day = ""
        self.subjects = _public_subjects(archive)
        self.themes = {key: subject for key, subject in self.subjects.items() if subject.noun == "theme"}
        self.days = list(self.counts)  # those with papers, oldest first
        self.sizes = {day: counts.total() for day, counts in self.counts.items()}
        self.recent_start = recent_start(self.days)
        self.digest_id = uuid.UUID(archive.log.digest_id() or uuid.UUID(int=0).hex)
        self.has_arxiv_papers = archive.has_arxiv_papers()
        self.templates = Templates(
            home.root,
            site=self.site,
            url=self.url,
            hosted=bool(home.config.site_url),
            signs=SIGNS,
            has_arxiv_papers=self.has_arxiv_papers,
            full_text=lambda card: full_text_link(card.paper, self.site.full_text),
            subscribe_url=home.config.mail.subscribe_url,
            unsubscribe_url=home.config.mail.unsubscribe_url,
        )
        self.issues: dict[Period, Issue] = {}
        self.paper = cache(lambda paper_id: archive.by_id([paper_id]).get(paper_id))
        self.activity = cache(lambda subject_id: archive.activity(self.subjects.get(subject_id)))
        self.movements_in = cache(lambda period: archive.movements(period.key))
        self.totals = cache(archive.totals)

    def key_of(self, target: Target) -> str:
        return hashed(self._build_key, target.name, target.inputs)

    @cached_property
    def _build_key(self) -> str:
        return build_key(self.home, self.digest_id, self.own_navigation, self._pictures, self.has_arxiv_papers)

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.archive, self.subjects)

    @cached_property
    def with_pages(self) -> dict[str, Theme]:
        """Every topic, and each theme that has had a few papers."""
        ids = self.archive.with_pages()
        return {subject.id: subject for subject in self.subjects.values() if subject.id in ids}

    def is_slim(self, day: str) -> bool:
        return day <= self.last_slim_day

    @property
    def public_readers(self) -> list[str]:
        return [reader.name for reader in self.home.config.readers if reader.public]

    @cached_property
    def own_docs(self) -> dict[str, bytes]:
        return read_docs(self.home)

    @cached_property
    def own_docs_hash(self) -> str:
        return hashed({name: zlib.crc32(data) for name, data in self.own_docs.items()})

    @cached_property
    def own_pages(self) -> dict[str, str]:
        """As the builder made them. Their names are in every page's navigation, so they come before all else."""
        if not any(map(is_page, self.own_docs)):
            return {}
        return build_pages(self.home, self.url, self.own_docs)

    @cached_property
    def own_settings(self) -> Json:
        return operators_settings(self.home)

    @cached_property
    def own_navigation(self) -> list[tuple[str, str]]:
        return navigation(self.own_pages, self.own_settings)

    @property
    def _pictures(self) -> list[str]:
        """Those of `docs/` that the theme's settings name."""
        return [
            name
            for name in self.own_settings.get("theme", {}).values()
            if isinstance(name, str) and name in self.own_docs
        ]

    @cached_property
    def frames(self) -> Frames:
        """MkDocs takes a second over them, so they are also shared within the process."""
        key = build_key(self.home)
        if key not in _FRAMES or (self.home.root / "mkdocs.yml").exists():
            _FRAMES[key] = build_frames(self.home, self.url)
        return _FRAMES[key]

    def feed_id(self, item: str) -> str:
        return uuid.uuid5(self.digest_id, item).urn

    def published(self, day: str, at: str | None = None) -> datetime:
        """When an edition came out; for one that was backfilled, the end of its own day."""
        edition = self.editions[day]
        came_out = datetime.fromisoformat(at or edition.first_at or edition.updated_at)
        end = datetime.fromisoformat(f"{day}T23:59:59").replace(tzinfo=UTC)
        return came_out if came_out - end < timedelta(hours=12) else end

    def updated(self, period: Period) -> datetime:
        return max(datetime.fromisoformat(self.editions[day].updated_at) for day in self.days_in(period))

    def days_in(self, period: Period) -> list[str]:
        return self.weeks[period] if isinstance(period, Week) else [period.key]

    @cached_property
    def weeks(self) -> dict[Week, list[str]]:
        weeks = defaultdict(list)
        for day in self.editions:
            weeks[week_of(day)].append(day)
        return dict(weeks)

    @cached_property
    def finished_weeks(self) -> list[Week]:
        """A week is over once a later one has an edition; the clock has no say, so a quiet day changes nothing."""
        return sorted({week_of(day) for day in self.days})[:-1]

    def listed(self, level: Level) -> list[tuple[Theme, int]]:
        """Those that readers are shown, each with its number of papers, the largest first."""
        counts = self.totals(level)
        totals = ((subject, counts[subject.id]) for subject in self.with_pages.values() if subject.noun == level)
        shown = [(subject, total) for subject, total in totals if (total or subject.pinned) and subject.is_shown]
        return sorted(shown, key=lambda pair: -pair[1])

    def merge_target(self, subject: Theme) -> Theme:
        """The theme or topic itself, or the one that it was merged into."""
        return self.subjects.get(subject.merged_into or "", subject)

    @property
    def merges(self) -> dict[str, str]:
        return {subject.id: subject.merged_into for subject in self.subjects.values() if subject.merged_into}

    def family(self, subject: Theme) -> list[Theme]:
        return [subject, *self._merged_into.get(subject.id, ())]

    def muted_under(self, paper: Paper) -> str | None:
        """A muted subject that the paper has: the topic that it first came out under, or else one of its themes."""
        subjects = (self.archive.first_topic(paper.id), paper.theme, *paper.themes) if self._muted else ()
        return next((subject for subject in subjects if subject in self._muted), None)

    def is_muted(self, paper: Paper) -> bool:
        return bool(self.muted_under(paper))

    @cached_property
    def _muted(self) -> set[str]:
        return {subject.id for subject in self.subjects.values() if subject.muted and not subject.merged_into}

    @cached_property
    def _merged_into(self) -> dict[str | None, list[Theme]]:
        families = defaultdict(list)
        for subject in self.subjects.values():
            families[subject.merged_into].append(subject)
        return families

    def moved(self, period: Period) -> list[tuple[Theme, Movement]]:
        """What is rising comes first, and the greater the change the sooner."""
        moved = [
            (self.subjects[subject].as_on(period.last), movement)
            for subject, movement in self.movements_in(period).items()
            if subject in self.with_pages
        ]
        order = ("rising", "new", "back", "falling")
        return sorted(
            ((subject, movement) for subject, movement in moved if subject.is_shown and not subject.muted),
            key=lambda pair: (order.index(pair[1].trend), -abs(pair[1].share - pair[1].share_before), pair[0].id),
        )

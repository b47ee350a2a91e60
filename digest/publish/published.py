"""A paper as the Python API returns it, with the fields of `digest export`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self, TypedDict

from digest.model import Notice, Paper, Theme
from digest.text.links import all_links


class TopicName(TypedDict):
    id: str
    name: str


@dataclass(frozen=True)
class PublishedPaper:
    """A line of `digest export`."""

    id: str
    edition: str
    title: str | None
    headline: str
    headline_derived: bool
    abstract: str | None
    takeaway: str | None
    result: str | None
    links: list[str]
    theme: str | None
    theme_label: str | None
    authors: list[str]
    date: str | None
    arxiv_id: str | None
    doi: str | None
    categories: list[str]
    upvotes: int | None
    related: list[str]
    topics: list[TopicName]
    edited: list[str]
    model_headline: str | None
    model_summary: str | None
    venue: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    pmid: str | None = None
    kinds: list[str] = field(default_factory=list)
    notice: Notice | None = None
    themes: list[TopicName] = field(default_factory=list)
    top_reason: str | None = None

    @classmethod
    def _of(cls, paper: Paper, subjects: Mapping[str, Theme], top_reason: str | None) -> Self:
        return cls(
            id=paper.id,
            edition=paper.edition,
            title=paper.title,
            headline=paper.headline,
            headline_derived=paper.is_derived,
            abstract=paper.abstract,
            takeaway=paper.takeaway,
            result=paper.result,
            links=all_links(paper),
            theme=paper.theme,
            theme_label=subjects[paper.theme].name if paper.theme else None,
            authors=list(paper.authors),
            date=paper.date,
            arxiv_id=paper.arxiv,
            doi=paper.doi,
            categories=list(paper.categories),
            upvotes=paper.upvotes,
            related=list(paper.related),
            topics=[
                {"id": topic, "name": subjects[topic].name} for topic in paper.topics if not subjects[topic].shown_as
            ],
            edited=list(paper.edited),
            model_headline=paper.written_headline,
            model_summary=paper.written_summary,
            venue=paper.venue,
            volume=paper.volume,
            issue=paper.issue,
            pages=paper.pages,
            pmid=paper.pmid,
            kinds=list(paper.kinds),
            notice=paper.notice,
            themes=[{"id": theme, "name": subjects[theme].name} for theme in paper.themes if subjects[theme].stands],
            top_reason=top_reason,
        )


class Hits(list[PublishedPaper]):
    """The best matches, best first. `total` also counts those past the limit."""

    total: int = 0

"""Papers as the Python API returns them, and as `digest export` writes them."""

import csv
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TextIO, TypedDict

from digest.archive.index import Index
from digest.archive.periods import Day
from digest.model import Json, Notice, Paper, Theme
from digest.publish.citations import bibtex, ris
from digest.ranking.order import top_papers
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


class Hits(list[PublishedPaper]):
    """The best matches, best first. `total` also counts those past the limit."""

    total: int = 0


def published(index: Index, papers: Sequence[Paper]) -> list[PublishedPaper]:
    subjects, days = index.themes() | index.topics(), {paper.edition for paper in papers}
    reasons = {
        top.paper.id: top.reason_or_subject(subjects) for day in sorted(days) for top in top_papers(index, Day(day))
    }
    return [_exported(paper, subjects, reasons.get(paper.id)) for paper in papers]


def _exported(paper: Paper, subjects: Mapping[str, Theme], top_reason: str | None) -> PublishedPaper:
    """The fields that are not named here are the paper's own of that name."""
    values: Json = vars(paper) | {
        "headline": paper.headline,
        "headline_derived": paper.is_derived,
        "links": all_links(paper),
        "theme_label": subjects[paper.theme].name if paper.theme else None,
        "arxiv_id": paper.arxiv,
        "topics": [{"id": each, "name": subjects[each].name} for each in paper.topics if not subjects[each].shown_as],
        "themes": [{"id": each, "name": subjects[each].name} for each in paper.themes if subjects[each].is_shown],
        "model_headline": paper.written_headline,
        "model_summary": paper.written_summary,
        "top_reason": top_reason,
    }
    values = {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}
    return PublishedPaper(**{each.name: values[each.name] for each in fields(PublishedPaper)})


def _write_jsonl(rows: Iterable[Json], out: TextIO) -> None:
    out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _write_csv(rows: Iterable[Json], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(field.name for field in fields(PublishedPaper))
    writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    text = (
        "; ".join(item["name"] if isinstance(item, dict) else item for item in value)
        if isinstance(value, list)
        else value
    )
    # A spreadsheet would run it as a formula.
    return f"'{text}" if isinstance(text, str) and text.startswith(("=", "+", "-", "@")) else text


WRITERS: dict[str, Callable[[Iterable[Json], TextIO], None]] = {
    "jsonl": _write_jsonl,
    "csv": _write_csv,
    "bibtex": lambda rows, out: out.writelines(map(bibtex, rows)),
    "ris": lambda rows, out: out.writelines(map(ris, rows)),
}

"""Records of Crossref, CSL, OpenAlex, dblp and OpenReview, whose fields are nested in ways of their own."""

import re
from datetime import UTC, datetime
from typing import Any

from digest.model import Json

_OTHER_VERSIONS = ("is-preprint-of", "has-preprint")
_NOTICES = {
    "retraction": "retracted",
    "partial_retraction": "concern",
    "expression_of_concern": "concern",
    "withdrawal": "withdrawn",
    "removal": "withdrawn",
}


def is_dialect(record: Json) -> bool:
    return any(recognises(record) for recognises, _ in _DIALECTS)


def in_plain_fields(record: Json) -> Json:
    if "categories" in record:  # as arXiv's metadata has, where a comment is the authors' own
        record = {"arxiv_comment": record.get("comment") or record.get("comments")} | record
    try:
        return next((read(record) for recognises, read in _DIALECTS if recognises(record)), record)
    except (TypeError, AttributeError, LookupError, ValueError, OverflowError):  # it only has a key of the same name
        return record


def _is_csl(record: Json) -> bool:
    return isinstance(record.get("issued"), dict) or ("DOI" in record and "container-title" in record)


def _is_openalex(record: Json) -> bool:
    return "abstract_inverted_index" in record or "authorships" in record


def _from_csl(work: Json) -> Json:
    dates = (_date(work.get(name) or {}) for name in ("issued", "published", "posted", "created"))
    relations = work.get("relation") or {}
    title, subtitle = (_first(work.get(name)) or "" for name in ("title", "subtitle"))
    if subtitle and subtitle.lower() not in title.lower():
        title = f"{title} {subtitle}" if title.endswith(("?", "!")) else f"{title.rstrip(':. ')}: {subtitle}"
    return {
        "title": title,
        "abstract": work.get("abstract"),
        "authors": work.get("author"),
        "date": next(filter(None, dates), None),
        "doi": work.get("DOI"),
        "arxiv": work.get("number"),
        "pmid": work.get("PMID"),
        "other_dois": [other.get("id") for kind in _OTHER_VERSIONS for other in relations.get(kind, ())],
        "categories": work.get("subject"),
        "links": work.get("URL"),
        "venue": _first(work.get("container-title")),
        "volume": work.get("volume"),
        "issue": work.get("issue"),
        "pages": work.get("page") or work.get("article-number"),
        "kinds": work.get("type"),
        **_updates(work),
    }


def _updates(work: Json) -> Json:
    """Crossref lists on a notice the papers that it updates, and on a paper its notices. One record may be both."""
    own, to = str(work.get("DOI")).lower(), work.get("update-to") or ()
    others = [update for update in to if str(update.get("DOI")).lower() != own]
    against_it = [*(work.get("updated-by") or ()), *(update for update in to if update not in others)]
    notices = [_NOTICES[update["type"]] for update in against_it if update.get("type") in _NOTICES]
    return {
        "notice": [*notices, *(update.get("type") for update in others)],
        "notice_for": [str(update.get("DOI")).lower() for update in others],
    }


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _date(date: Json) -> str | None:
    parts = _first(date.get("date-parts")) or ()
    return "-".join(f"{part:0>2}" for part in parts if part) or date.get("raw") or date.get("literal")


def _from_openalex(work: Json) -> Json:
    places = {place: word for word, places in (work.get("abstract_inverted_index") or {}).items() for place in places}
    authorships, location = work.get("authorships") or (), work.get("primary_location") or {}
    return {
        "title": work.get("title") or work.get("display_name"),
        "abstract": " ".join(places[place] for place in sorted(places)) or work.get("abstract"),
        "authors": [
            (each.get("author") or {}).get("display_name") or each.get("raw_author_name") for each in authorships
        ],
        "date": work.get("publication_date") or work.get("publication_year"),
        "doi": work.get("doi"),
        "categories": (work.get("primary_topic") or {}).get("display_name"),
        "links": location.get("landing_page_url"),
        "venue": (location.get("source") or {}).get("display_name"),
        "pmid": (work.get("ids") or {}).get("pmid"),
        "kinds": work.get("type"),
        "is_retracted": work.get("is_retracted"),
        **(work.get("biblio") or {}),
    }


def _is_dblp(record: Json) -> bool:
    return isinstance(record.get("info"), dict) and "@id" in record and "title" in record["info"]


def _from_dblp(hit: Json) -> Json:
    """A number after a name tells namesakes apart."""
    info = hit["info"]
    listed = (info.get("authors") or {}).get("author") or []
    listed = listed if isinstance(listed, list) else [listed]
    names = [re.sub(r" \d{4}$", "", each["text"] if isinstance(each, dict) else each) for each in listed]
    return {**info, "authors": names, "issue": info.get("number"), "url": info.get("ee") or info.get("url")}


def _is_openreview(record: Json) -> bool:
    return "forum" in record and isinstance(record.get("content"), dict) and "title" in record["content"]


def _from_openreview(note: Json) -> Json:
    content = {
        name: value.get("value") if isinstance(value, dict) else value for name, value in note["content"].items()
    }
    milliseconds = note.get("pdate") or note.get("odate") or note.get("cdate")
    return {
        **{name: content.get(name) for name in ("title", "abstract", "authors", "venue")},
        "date": milliseconds and datetime.fromtimestamp(milliseconds / 1000, UTC).date().isoformat(),
        "categories": content.get("keywords"),
        "links": f"https://openreview.net/forum?id={note['forum']}",
    }


_DIALECTS = (
    (_is_csl, _from_csl),
    (_is_openalex, _from_openalex),
    (_is_dblp, _from_dblp),
    (_is_openreview, _from_openreview),
)

"""Records of Crossref, CSL and OpenAlex, whose fields are nested in ways of their own."""

from typing import Any

from digest.model import Json

_OTHER_VERSIONS = ("is-preprint-of", "has-preprint")


def is_dialect(record: Json) -> bool:
    return _is_csl(record) or _is_openalex(record)


def in_plain_fields(record: Json) -> Json:
    try:
        return _from_csl(record) if _is_csl(record) else _from_openalex(record) if _is_openalex(record) else record
    except (TypeError, AttributeError, LookupError):  # it only has a key of the same name
        return record


def _is_csl(record: Json) -> bool:
    return isinstance(record.get("issued"), dict) or ("DOI" in record and "container-title" in record)


def _is_openalex(record: Json) -> bool:
    return "abstract_inverted_index" in record or "authorships" in record


def _from_csl(work: Json) -> Json:
    dates = (_date(work.get(name) or {}) for name in ("issued", "published", "posted", "created"))
    relations = work.get("relation") or {}
    return {
        "title": ": ".join(filter(None, (_first(work.get(name)) for name in ("title", "subtitle")))),
        "abstract": work.get("abstract"),
        "authors": work.get("author"),
        "date": next(filter(None, dates), None),
        "doi": work.get("DOI"),
        "arxiv": work.get("number"),
        "pmid": work.get("PMID"),
        "other_dois": [other.get("id") for kind in _OTHER_VERSIONS for other in relations.get(kind, ())],
        "categories": work.get("subject"),
        "links": work.get("URL"),
    }


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _date(date: Json) -> str | None:
    parts = _first(date.get("date-parts")) or ()
    return "-".join(f"{part:0>2}" for part in parts if part) or date.get("raw") or date.get("literal")


def _from_openalex(work: Json) -> Json:
    places = {place: word for word, places in (work.get("abstract_inverted_index") or {}).items() for place in places}
    authorships = work.get("authorships") or ()
    return {
        "title": work.get("title") or work.get("display_name"),
        "abstract": " ".join(places[place] for place in sorted(places)) or work.get("abstract"),
        "authors": [
            (each.get("author") or {}).get("display_name") or each.get("raw_author_name") for each in authorships
        ],
        "date": work.get("publication_date") or work.get("publication_year"),
        "doi": work.get("doi"),
        "categories": (work.get("primary_topic") or {}).get("display_name"),
        "links": (work.get("primary_location") or {}).get("landing_page_url"),
    }

"""Include and exclude rules."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from digest.config.settings import Rules
from digest.model import Entry, Record, Skip
from digest.text.kinds import is_of_kind, is_venue
from digest.text.mentions import mentions


def apply_rules(entries: Iterable[Entry], rules: Rules) -> tuple[Entry, ...]:
    """A notice passes, since its paper may have."""
    return tuple(
        Skip(entry.place, f"left out by a rule: {why}")
        if isinstance(entry, Record)
        and not (entry.announces and entry.announces.is_sure)
        and (why := _objection(entry, rules))
        else entry
        for entry in entries
    )


def _objection(record: Record, rules: Rules) -> str | None:
    """A rule on categories, venues or upvotes passes a record that has none, or a paper would be dropped unseen."""
    if word := next((word for word in rules.exclude if mentions(record.text, word)), None):
        return f'mentions "{word}"'
    if rules.include and not any(mentions(record.text, word) for word in rules.include):
        return "mentions none of the words to include"
    if category := _category_among(record, rules.exclude_categories):
        return f"is in {category}"
    if rules.include_categories and record.categories and not _category_among(record, rules.include_categories):
        return "is in none of the categories to include"
    if any(is_venue(record.venue, venue) for venue in rules.exclude_venues):
        return "is in a venue to exclude"
    if rules.include_venues and record.venue and not any(is_venue(record.venue, v) for v in rules.include_venues):
        return "is in none of the venues to include"
    if kind := next((kind for kind in rules.exclude_kinds if is_of_kind(record.kinds, kind)), None):
        return f'is of the kind "{kind}"'
    if rules.include_kinds and not any(is_of_kind(record.kinds, kind) for kind in rules.include_kinds):
        return "is of none of the kinds to include"
    if record.upvotes is not None and record.upvotes < rules.min_upvotes:
        return f"has fewer than {rules.min_upvotes} upvotes"
    return None


def _category_among(record: Record, patterns: tuple[str, ...]) -> str | None:
    return next((c for c in record.categories if any(fnmatchcase(c.lower(), p.lower()) for p in patterns)), None)

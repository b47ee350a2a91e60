"""Include and exclude rules."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from digest.config.settings import Rules
from digest.model import Entry, Record, Skip
from digest.text.mentions import mentions


def apply_rules(entries: Iterable[Entry], rules: Rules) -> tuple[Entry, ...]:
    return tuple(
        Skip(entry.place, f"left out by a rule: {why}")
        if isinstance(entry, Record) and (why := _objection(entry, rules))
        else entry
        for entry in entries
    )


def _objection(record: Record, rules: Rules) -> str | None:
    """A rule on categories or upvotes passes a record that has none: to drop a paper unseen is the worse error."""
    if word := next((word for word in rules.exclude if mentions(record.text, word)), None):
        return f'mentions "{word}"'
    if rules.include and not any(mentions(record.text, word) for word in rules.include):
        return "mentions none of the words to include"
    if category := _category_among(record, rules.exclude_categories):
        return f"is in {category}"
    if rules.include_categories and record.categories and not _category_among(record, rules.include_categories):
        return "is in none of the categories to include"
    if record.upvotes is not None and record.upvotes < rules.min_upvotes:
        return f"has fewer than {rules.min_upvotes} upvotes"
    return None


def _category_among(record: Record, patterns: tuple[str, ...]) -> str | None:
    return next((c for c in record.categories if any(fnmatchcase(c.lower(), p.lower()) for p in patterns)), None)
